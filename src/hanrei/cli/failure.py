"""Turns an exception into a message and an exit status."""

import os
import sys
import traceback

from hanrei.errors import InputError, InternalError
from hanrei.views.printable import printable

BAD_INPUT, UNKNOWN, INTERNAL_ERROR = 2, 3, 4


def report(error: Exception) -> int:
    status, lines = _explain(error)
    for line in lines:
        print(f"hanrei: {printable(line)}", file=sys.stderr)
    if os.environ.get("HANREI_DEBUG"):
        traceback.print_exception(error)
    return status


def _explain(error: Exception) -> tuple[int, list[str]]:
    if isinstance(error, InputError):
        return BAD_INPUT, [str(problem) for problem in error.problems]
    if isinstance(error, OSError) and error.strerror:
        return BAD_INPUT, [f"{error.filename}: {error.strerror}" if error.filename else error.strerror]
    if isinstance(error, MemoryError):
        return UNKNOWN, ["out of memory; check a smaller design"]
    cause = str(error) if isinstance(error, InternalError) else f"{type(error).__name__}: {error}"
    return INTERNAL_ERROR, [
        f"internal error: {cause}",
        "this is a fault of hanrei, not of the design; set HANREI_DEBUG=1 to see where it arose",
    ]
