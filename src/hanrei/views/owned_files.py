"""A folder in which hanrei replaces what it wrote before, and touches nothing else.

A ledger in the folder lists each file with its hash, so a file that the user has edited is theirs.
"""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

LEDGER = ".hanrei-files"


class OwnedFiles:
    """Holds the folder's lock until `close`. Raises BlockingIOError if another run has it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        os.close(self._lock)

    def clear(self, spare: Iterable[Path] = ()) -> None:
        ledger, root = self.folder / LEDGER, self.folder.resolve()
        if not ledger.is_file():
            return
        spared = {path.resolve() for path in spare}
        for line in ledger.read_bytes().splitlines():
            with suppress(ValueError, TypeError, OSError):  # a line cut short, or a file that is gone
                name, digest = json.loads(line)
                path = root / name
                inside = path.resolve() == path and path.is_relative_to(root)
                if inside and path not in spared and _digest(path) == digest:
                    path.unlink()
                    for parent in path.relative_to(root).parents[:-1]:
                        (root / parent).rmdir()  # fails while anything is left in it
        ledger.unlink()

    def add(self, entry: Path) -> Path:
        """Moves a file or a folder in, under another name if its own is taken."""
        names = (entry.name if n == 1 else f"{entry.stem}~{n}{entry.suffix}" for n in count(1))
        target = next(self.folder / name for name in names if not os.path.lexists(self.folder / name))
        # Listed first, so that an interruption leaves no file that the next run would take for the user's.
        with (self.folder / LEDGER).open("a", encoding="ascii") as ledger:
            for file in sorted(entry.rglob("*")) if entry.is_dir() else [entry]:
                if file.is_file():
                    print(
                        json.dumps([str(target.name / file.relative_to(entry)), _digest(file)]), file=ledger
                    )
        try:
            shutil.move(entry, target)
        except BaseException:
            shutil.rmtree(target, ignore_errors=True) if entry.is_dir() else target.unlink(missing_ok=True)
            raise
        return target


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
