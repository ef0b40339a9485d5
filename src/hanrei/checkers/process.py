"""Runs a checker's programs within a job's limits, and leaves none of them behind.

with workspace() as folder, Child(["checker", "model.txt"], folder, job) as child:
    for line in child.lines():
        ...
if child.failure: ...
"""

from __future__ import annotations

import os
import select
import shlex
import signal
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from hanrei.checkers.interface import Job

TICK = 0.2  # seconds between two looks at a running child
GLANCE = 0.02  # seconds between two looks at whether its job is cancelled
OUT_OF_TIME = "the time limit was reached; allow more time with --timeout, or check a smaller design"

# Leads each child's process group, and kills it when our end of its input closes. The system closes
# that however hanrei ends, so no signal handler is needed.
_GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")


def out_of_memory(job: Job) -> str:
    return f"the memory limit of {job.megabytes} MB was reached; allow more, or check a smaller design"


@contextmanager
def workspace() -> Iterator[Path]:
    """A fresh folder, so that no earlier run's files can pass for this one's."""
    with tempfile.TemporaryDirectory(prefix="hanrei-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def write(folder: Path, name: str, text: str, job: Job) -> None:
    """Writes a checker's input, with a copy among what the job keeps."""
    for place in (folder, job.keep):
        if place:
            (place / name).write_text(text, encoding="utf-8")


class Child:
    """A running program. Leaving the `with` block kills it and whatever it started.

    Its command line goes to `commands.txt` in `job.keep`, and its output to `<program>.log`.
    Starting it raises OSError if the program cannot be run or the disk is full.
    """

    def __init__(
        self, command: Sequence[str], folder: Path, job: Job, stdin: int = subprocess.DEVNULL
    ) -> None:
        self.name = Path(command[0]).name
        self.megabytes = 0.0  # in use at the last look; 0 in a short run
        self.limit: str | None = None  # the limit that ended it, as a reason for Undecided
        self.tail: deque[str] = deque(maxlen=5)
        self._job, self._started = job, time.monotonic()
        self._ended = threading.Event()
        self._lock = threading.Lock()
        with ExitStack() as stack:
            self._log = None
            if job.keep:
                with (job.keep / "commands.txt").open("a", encoding="utf-8") as commands:
                    print(shlex.join(command), file=commands)
                self._log = stack.enter_context((job.keep / f"{self.name}.log").open("ab", buffering=0))
            self._guard = stack.enter_context(
                subprocess.Popen(_GUARD, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, process_group=0)
            )
            self._process = stack.enter_context(
                subprocess.Popen(
                    command,
                    cwd=folder,
                    env={**os.environ, "LC_ALL": "C", "TMPDIR": str(folder)},
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    process_group=self._guard.pid,
                )
            )
            stack.callback(self.stop)
            # A thread, since the limits hold also while our caller is busy with an answer.
            threading.Thread(target=self._watch, daemon=True).start()
            self._cleanup = stack.pop_all()

    def __enter__(self) -> Child:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def failure(self) -> str | None:
        """Once its lines are read: why it did not end with status 0, as a reason for Undecided."""
        status = self._process.wait()
        if status == 0:
            return None
        if self.limit:
            return self.limit
        if status < 0:
            return f"{self.name} was ended by a signal ({signal.strsignal(-status)})"
        return f"{self.name} failed with status {status}: {' '.join(' '.join(self.tail).split())[-400:]}"

    def lines(self, tick: Callable[[], None] = lambda: None) -> Iterator[str]:
        """Its output and errors, line by line. `tick` is called about five times a second meanwhile.

        The last line of a program that failed is left out if it was cut short.
        """
        assert self._process.stdout
        output, rest = self._process.stdout.fileno(), bytearray()
        poller = select.poll()
        poller.register(output, select.POLLIN)
        next_tick = time.monotonic() + TICK
        while True:
            if time.monotonic() >= next_tick:
                tick()
                next_tick = time.monotonic() + TICK
            if not poller.poll(TICK * 1000):
                continue
            if not (chunk := os.read(output, 1 << 16)):
                break
            if self._log:
                self._log.write(chunk)
            rest += chunk
            *whole, rest = rest.split(b"\n") if b"\n" in chunk else [rest]
            for raw in whole:
                self.tail.append(line := raw.decode(errors="replace"))
                yield line
        if rest:
            self.tail.append(rest.decode(errors="replace"))
        if self._process.wait() == 0 and rest:
            yield self.tail[-1]

    def stop(self) -> None:
        """Kills it. Any thread may call this, and `lines` then ends."""
        with self._lock, suppress(ProcessLookupError, PermissionError):
            if not self._ended.is_set():  # afterwards the group's number may be another's
                self._ended.set()
                os.killpg(self._guard.pid, signal.SIGKILL)

    def _watch(self) -> None:
        next_look = time.monotonic() + TICK
        while not self._ended.wait(max(0.0, min(GLANCE, self._job.seconds_left))):
            if self._job.seconds_left <= 0:
                self.limit = OUT_OF_TIME
            elif time.monotonic() >= next_look:
                next_look = time.monotonic() + TICK
                self.megabytes = _megabytes(self._process.pid) or self.megabytes
                if self.megabytes > self._job.megabytes:
                    self.limit = out_of_memory(self._job)
            if self.limit:
                self.stop()


def run(command: Sequence[str], folder: Path, job: Job) -> tuple[list[str], str | None]:
    """Runs a program to its end, and returns its lines and its `failure`."""
    with Child(command, folder, job) as child:
        return list(child.lines()), child.failure


def _megabytes(pid: int) -> float:
    import psutil

    try:
        process = psutil.Process(pid)
        return sum(member.memory_info().rss for member in (process, *process.children(True))) / 2**20
    except psutil.Error:
        return 0.0
