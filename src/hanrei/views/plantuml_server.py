"""One Java process that draws for this process and those forked from it, since starting one is slow."""

from __future__ import annotations

import os
import select
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from hanrei.views import plantuml_runner
from hanrei.workers import FORK


@contextmanager
def kept_running() -> Iterator[None]:
    if plantuml_runner.missing() or plantuml_runner.kept:
        yield
        return
    command = [*plantuml_runner.command(), *plantuml_runner.PIPE, "-pipeNoStderr"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0) as java:
        plantuml_runner.kept = _Server(java).draw
        try:
            yield
        finally:
            plantuml_runner.kept = None
            java.kill()


class _Server:
    def __init__(self, java: subprocess.Popen[bytes]) -> None:
        assert java.stdin and java.stdout
        self._pid, self._input, self._output = java.pid, java.stdin.fileno(), java.stdout.fileno()
        self._turn, self._is_broken = FORK.Lock(), FORK.RawValue("b", False)

    def draw(self, sources: Sequence[str]) -> list[str] | None:
        """None if anything goes wrong: a process of their own then draws them, or says why not."""
        if self._is_broken.value or not self._turn.acquire(timeout=plantuml_runner.SECONDS):
            self._is_broken.value = True
            return None
        try:
            if self._is_broken.value:
                return None
            pictures = [self._picture(source) for source in sources]
        except BaseException as error:  # an answer may be left half read
            self._is_broken.value = True
            with suppress(OSError):
                os.kill(self._pid, signal.SIGKILL)
            if isinstance(error, OSError):
                return None
            raise
        finally:
            self._turn.release()
        return pictures if all(each.endswith("</svg>") for each in pictures) else None

    def _picture(self, source: str) -> str:
        with open(self._input, "wb", closefd=False) as pipe:
            pipe.write(f"{source}\n".encode())
        answer, end = bytearray(), plantuml_runner.END.encode()
        while not answer[-len(end) - 2 :].rstrip().endswith(end):
            is_ready = select.select([self._output], [], [], plantuml_runner.SECONDS)[0]
            if not (chunk := is_ready and os.read(self._output, 1 << 16)):
                raise OSError("PlantUML does not answer")
            answer += chunk
        return answer.decode().strip().removesuffix(plantuml_runner.END).strip()
