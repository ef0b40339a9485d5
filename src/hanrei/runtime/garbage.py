"""Python's cycle collector would take nearly half the time of reading and lowering a large model."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEW_OBJECTS_BETWEEN_COLLECTIONS = 200_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Lets the cycle collector run only rarely within the block, or the decorated function."""
    before = gc.get_threshold()
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
