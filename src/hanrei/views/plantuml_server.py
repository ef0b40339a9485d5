"""One Java process that draws for this process and those forked from it, since starting one is slow."""

import os
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import psutil

from hanrei.runtime.process_groups import ProcessGroup
from hanrei.runtime.workers import CONTEXT
from hanrei.views import plantuml_runner

SECONDS_BETWEEN_LOOKS = 0.5


@contextmanager
def kept_running() -> Iterator[None]:
    if plantuml_runner.missing() or plantuml_runner.kept:
        yield
        return
    command = [*plantuml_runner.command(), *plantuml_runner.PIPE, "-pipeNoStderr"]
    pipe = subprocess.PIPE
    with ProcessGroup(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0) as java:
        plantuml_runner.kept = _Server(java).draw
        try:
            yield
        finally:
            plantuml_runner.kept = None


class _Server:
    def __init__(self, java: ProcessGroup) -> None:
        assert java.head.stdin and java.head.stdout
        self._java, self._input, self._output = java, java.head.stdin.fileno(), java.head.stdout.fileno()
        self._turn, self._is_broken = CONTEXT.Lock(), CONTEXT.RawValue("b", False)
        self._user = CONTEXT.RawValue("q", os.getpid())  # the process whose turn it is, or last was

    def draw(self, sources: Sequence[str]) -> list[str] | None:
        """None if anything goes wrong: a process of their own then draws them, or says why not."""
        while not self._turn.acquire(timeout=SECONDS_BETWEEN_LOOKS):
            if not psutil.pid_exists(self._user.value):  # it was killed in its turn
                return None
        watchdog = threading.Timer(plantuml_runner.SECONDS, self._java.kill)
        try:
            self._user.value = os.getpid()
            if self._is_broken.value:
                return None
            self._is_broken.value = True  # while an answer may be left half read
            watchdog.start()
            answers = [self._answer(source) for source in sources]
            self._is_broken.value = False
            return list(map(plantuml_runner.picture_in, answers))
        except (OSError, plantuml_runner.DrawingError):
            return None
        finally:
            watchdog.cancel()
            self._turn.release()

    def _answer(self, source: str) -> bytes:
        with open(self._input, "wb", closefd=False) as pipe:
            pipe.write(f"{source.rstrip()}\n".encode())  # a blank line would become part of the next one
        answer, end = bytearray(), plantuml_runner.END.encode()
        while not answer[-len(end) - 2 :].rstrip().endswith(end):
            if not (chunk := os.read(self._output, 1 << 16)):
                raise OSError("PlantUML has ended")
            answer += chunk
        return bytes(answer).rstrip().removesuffix(end)
