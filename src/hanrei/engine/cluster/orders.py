"""What a worker is asked to do."""

import hashlib
import pickle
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
from hanrei.checkers.interface import Job
from hanrei.engine.cluster.parcels import pack_answer

OTHER_HANREI = "it has another version of hanrei than this machine"


@cache
def fingerprint() -> str:
    """Of the code that a worker runs. Dask compares no such thing, and a pickle fits many versions."""
    home, digest = Path(__file__).parents[2], hashlib.sha256()
    folders = ("checkers", "engine/cluster", "runtime", "steps")
    files = (path for folder in folders for path in (home / folder).rglob("*"))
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
    recursion_limit: int
    seed: int
    channel: str
    fingerprint: str

    def carry_out(self, parcel: bytes) -> None:
        if self.fingerprint != fingerprint():  # a worker may join at any time
            raise RuntimeError(f"a worker cannot be used: {OTHER_HANREI}")
        sys.setrecursionlimit(max(sys.getrecursionlimit(), self.recursion_limit))
        system, queries = pickle.loads(parcel)
        numbers = {queries[n]: n for n in self.numbers}
        job = Job(time.monotonic() + self.seconds, self.megabytes, hunts=self.hunts, seed=self.seed)
        client = get_client()  # only the task's own thread can find it
        Thread(target=_cancel_when_set, args=(Event(self.channel, client), job), daemon=True).start()
        try:
            with (
                closing(Queue(self.channel, client)) as outbox,  # it lasts until all have closed it
                closing(checkers.load(self.checker).search(system, list(numbers), job)) as answers,
            ):
                for answer in answers:
                    outbox.put([self.seed, numbers[answer.query], pack_answer(answer)])
        finally:
            job.cancelled.set()


def _cancel_when_set(stop: Any, job: Job) -> None:
    """Dask cannot interrupt a running task. A lost scheduler cancels it too."""
    try:
        while job.seconds_left > 0 and not stop.wait(timeout=1):
            pass
    finally:
        job.cancelled.set()
