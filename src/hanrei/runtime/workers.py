"""Spreads work over processes, which keep what they import from one item to the next.

ProcessPoolExecutor would lose every item when one process is killed, and hangs if it cannot start a thread.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

Item = TypeVar("Item")
Product = TypeVar("Product")
# A forked worker inherits what is imported. Windows cannot fork, and macOS's libraries may crash after it.
FORKS = sys.platform == "linux"
CONTEXT: Any = multiprocessing.get_context("fork" if FORKS else "spawn")
SECONDS_TO_CLEAR_UP = 5


def in_parallel(
    work: Callable[[Item], Product], items: Sequence[Item], jobs: int
) -> Generator[Product | None, None, None]:
    """In the items' order; None where the process was killed, on a second try too. Close it when done."""
    with closing(_once(work, items, jobs)) as products:
        for item, product in zip(items, products, strict=True):
            if product is None:
                [product] = _once(work, [item], 1)
            yield product


def _once(
    work: Callable[[Item], Product], items: Sequence[Item], jobs: int
) -> Generator[Product | None, None, None]:
    waiting, done = deque(enumerate(items)), dict[int, Any]()
    workers: list[_Worker] = []
    busy: dict[_Worker, int] = {}  # with the number of its item
    try:
        for number in range(len(items)):
            while number not in done:
                while waiting and len(busy) < jobs:
                    if not (worker := next((idle for idle in workers if idle not in busy), None)):
                        workers.append(worker := _Worker(work))
                    busy[worker], item = waiting.popleft()
                    with suppress(OSError):  # it was killed while idle, as `recv` will tell
                        worker.pipe.send(item)
                ready = wait([worker.pipe for worker in busy])
                for worker in [worker for worker in busy if worker.pipe in ready]:
                    try:
                        product = worker.pipe.recv()
                    except (EOFError, OSError):
                        product = None
                        workers.remove(worker)
                        worker.finish()
                    done[busy.pop(worker)] = product
            if isinstance(done[number], Exception):
                raise done[number]
            yield done.pop(number)
    finally:
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            worker.finish()


class _Worker:
    def __init__(self, work: Callable[[Any], object]) -> None:
        self.pipe, theirs = CONTEXT.Pipe()
        with theirs:
            self.process = CONTEXT.Process(target=_serve, args=(work, theirs))
            self.process.start()

    def finish(self) -> None:
        self.process.join(SECONDS_TO_CLEAR_UP)
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(work: Callable[[Any], object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    signal.signal(signal.SIGTERM, _leave)
    try:
        threading.Thread(target=_end_with_parent, daemon=True).start()
        while True:
            pipe.send(work(pipe.recv()))
    except Exception as error:  # raised again in the parent, if that is still there
        with suppress(OSError):
            pipe.send(error)


def _leave(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one would cut the clearing up short
    sys.exit(128 + number)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        # Again and again, since the signal may go to another thread and leave the main one asleep.
        for _ in range(SECONDS_TO_CLEAR_UP * 10):
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(0.1)
        os._exit(128 + signal.SIGTERM)
