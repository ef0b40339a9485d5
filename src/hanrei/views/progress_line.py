"""A search's progress on one line that rewrites itself. Files and pipes get none of it."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from hanrei.checkers.interface import Progress

_ERASE = "\r\x1b[K"


class ProgressLine:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._shown = stream, False

    def show(self, progress: Progress) -> None:
        if not self._stream.isatty():
            return
        figures = (
            f"{progress.states:,} states" if progress.states else "",
            f"depth {progress.depth:,}" if progress.depth else "",
            f"{progress.megabytes:,.0f} MB" if progress.megabytes else "",
            f"{progress.seconds:.0f} s",
        )
        text = f"{progress.checker}: {', '.join(filter(None, figures))}"
        self._shown = True
        print(_ERASE + text[: shutil.get_terminal_size().columns - 1], end="", file=self._stream, flush=True)

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            print(_ERASE, end="", file=self._stream, flush=True)
