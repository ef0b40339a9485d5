"""Watches a search's time and memory, and reports its progress."""

import time

from hanrei.checkers.interface import Job, Progress

SECONDS_BETWEEN_REPORTS = 0.1


def resident_megabytes() -> float:
    import psutil

    return float(psutil.Process().memory_info().rss / 2**20)


class LimitWatch:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._started = self._reported = time.monotonic()
        self._megabytes_before: float = 0  # at the first report, so that a short search never asks

    def exceeded(self, states: int, depth: int) -> str | None:
        """Why the search must stop, and what to try."""
        now = time.monotonic()
        if self._job.seconds_left <= 0:
            return f"the time limit was reached after {states:,} states; raise it, or use spin or nusmv"
        if now - self._reported < SECONDS_BETWEEN_REPORTS:
            return None
        self._reported, resident = now, resident_megabytes()
        self._megabytes_before = self._megabytes_before or resident
        megabytes = max(0.0, resident - self._megabytes_before)
        self._job.progress(Progress("builtin", states, depth, megabytes, now - self._started))
        if megabytes > self._job.megabytes:
            limit = f"the memory limit of {self._job.megabytes:,} MB"
            return f"{limit} was reached after {states:,} states; raise it, or use spin or nusmv"
        return None
