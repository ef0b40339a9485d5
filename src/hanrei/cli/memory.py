"""Lack of memory comes in many disguises, and none may pass for a verdict or for a fault of hanrei."""

import errno
import mmap
import os
import sys

ROOM_FOR_BLAS = 128 << 20  # bytes; NumPy takes some 85 MB as it loads, and SciPy 100
LITTLE_ROOM = 32 << 20
OUT_OF_MEMORY = "out of memory; allow hanrei more, or check a smaller design"
_SIGNS = ("failed to map segment", "can't start new thread")


def guard_blas() -> None:
    """NumPy and SciPy each load an OpenBLAS, which we never call. It takes memory for every core, and if
    it gets none, ends the process with status 1, which would read as "violated"."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if _RoomForBlas not in sys.meta_path:
        sys.meta_path.insert(0, _RoomForBlas)


class _RoomForBlas:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in ("numpy", "scipy") and not _has_room(ROOM_FOR_BLAS):
            raise MemoryError


def is_lack_of_memory(error: BaseException) -> bool:
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return True
    if isinstance(error, ImportError | RuntimeError) and any(sign in str(error) for sign in _SIGNS):
        return True
    earlier = error.__cause__ or error.__context__
    return is_lack_of_memory(earlier) if earlier else False


def is_nearly_full() -> bool:
    return not _has_room(LITTLE_ROOM)


def _has_room(size: int) -> bool:
    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except (OSError, MemoryError):
        return False
    return True
