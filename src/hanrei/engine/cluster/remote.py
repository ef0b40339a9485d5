"""A checker that runs on a cluster's workers."""

import sys
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any
from uuid import uuid4

from distributed import Event, Queue
from distributed.client import ClosedClientError

from hanrei.checkers.interface import Answer, Checker, Job, Undecided
from hanrei.checkers.process import OUT_OF_TIME
from hanrei.checkers.race import Pending
from hanrei.engine.cluster.orders import OTHER_HANREI, Order, fingerprint, lack_and_version
from hanrei.engine.cluster.parcels import pack, unpack_answer
from hanrei.steps.queries import Query, is_finite
from hanrei.steps.system import System

SECONDS_BETWEEN_LOOKS = 0.2
SECONDS_OF_GRACE = 2.0  # for a worker to say why it ran out of time
# What a client raises once its scheduler is gone. Having closed itself, it has None for the scheduler.
LOST = (OSError, CancelledError, ClosedClientError, RuntimeError, AttributeError)

AtWork = dict[int, set[int]]  # for each open query, the seeds of the tasks that may yet answer it


def unfitness(client: Any) -> str | None:
    """Why the cluster cannot be used."""
    prints = client.run(fingerprint, on_error="return")
    for worker, theirs in prints.items():
        if theirs != fingerprint():
            cause = f"it cannot run hanrei ({theirs})" if isinstance(theirs, Exception) else OTHER_HANREI
            return f"cannot be used, for the worker {worker}: {cause}"
    return None if prints else "has no worker"


class Remote(Checker):
    """Dask gives a lost worker's search to another, which answers again from the start."""

    def __init__(self, client: Any, local: Checker) -> None:
        self._client, self._local = client, local
        self.name, self.rank, self.is_stand_in = local.name, local.rank, local.is_stand_in
        self.uses_reductions, self.is_symbolic = local.uses_reductions, local.is_symbolic
        self.can_hunt = local.can_hunt

    @cached_property
    def _installed(self) -> tuple[str | None, str]:
        """What a worker lacks, and the workers' versions of the checker."""
        try:
            workers = self._client.run(lack_and_version, self.name)
        except LOST as error:
            return _failed(error), ""
        lacks = (f"on the worker {name}: {lack}" for name, (lack, _) in workers.items() if lack)
        return next(lacks, None), ", ".join(sorted({version for _, version in workers.values()}))

    def missing(self) -> str | None:
        return self._installed[0]

    def version(self) -> str:
        return self._installed[1]

    def declines(self, system: System, query: Query) -> str | None:
        return self._local.declines(system, query)

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        at_work: AtWork = {number: set() for number in range(len(queries))}
        try:
            with self._ordered(system, queries, at_work, job) as (tasks, inbox):
                yield from _gather(queries, at_work, tasks, inbox, job)
                reason = self._why_unanswered(tasks) if at_work else ""
        except LOST as error:
            reason = _failed(error)
        yield from (Undecided(queries[number], reason) for number in at_work)

    @contextmanager
    def _ordered(
        self, system: System, queries: Sequence[Query], at_work: AtWork, job: Job
    ) -> Iterator[tuple[list[Any], Any]]:
        """The tasks, and the queue that they answer into. Leaving the block ends them."""
        channel, parcel, tasks = f"hanrei-{uuid4().hex}", pack(system, queries), []
        inbox, stop = Queue(channel, client=self._client), Event(channel, client=self._client)
        limits = job.seconds_left, job.megabytes, job.hunts, sys.getrecursionlimit()
        try:
            for seed, share in enumerate(self._shares(system, queries, job)):
                order = Order(self.name, share, *limits, seed, channel, fingerprint())
                tasks.append(self._client.submit(order.carry_out, parcel, pure=False))
                for number in share:
                    at_work[number].add(seed)
            yield tasks, inbox
        finally:
            with suppress(*LOST):
                stop.set()
                self._client.cancel(tasks)
                inbox.close()

    def _shares(self, system: System, queries: Sequence[Query], job: Job) -> list[tuple[int, ...]]:
        """A hunt runs on every worker. Else finite queries share a search, as do all under priorities."""
        if job.hunts:
            return [tuple(range(len(queries)))] * max(1, len(self._client.nthreads()))
        joint = tuple(n for n, query in enumerate(queries) if is_finite(query) or system.priorities)
        return [*([joint] if joint else []), *((n,) for n in sorted(set(range(len(queries))) - set(joint)))]

    def _why_unanswered(self, tasks: list[Any]) -> str:
        for task in tasks:
            if task.status in ("error", "cancelled"):
                return _failed(task.exception() if task.status == "error" else "a search was cancelled")
        return OUT_OF_TIME if self._client.nthreads() else _failed("it has no worker left")


def _gather(
    queries: Sequence[Query], at_work: AtWork, tasks: list[Any], inbox: Any, job: Job
) -> Iterator[Answer]:
    """Takes what is answered out of `at_work`."""
    pending = Pending(queries)
    while at_work and not job.cancelled.is_set() and job.seconds_left > -SECONDS_OF_GRACE:
        are_over = all(task.done() for task in tasks)
        try:
            seed, number, packed = inbox.get(timeout=SECONDS_BETWEEN_LOOKS)
        except TimeoutError:
            if are_over:
                break
            continue
        answer = unpack_answer(packed, queries[number])
        if isinstance(answer, Undecided) and at_work.get(number, set()) - {seed}:
            at_work[number].discard(seed)
        elif pending.is_news(answer):
            if answer.query not in pending:
                del at_work[number]
            yield answer


def _failed(cause: object) -> str:
    return f"the cluster failed: {str(cause) or type(cause).__name__}"
