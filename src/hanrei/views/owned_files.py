"""A folder in which hanrei replaces what it wrote before, and touches nothing else.

A ledger in the folder lists each file with its hash, so a file that the user has edited is theirs.
New files are made in a hidden folder inside it, and only a whole one is moved into sight.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.views.folder_lock import locked

LEDGER, STAGING = ".hanrei-files", ".hanrei-staging"


class OwnedFiles:
    def __init__(self, folder: Path) -> None:
        self.folder, self.staging = folder, folder / STAGING
        self.is_complete = False

    def stage(self, name: str, content: str | bytes) -> Path:
        path = self.staging / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        return path

    def add(self, staged: Path) -> Path:
        """Moves a file or a folder into sight, under another name if its own is taken."""
        names = (staged.name if n == 1 else f"{staged.stem}~{n}{staged.suffix}" for n in count(1))
        target = next(self.folder / name for name in names if not os.path.lexists(self.folder / name))
        # Listed first, so that an interruption leaves no file that the next run would take for the user's.
        with (self.folder / LEDGER).open("a", encoding="ascii") as ledger:
            for file in filter(Path.is_file, sorted(staged.rglob("*")) if staged.is_dir() else [staged]):
                name = (target.name / file.relative_to(staged)).as_posix()
                print(json.dumps([name, _digest(file)]), file=ledger)
        return staged.rename(target)

    def write(self, name: str, content: str | bytes) -> Path:
        return self.add(self.stage(name, content))


@contextmanager
def claimed(out: Path, inputs: Collection[Path]) -> Iterator[OwnedFiles]:
    """Removes an earlier run's files, except `inputs`, and this run's too unless it sets `is_complete`.

    While another run is using the folder, this one goes to `run-2` inside it.
    """
    with ExitStack() as stack:
        with writing_to(out):
            files = OwnedFiles(_free_folder(out, stack))
            _clear(files.folder, inputs)
            for ledger in files.folder.glob(f"run-[0-9]*/{LEDGER}"):
                discard(ledger.parent, inputs)
        try:
            yield files
        finally:
            if not files.is_complete:
                _clear(files.folder, inputs)


def discard(folder: Path, inputs: Collection[Path]) -> None:
    """Removes what a run has left there, unless one is at work."""
    with suppress(OSError), locked(folder):
        if (folder / LEDGER).exists():
            _clear(folder, inputs)
            folder.rmdir()


@contextmanager
def writing_to(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        cause = f"cannot write the results there: {why}; name another folder with --out, or use --no-report"
        raise InputError(Problem(cause, str(out))) from None


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _free_folder(out: Path, stack: ExitStack) -> Path:
    """Locked, and with its staging folder, until the stack closes."""
    folder, numbers, attempts = out, count(2), count(1)
    while True:
        for new in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            stack.callback(remove_if_empty, new)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with ExitStack() as attempt:
                attempt.enter_context(locked(folder))
                shutil.rmtree(folder / STAGING, ignore_errors=True)  # of a run that was killed
                (folder / STAGING).mkdir()
                attempt.callback(shutil.rmtree, folder / STAGING, ignore_errors=True)
                stack.push(attempt.pop_all())
            return folder
        except BlockingIOError:
            folder = out / f"run-{next(numbers)}"
        except (FileNotFoundError, FileExistsError):  # a run with nothing to show may have just removed it
            if next(attempts) == 5:
                raise


def _clear(folder: Path, inputs: Collection[Path]) -> None:
    ledger, root, spared = folder / LEDGER, folder.resolve(), {path.resolve() for path in inputs}
    # Last first: result.json and the report go before the files that they name.
    for line in reversed(ledger.read_bytes().splitlines() if ledger.is_file() else ()):
        with suppress(ValueError, TypeError, OSError):  # a line cut short, or a file that is gone
            name, digest = json.loads(line)
            path = root / name
            inside = path.resolve() == path and path.is_relative_to(root)
            if inside and path not in spared and _digest(path) == digest:
                path.unlink()
                for parent in path.relative_to(root).parents[:-1]:
                    (root / parent).rmdir()  # fails while anything is left in it
    ledger.unlink(missing_ok=True)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
