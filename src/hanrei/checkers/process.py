"""Runs a checker's programs within a job's limits, and leaves none of them behind.

with workspace() as folder, Child(["checker", "model.txt"], folder, job) as child:
    for line in child.lines():
        ...
if child.failure: ...
"""

import os
import shlex
import signal
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from hanrei.checkers.interface import Job
from hanrei.checkers.listener import Listener
from hanrei.runtime.process_groups import ProcessGroup

TICK = 0.2  # seconds between two looks at a running child
GLANCE = 0.02  # seconds between two looks at whether its job is cancelled
OUT_OF_TIME = "the time limit was reached; allow more time with --timeout, or check a smaller design"
_PROBE = 1 << 16  # bytes that a disk must take to count as not full
# Messages in English. In plain C, Java could open no path that is not ASCII.
_LOCALE = {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}


def out_of_memory(job: Job) -> str:
    return f"the memory limit of {job.megabytes} MB was reached; allow more, or check a smaller design"


def one_line(lines: Iterable[str]) -> str:
    return " ".join(" ".join(lines).split())


class Refusal(str):
    """A failure by the program's own exit status. No signal, limit or full disk is to blame."""


@contextmanager
def workspace() -> Iterator[Path]:
    """A fresh folder, so that no earlier run's files can pass for this one's."""
    with tempfile.TemporaryDirectory(prefix="hanrei-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def write(folder: Path, name: str, text: str, job: Job) -> None:
    """Writes a checker's input, with a copy among what the job keeps."""
    for place in (folder, job.keep):
        if place:
            (place / name).write_text(text, encoding="utf-8", newline="\n")


class Child(ExitStack):
    """A running program. Leaving the `with` block kills it and whatever it started.

    Its command line goes to the job, and to `commands.txt` in `job.keep`; its output to `<program>.log`.
    Starting it raises OSError if the program cannot be run or the disk is full.
    """

    def __init__(
        self, command: Sequence[str], folder: Path, job: Job, stdin: int = subprocess.DEVNULL
    ) -> None:
        super().__init__()
        self.name = Path(command[0]).name
        self.megabytes = 0.0  # in use at the last look; 0 in a short run
        self.limit: str | None = None  # the limit that ended it, as a reason for Undecided
        self.tail: deque[str] = deque(maxlen=5)
        self.unfinished = ""
        self._job, self._started = job, time.monotonic()
        self._ended, self._is_cut_off = threading.Event(), False
        job.on_command(command_line := shlex.join(command))
        with ExitStack() as stack:
            self._log = None
            if job.keep:
                with (job.keep / "commands.txt").open("ab") as commands:
                    commands.write(os.fsencode(f"{command_line}\n"))
                self._log = stack.enter_context((job.keep / f"{self.name}.log").open("ab"))
            self._group = stack.enter_context(_started(command, folder, stdin))
            self._process = self._group.head
            stack.callback(self.stop)
            assert self._process.stdout
            self._output = stack.enter_context(closing(Listener(self._process.stdout)))
            # A thread, since the limits hold also while our caller is busy with an answer.
            threading.Thread(target=self._watch, daemon=True).start()
            self.push(stack.pop_all())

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
        if status == 0 and not self._is_cut_off:
            return None
        if self.limit:
            return self.limit
        if status < 0:
            return f"{self.name} was ended by a signal ({signal.strsignal(-status)})"
        return Refusal(f"{self.name} failed with status {status}: {one_line(self.tail)[-400:]}")

    def lines(self, tick: Callable[[], None] = lambda: None) -> Iterator[str]:
        """Its output and errors, line by line. `tick` is called about five times a second meanwhile.

        A last line with no line break may have been cut short, so it goes to `unfinished` instead.
        """
        rest, next_tick = bytearray(), time.monotonic() + TICK
        while True:
            if time.monotonic() >= next_tick:
                tick()
                next_tick = time.monotonic() + TICK
            chunk = self._output.read(TICK)
            if chunk is None and not self._ended.is_set():
                continue
            if not chunk:  # once it is stopped, nothing that has left the group may keep us waiting
                self._is_cut_off = chunk is None
                break
            if self._log:
                self._log.write(chunk)
                self._log.flush()
            rest += chunk
            *whole, rest = rest.split(b"\n") if b"\n" in chunk else [rest]
            for raw in whole:
                self.tail.append(line := raw.decode(errors="replace").removesuffix("\r"))
                yield line
        if rest:
            self.unfinished = rest.decode(errors="replace")
            self.tail.append(self.unfinished)
        self._process.wait()

    def stop(self) -> None:
        """Kills it. Any thread may call this, and `lines` then ends."""
        self._group.kill()
        self._ended.set()

    def _watch(self) -> None:
        next_look = time.monotonic() + TICK
        try:
            while not self._ended.wait(max(0.0, min(GLANCE, self._job.seconds_left))):
                if self._job.seconds_left <= 0:
                    self._end_by(OUT_OF_TIME)
                elif time.monotonic() >= next_look:
                    next_look = time.monotonic() + TICK
                    self.megabytes = self._group.megabytes() or self.megabytes
                    if self.megabytes > self._job.megabytes:
                        self._end_by(out_of_memory(self._job))
        except Exception as error:  # unwatched, it might run for ever
            self._end_by(f"{self.name} could not be watched: {error!r}")

    def _end_by(self, limit: str) -> None:
        self.limit = limit
        self.stop()


def run(command: Sequence[str], folder: Path, job: Job) -> tuple[list[str], str | None]:
    """Runs a program to its end, and returns its lines and its `failure`."""
    with Child(command, folder, job) as child:
        lines, failure = list(child.lines()), child.failure
    failure = _lack_of_space(folder) or failure
    return [*lines, child.unfinished] if child.unfinished and not failure else lines, failure


def _lack_of_space(folder: Path) -> str | None:
    """On a full disk, a translator or a compiler may leave its files cut short and end with status 0."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_PROBE))
    except OSError as error:
        advice = "make room, or name another folder in TMPDIR"
        return f"cannot write in {folder.parent}: {error.strerror}; {advice}"
    return None


def _started(command: Sequence[str], folder: Path, stdin: int) -> ProcessGroup:
    program, *arguments = command
    if program.startswith("./"):  # Windows would look in our own working folder
        program = str(folder.absolute() / program)
    environment = {**os.environ, **_LOCALE, "TMPDIR": str(folder), "TMP": str(folder)}
    streams = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return ProcessGroup([program, *arguments], cwd=folder, env=environment, **streams)
