"""A checker that runs on a cluster's workers."""

from __future__ import annotations

import sys
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import Any
from uuid import uuid4

from distributed import Event, Queue

from hanrei.checkers.interface import Answer, Checker, Exhausted, Found, Job, Undecided
from hanrei.checkers.process import OUT_OF_TIME
from hanrei.cluster.parcels import Order, lack_of, pack
from hanrei.steps.queries import End, Occurs, Query, Reach
from hanrei.steps.system import System, Trace

SECONDS_BETWEEN_LOOKS = 0.2
SECONDS_OF_GRACE = 2.0  # for a worker to say why it ran out of time


class Remote(Checker):
    """Dask gives a lost worker's search to another, which answers again from the start."""

    def __init__(self, client: Any, local: Checker) -> None:
        self._client, self._local = client, local
        self.name, self.is_symbolic, self.can_hunt = local.name, local.is_symbolic, local.can_hunt

    def missing(self) -> str | None:
        lacks = self._client.run(lack_of, self.name)
        return next((f"on the worker {worker}: {lack}" for worker, lack in lacks.items() if lack), None)

    def version(self) -> str:
        return self._local.version()

    def declines(self, system: System, query: Query) -> str | None:
        return self._local.declines(system, query)

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        channel, parcel = f"hanrei-{uuid4().hex}", pack(system, queries)
        inbox, stop = Queue(channel, client=self._client), Event(channel, client=self._client)
        shares = self._shares(queries, job)
        orders = [
            Order(
                self.name,
                share,
                job.seconds_left,
                job.megabytes,
                job.hunts,
                seed,
                channel,
                sys.getrecursionlimit(),
            )
            for seed, share in enumerate(shares)
        ]
        tasks = [self._client.submit(order.carry_out, parcel, pure=False) for order in orders]
        try:
            yield from self._gather(queries, shares, tasks, inbox, job)
        finally:
            with suppress(OSError):
                stop.set()
                self._client.cancel(tasks)
                inbox.close()

    def _shares(self, queries: Sequence[Query], job: Job) -> list[tuple[int, ...]]:
        """A hunt runs on every worker. Otherwise the finite queries share a search, and others do not."""
        if job.hunts:
            return [tuple(range(len(queries)))] * max(1, len(self._client.nthreads()))
        joint = tuple(n for n, query in enumerate(queries) if isinstance(query, Reach | End | Occurs))
        return [*([joint] if joint else []), *((n,) for n in sorted(set(range(len(queries))) - set(joint)))]

    def _gather(
        self, queries: Sequence[Query], shares: list[tuple[int, ...]], tasks: list[Any], inbox: Any, job: Job
    ) -> Generator[Answer, None, None]:
        at_work = {
            number: {seed for seed, share in enumerate(shares) if number in share}
            for number in range(len(queries))
        }
        seen: set[tuple[int, int]] = set()
        while at_work and not job.cancelled.is_set() and job.seconds_left > -SECONDS_OF_GRACE:
            are_over = all(task.done() for task in tasks)
            try:
                seed, number, detail = inbox.get(timeout=SECONDS_BETWEEN_LOOKS)
            except TimeoutError:
                if are_over:
                    break
                continue
            if number not in at_work:
                continue
            answer = _answer(queries[number], detail)
            if isinstance(answer, Found) and isinstance(answer.query, Occurs) and answer.query.variants:
                yield from () if (number, answer.variant) in seen else [answer]
                seen.add((number, answer.variant))
                continue
            at_work[number].discard(seed)
            if not (isinstance(answer, Undecided) and at_work[number]):
                del at_work[number]
                yield answer
        failure = next(
            (f"the cluster failed: {task.exception()}" for task in tasks if task.status == "error"),
            OUT_OF_TIME,
        )
        yield from (Undecided(queries[number], failure) for number in at_work)


def _answer(query: Query, detail: Any) -> Answer:
    if detail is None:
        return Exhausted(query)
    if isinstance(detail, str):
        return Undecided(query, detail)
    variant, trace = detail
    return Found(query, trace and Trace(tuple(trace[0]), trace[1]), variant)
