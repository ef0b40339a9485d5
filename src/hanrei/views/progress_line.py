"""The searches' progress on one line that rewrites itself. Files and pipes get none of it."""

import math
import shutil
import threading
import time
from collections import deque
from typing import TextIO

from hanrei.checkers.interface import Progress

_ERASE = "\r\x1b[K"
WINDOW = 5.0  # seconds over which growth is measured
SHORTEST_WINDOW = 1.0
STALE = 1.5  # seconds of silence after which a search is taken to have ended


class Trend:
    """One search's recent reports."""

    def __init__(self) -> None:
        self._reports: deque[Progress] = deque()
        self.heard = 0.0

    def add(self, progress: Progress) -> None:
        reports, self.heard = self._reports, time.monotonic()
        if reports and (progress.seconds < reports[-1].seconds or progress.states < reports[-1].states):
            reports.clear()  # another search has begun
        reports.append(progress)
        while len(reports) > 2 and progress.seconds - reports[1].seconds >= WINDOW:
            reports.popleft()

    def text(self, is_brief: bool) -> str:
        first, last = self._reports[0], self._reports[-1]
        seconds = last.seconds - first.seconds
        growth = forecast = ""
        if seconds >= SHORTEST_WINDOW:
            rate = (last.states - first.states) / seconds
            growth = f" (+{float(f'{rate:.2g}'):,.0f}/s)" if rate >= 1 else ""
            forecast = _forecast(last, (last.megabytes - first.megabytes) / seconds)
        figures = (
            f"{last.states:,} states{growth}" if last.states else "",
            f"depth {last.depth:,}" if last.depth and not is_brief else "",
            f"{last.megabytes:,.0f} MB" if last.megabytes else "",
            f"{last.seconds:.0f} s" if not (is_brief and forecast) else "",
        )
        return f"{last.checker}: {', '.join(filter(None, figures))}{forecast}"


def _forecast(progress: Progress, megabytes_a_second: float) -> str:
    """Which limit the search meets first if it goes on as it does."""
    room = progress.megabytes_allowed - progress.megabytes
    until_full = room / megabytes_a_second if megabytes_a_second > 0 else math.inf
    seconds, limit = min((until_full, "memory"), (progress.seconds_left, "time"))
    if seconds == math.inf:
        return ""
    span = f"{max(seconds, 0):.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
    return f"; out of {limit} in {span}"


class ProgressLine:
    """Searches that race report from their own threads, and share the line."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._shown = stream, False
        self._trends: dict[str, Trend] = {}
        self._lock = threading.Lock()

    def show(self, progress: Progress) -> None:
        if not self._stream.isatty():
            return
        with self._lock:
            self._trends.setdefault(progress.checker, Trend()).add(progress)
            trends = [trend for trend in self._trends.values() if time.monotonic() - trend.heard < STALE]
            width = shutil.get_terminal_size().columns - 1
            line = " | ".join(trend.text(is_brief=False) for trend in trends)
            if len(line) > width:
                line = " | ".join(trend.text(is_brief=True) for trend in trends)[:width]
            self._shown = True
            print(_ERASE + line, end="", file=self._stream, flush=True)

    def clear(self) -> None:
        with self._lock:
            if self._shown:
                self._shown = False
                print(_ERASE, end="", file=self._stream, flush=True)
