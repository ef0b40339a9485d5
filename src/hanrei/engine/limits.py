"""The time and memory that a request may take, and the job that each of its searches is given."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from hanrei.checkers.interface import Job, Progress
from hanrei.runtime.resources import half_of_memory

SECONDS_FOR_ALL_CHECKS = 22.0  # a first look at a design should not take long
SECONDS_FOR_NAMED_CHECKS = 120.0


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
        self.checkers: set[str] = set()  # those that have been given a job
        self.commands: list[str] = []  # what they have run
        self._numbers = count(1)

    def restart(self) -> None:
        self._deadline = time.monotonic() + self.seconds

    def deadline(self, share: float = 1.0, at_most: float | None = None) -> float:
        """When to stop something that may take this share of the time left."""
        seconds = (self._deadline - time.monotonic()) * share
        return time.monotonic() + (seconds if at_most is None else min(seconds, at_most))

    def job(self, checker: str, deadline: float) -> Job:
        self.checkers.add(checker)
        keep = self.keep and self.keep / checker / f"search-{next(self._numbers)}"
        if keep:
            keep.mkdir(parents=True)

        def report(progress: Progress) -> None:
            left = deadline - time.monotonic()
            self.progress(replace(progress, megabytes_allowed=self.megabytes, seconds_left=left))

        return Job(deadline, self.megabytes, keep, report, hunts=self.hunts, on_command=self.commands.append)
