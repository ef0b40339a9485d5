"""Which files a result rests on. Every reader of a user's file notes here what it has read."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

Hashes = dict[Path, str]
_recordings: ContextVar[tuple[Hashes, ...]] = ContextVar("recordings", default=())


@contextmanager
def recorded() -> Iterator[Hashes]:
    """The SHA-256 of each file that this thread reads meanwhile."""
    hashes: Hashes = {}
    token = _recordings.set((*_recordings.get(), hashes))
    try:
        yield hashes
    finally:
        _recordings.reset(token)


def noted(path: Path, content: bytes) -> bytes:
    """Returns `content`. The very bytes that were read are hashed, since the file may change after."""
    if recordings := _recordings.get():
        digest = hashlib.sha256(content).hexdigest()
        for hashes in recordings:
            hashes.setdefault(path, digest)
    return content
