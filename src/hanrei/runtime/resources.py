"""The cores and the memory that hanrei may count on."""

import os
import sys
from contextlib import suppress
from pathlib import Path

CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def half_of_memory() -> int:
    """In megabytes, of the machine's or of what its container or `ulimit -v` allows."""
    if sys.platform == "win32":
        import psutil

        return psutil.virtual_memory().total // 2**21
    import resource  # psutil would cost a small check a tenth of its time

    sizes = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    sizes.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    with suppress(OSError, ValueError):  # there is none, or it says "max"
        sizes.append(int(CONTAINER_LIMIT.read_bytes()))
    return min(size for size in sizes if size > 0) // 2**21
