"""Starts a program so that neither it nor anything that it starts is left behind."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import psutil

# Leads the family's process group, and kills it when our end of its input closes. The system closes
# that however hanrei ends, so no signal handler is needed. Windows has no such groups.
GUARD = None if sys.platform == "win32" else ("/bin/sh", "-c", "read line; kill -s KILL 0")


class Family:
    """Takes Popen's arguments, and raises OSError as it does. Leaving the `with` block kills them all."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self._group: int | None = None
        self._lock, self._is_killed = threading.Lock(), False
        with ExitStack() as stack:
            if GUARD:
                guard = subprocess.Popen(
                    GUARD, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, process_group=0
                )
                self._group = stack.enter_context(guard).pid
            self.head: subprocess.Popen[bytes] = stack.enter_context(
                subprocess.Popen(command, process_group=self._group, **options)
            )
            stack.callback(self.kill)
            self._cleanup = stack.pop_all()

    def __enter__(self) -> Family:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def kill(self) -> None:
        """Any thread may call this."""
        with self._lock, suppress(ProcessLookupError, PermissionError):
            if self._is_killed:  # the group's number may by now be another's
                return
            if self._group and sys.platform != "win32":
                os.killpg(self._group, signal.SIGKILL)
            else:
                self._kill_each()
            self._is_killed = True

    def megabytes(self) -> float:
        """The memory that they have in use."""
        import psutil

        total = 0
        for member in self._members():
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total / 2**20

    def _kill_each(self) -> None:
        import psutil

        for member in self._members():
            with suppress(psutil.Error):
                member.kill()

    def _members(self) -> list[psutil.Process]:
        import psutil

        with suppress(psutil.Error):
            if self.head.poll() is None:
                head = psutil.Process(self.head.pid)
                return [head, *head.children(recursive=True)]
        return []


def communicate(
    command: Sequence[str], given: bytes, seconds: float, cwd: Path | None = None
) -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run` with `input`, `timeout` and `capture_output`."""
    pipe = subprocess.PIPE
    with Family(command, cwd=cwd, stdin=pipe, stdout=pipe, stderr=pipe) as family:
        output, errors = family.head.communicate(given, seconds)
        return subprocess.CompletedProcess(command, family.head.returncode, output, errors)
