"""What a worker is asked to do, and its answers as the plain data that a Dask queue carries."""

from __future__ import annotations

import hashlib
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

from distributed import Event, Queue, get_client

from hanrei import checkers
from hanrei.checkers.interface import Answer, Declined, Exhausted, Found, Job, Undecided
from hanrei.engine.cluster.parcels import unpack
from hanrei.steps.queries import Query
from hanrei.steps.system import Trace

OTHER_HANREI = "it has another version of hanrei than this machine"


@cache
def fingerprint() -> str:
    """Of the code that a worker runs. Dask compares no such thing, and a pickle fits many versions."""
    home, digest = Path(__file__).parents[2], hashlib.sha256()
    files = (
        path
        for folder in ("checkers", "engine/cluster", "runtime", "steps")
        for path in (home / folder).rglob("*")
    )
    for path in sorted(files, key=Path.as_posix):
        if path.suffix in (".py", ".j2", ".c", ".java"):
            digest.update(path.read_text("utf-8").encode())
    return digest.hexdigest()


def lack_and_version(checker: str) -> tuple[str | None, str]:
    installed = checkers.load(checker)
    return (lack := installed.missing()), "" if lack else installed.version()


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
    recursion_limit: int
    fingerprint: str

    def carry_out(self, parcel: bytes) -> None:
        if self.fingerprint != fingerprint():  # a worker may join at any time
            raise RuntimeError(f"a worker cannot be used: {OTHER_HANREI}")
        sys.setrecursionlimit(max(sys.getrecursionlimit(), self.recursion_limit))
        system, queries = unpack(parcel)
        numbers = {queries[n]: n for n in self.numbers}
        job = Job(time.monotonic() + self.seconds, self.megabytes, hunts=self.hunts, seed=self.seed)
        client = get_client()  # only the task's own thread can find it
        Thread(target=_cancel_when_set, args=(Event(self.channel, client), job), daemon=True).start()
        try:
            with (
                closing(
                    Queue(self.channel, client)
                ) as outbox,  # the scheduler keeps it until all have closed it
                closing(checkers.load(self.checker).search(system, list(numbers), job)) as answers,
            ):
                for answer in answers:
                    outbox.put([self.seed, numbers[answer.query], _plain(answer)])
        finally:
            job.cancelled.set()


def _cancel_when_set(stop: Any, job: Job) -> None:
    """Dask cannot interrupt a running task. A lost scheduler cancels it too."""
    try:
        while job.seconds_left > 0 and not stop.wait(timeout=1):
            pass
    finally:
        job.cancelled.set()


def _plain(answer: Answer) -> list[object]:
    if isinstance(answer, Found):
        return ["found", answer.variant, answer.trace and [answer.trace.steps, answer.trace.loop_start]]
    if isinstance(answer, Undecided):
        return ["declined" if isinstance(answer, Declined) else "undecided", answer.reason]
    return ["exhausted"]


def answer_from(query: Query, plain: Any) -> Answer:
    match plain:
        case ["exhausted"]:
            return Exhausted(query)
        case ["found", variant, trace]:
            return Found(query, trace and Trace(tuple(trace[0]), trace[1]), variant)
        case ["declined", reason]:
            return Declined(query, reason)
    return Undecided(query, plain[-1])
