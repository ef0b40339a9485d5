"""Keeps two runs out of one folder, by a lock that the system lifts however its holder ends."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        try:  # a temporary file vanishes with its last handle
            marker = os.open(folder / ".hanrei-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            raise BlockingIOError(errno.EAGAIN, "another run is using it") from None
        try:
            yield
        finally:
            os.close(marker)

else:
    import fcntl

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        """Raises BlockingIOError if another run has it."""
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not os.path.samestat(os.fstat(descriptor), folder.stat()):
                raise FileNotFoundError(errno.ENOENT, "it was removed meanwhile")
            yield
        finally:
            os.close(descriptor)
