"""Whether SPIN's partial order reduction is sound for a hand-written model.

It takes a statement that it deems local before those of other processes. `has_global` in SPIN's pangen2.c
decides that by syntax, and overlooks some dependences. In doubt, the answer here is no.
"""

import re
from pathlib import Path

# `local`, `xr` and `xs` are promises. SPIN never tests the first. Even if the others are kept, they hide
# orders that a trace assertion or a blocked atomic sequence can tell.
_UNSOUND_WITH = re.compile(
    r"\b(?:never|provided|priority|[gs]et_priority|_last|_nr_pr|enabled|pc_value|unless|np_"
    r"|c_expr|c_code|local|xr|xs)\b"
)
# These are sought in pan's C, where each inline is expanded and each variable's scope shows.
_RUN_AS_VALUE = re.compile(r"(?<!if \(!\()\baddproc\(")
_LOCAL_ARRAY = re.compile(r"this\)->[\w.]+\[")
_LOCAL_INDEX = re.compile(r"\[(?:_?this\)->[\w.]+|\b(?:Index|int|P?\d+)\b|[^\w\[\]])*+\]")


def is_reducible(source: str, folder: Path) -> bool:
    """Given the preprocessed model, and the folder with the verifier that SPIN wrote for it."""
    header, moves = ((folder / name).read_text("utf-8", "replace") for name in ("pan.h", "pan.m"))
    return not (
        _UNSOUND_WITH.search(source)
        or "#define REM_VARS" in header  # a remote variable
        or _reads_a_new_pid(source, moves)
        or _has_a_shared_index(moves)
    )


def _reads_a_new_pid(source: str, moves: str) -> bool:
    """A process's end counts as local, although it decides which number the next `run` gives out."""
    return "addproc(" in moves and bool(re.search(r"\b_pid\b|@", source) or _RUN_AS_VALUE.search(moves))


def _has_a_shared_index(moves: str) -> bool:
    """An element of a local array counts as local, whatever its index reads."""
    removed = 1
    while removed:  # innermost first
        moves, removed = _LOCAL_INDEX.subn("", moves)
    return bool(_LOCAL_ARRAY.search(moves))
