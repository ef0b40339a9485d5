"""Writes a file that the user has named, whole or not at all."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from hanrei.errors import unwritable


def save(path: Path, content: bytes) -> None:
    try:
        if _can_be_replaced(path):
            _replace(path, content)
        else:
            _overwrite(path, content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, error) from None


def _can_be_replaced(path: Path) -> bool:
    """A link, a pipe, a device or a mounted file has to stay what it is."""
    if not os.path.lexists(path):
        return True
    is_plain = path.is_file() and not path.is_symlink() and not os.path.ismount(path)
    return is_plain and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".hanrei-{os.urandom(6).hex()}")
    try:
        draft.write_bytes(content)
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _overwrite(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except BaseException:
        with suppress(OSError):
            os.truncate(path, 0)
        raise
