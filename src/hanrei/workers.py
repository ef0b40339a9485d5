"""Spreads work over processes, which keep what they import from one item to the next."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

Item = TypeVar("Item")
Product = TypeVar("Product")
# A forked worker inherits what is imported. Windows cannot fork, and macOS's libraries may crash after it.
FORKS = sys.platform == "linux"
CONTEXT = multiprocessing.get_context("fork" if FORKS else "spawn")
SECONDS_TO_CLEAR_UP = 5


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Product], items: Sequence[Item], jobs: int
) -> Generator[Product | None, None, None]:
    """In the items' order; None where a process was killed, as for lack of memory. Close it when done."""
    done = 0
    while done < len(items):
        try:
            for product in _pool(work, items[done:], jobs):
                done += 1
                yield product
        except BrokenProcessPool:  # any item may be the cause, so the next is tried alone
            try:
                [alone] = _pool(work, items[done : done + 1], 1)
            except BrokenProcessPool:
                yield None
            else:
                yield alone
            done += 1


def _pool(
    work: Callable[[Item], Product], items: Sequence[Item], jobs: int
) -> Generator[Product, None, None]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(jobs, len(items)), CONTEXT, _start_worker) as pool:
        try:
            futures = [pool.submit(_unwinding, work, item) for item in items]
            yield from (future.result() for future in futures)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _leave(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one would cut the clearing up short
    sys.exit(128 + number)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SECONDS_TO_CLEAR_UP)  # a long call into C would hold the signal's handler up
        os._exit(128 + signal.SIGTERM)


def _unwinding(work: Callable[[Item], Product], item: Item) -> Product:
    """Left to itself, the pool would go on to the next item."""
    try:
        return work(item)
    except SystemExit:
        os._exit(128 + signal.SIGTERM)
