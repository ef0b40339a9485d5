"""The time and memory that a check may take, shared out among its searches."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from hanrei.checkers.interface import Job, Progress

SECONDS_FOR_ALL_CHECKS = 22.0  # a first look at a design should not take long
SECONDS_FOR_NAMED_CHECKS = 120.0
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def half_of_memory() -> int:
    """In megabytes, of the machine's or of what its container or `ulimit -v` allows."""
    if sys.platform == "win32":
        import psutil

        return psutil.virtual_memory().total // 2**21
    import resource  # psutil would cost a small check a tenth of its time

    sizes = [
        os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"),
        resource.getrlimit(resource.RLIMIT_AS)[0],
    ]
    with suppress(OSError, ValueError):  # there is none, or it says "max"
        sizes.append(int(CONTAINER_LIMIT.read_bytes()))
    return min(size for size in sizes if size > 0) // 2**21


class Limits:
    def __init__(
        self, seconds: float, megabytes: int | None, progress: Callable[[Progress], None] | None = None
    ) -> None:
        self.seconds = seconds
        self.restart()
        self.megabytes = megabytes or half_of_memory()
        self.progress = progress or (lambda progress: None)
        self.keep: Path | None = None  # where each search leaves its program and raw output
        self.hunts = False  # whether searches may skip states, and so prove nothing
        self._numbers = count(1)

    def restart(self) -> None:
        self._deadline = time.monotonic() + self.seconds

    def deadline(self, share: float = 1.0, at_most: float | None = None) -> float:
        """When to stop something that may take this share of the time left."""
        seconds = (self._deadline - time.monotonic()) * share
        return time.monotonic() + (seconds if at_most is None else min(seconds, at_most))

    def job(self, checker: str, deadline: float) -> Job:
        keep = self.keep and self.keep / checker / f"search-{next(self._numbers)}"
        if keep:
            keep.mkdir(parents=True)

        def report(progress: Progress) -> None:
            left = deadline - time.monotonic()
            self.progress(replace(progress, megabytes_allowed=self.megabytes, seconds_left=left))

        return Job(deadline, self.megabytes, keep, report, hunts=self.hunts)
