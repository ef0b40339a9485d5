"""A system and its queries as they travel: without the model's elements, which cannot be pickled."""

from __future__ import annotations

import pickle
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from threading import Thread

from distributed import Event, Queue

from hanrei import checkers
from hanrei.checkers.interface import Exhausted, Found, Job
from hanrei.steps.queries import Occurs, Query, Trap
from hanrei.steps.statements import Effect, Emit, Fail, Label, Statement, map_effect
from hanrei.steps.system import System


def pack(system: System, queries: Sequence[Query]) -> bytes:
    numbers = count()

    @cache
    def plain(label: Label) -> Label:
        return replace(label, element=next(numbers))

    def relabel(statement: Statement) -> Effect:
        return (
            replace(statement, label=plain(statement.label))
            if isinstance(statement, Emit | Fail)
            else statement,
        )

    def query(old: Query) -> Query:
        if isinstance(old, Trap):
            return Trap(tuple(replace(hope, label=plain(hope.label)) for hope in old.hopes))
        return replace(old, labels=frozenset(map(plain, old.labels))) if isinstance(old, Occurs) else old

    steps = tuple(
        replace(s, element=None, effect=map_effect(s.effect, statement=relabel)) for s in system.steps
    )
    return pickle.dumps((replace(system, steps=steps), list(map(query, queries))))


@dataclass(frozen=True)
class Order:
    """One search, for a worker. It answers into the queue `channel` until the event of that name is set."""

    checker: str
    numbers: tuple[int, ...]  # of the queries to answer
    seconds: float
    megabytes: int
    hunts: bool
    seed: int
    channel: str
    recursion_limit: int = 1000

    def carry_out(self, parcel: bytes) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), self.recursion_limit))
        system, queries = pickle.loads(parcel)
        numbers, answers, stop = (
            {queries[n]: n for n in self.numbers},
            Queue(self.channel),
            Event(self.channel),
        )
        job = Job(time.monotonic() + self.seconds, self.megabytes, hunts=self.hunts, seed=self.seed)

        def cancel_when_asked() -> None:
            while job.seconds_left > 0:
                if stop.wait(timeout=1):
                    job.cancelled.set()

        Thread(target=cancel_when_asked, daemon=True).start()
        try:
            with closing(checkers.load(self.checker).search(system, list(numbers), job)) as found:
                for answer in found:
                    detail: object = (
                        None if isinstance(answer, Exhausted) else getattr(answer, "reason", None)
                    )
                    if isinstance(answer, Found):
                        trace = answer.trace and [answer.trace.steps, answer.trace.loop_start]
                        detail = [answer.variant, trace]
                    answers.put([self.seed, numbers[answer.query], detail])
        finally:
            job.cancelled.set()


def lack_of(checker: str) -> str | None:
    return checkers.load(checker).missing()
