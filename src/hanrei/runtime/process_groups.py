"""Starts a program so that neither it nor anything that it starts is left behind."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

# Leads the process group, and kills it when our end of its input closes. The system closes
# that however hanrei ends, so no signal handler is needed. Windows has no such groups.
GUARD = None if sys.platform == "win32" else ("/bin/sh", "-c", "read line; kill -s KILL 0")


class ProcessGroup(ExitStack):
    """A program and all that it starts, killed on leaving the `with` block. Popen gets the arguments."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        super().__init__()
        self._group: int | None = None
        self._lock, self._is_killed = threading.Lock(), False
        with ExitStack() as stack:
            if GUARD:
                guard = subprocess.Popen(
                    GUARD, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, process_group=0
                )
                self._group = stack.enter_context(guard).pid
            head = subprocess.Popen(command, process_group=self._group, **options)
            self.head: subprocess.Popen[bytes] = stack.enter_context(head)
            stack.callback(self.kill)
            self.push(stack.pop_all())

    def kill(self) -> None:
        """Kills every member. Any thread may call this."""
        with self._lock, suppress(ProcessLookupError, PermissionError):
            if self._is_killed:  # the group's number may by now be another's
                return
            if self._group and sys.platform != "win32":
                os.killpg(self._group, signal.SIGKILL)
            else:
                self._for_each_member(lambda member: member.kill())
            self._is_killed = True

    def megabytes(self) -> float:
        """The memory that the members have in use."""
        return float(sum(self._for_each_member(lambda member: member.memory_info().rss)) / 2**20)

    def _for_each_member(self, action: Callable[[Any], Any]) -> list[Any]:
        """Applies it to each member's `psutil.Process`. One that has ended meanwhile is passed over."""
        import psutil

        results = []
        with suppress(psutil.Error):
            if self.head.poll() is None:
                head = psutil.Process(self.head.pid)
                for member in (head, *head.children(recursive=True)):
                    with suppress(psutil.Error):
                        results.append(action(member))
        return results


def communicate(
    command: Sequence[str], given: bytes, seconds: float, cwd: Path | None = None
) -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run` with `input`, `timeout` and `capture_output`."""
    pipe = subprocess.PIPE
    with ProcessGroup(command, cwd=cwd, stdin=pipe, stdout=pipe, stderr=pipe) as group:
        output, errors = group.head.communicate(given, seconds)
        return subprocess.CompletedProcess(command, group.head.returncode, output, errors)
