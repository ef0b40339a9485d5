"""The limits of one run of a checker, and how it reports its progress."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path


@dataclass(frozen=True)
class Progress:
    checker: str
    states: int
    depth: int
    megabytes: float
    seconds: float
    megabytes_allowed: float = math.inf
    seconds_left: float = math.inf


@dataclass(frozen=True)
class Job:
    """The limits of one search, and where it reports."""

    deadline: float  # on time.monotonic's clock
    megabytes: int
    keep: Path | None = None  # an empty folder for the program, the command lines and the raw output
    progress: Callable[[Progress], None] = lambda progress: None
    # Any thread may set it. The job then has no time left, and what is still open ends Undecided.
    cancelled: threading.Event = field(default_factory=threading.Event)
    hunts: bool = False  # look for runs by a search that may miss some, and so never answer Exhausted
    seed: int = 0  # hunts with different seeds take different ways
    on_command: Callable[[str], None] = lambda line: None  # told each command line, from any thread

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.cancelled.is_set() else self.deadline - time.monotonic()

    def share(self, fraction: float) -> "Job":
        """The same job with that part of the time that is left."""
        return replace(self, deadline=time.monotonic() + self.seconds_left * fraction)
