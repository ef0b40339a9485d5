"""Whether SPIN's partial order reduction is sound for a hand-written model.

It takes a statement that it deems local before those of other processes. `has_global` in SPIN's pangen2.c
decides that by syntax, and overlooks some dependences. In doubt, the answer here is no.
"""

import re
from pathlib import Path

# `local` is a promise that SPIN never tests.
_UNSOUND_WITH = re.compile(
    r"\b(?:never|provided|priority|[gs]et_priority|_last|_nr_pr|enabled|pc_value|unless|np_"
    r"|c_expr|c_code|local)\b"
)
_WATCHES_A_CHANNEL = re.compile(r"\b(?:trace|notrace|len|n?empty|n?full)\b|\?\s*\[")
_INDIVISIBLE = re.compile(r"\b(?:atomic|d_step)\s*(?=\{)")
_BRACE = re.compile(r"""[{}]|"(?:\\.|[^\\"])*"|'\\?.'""")  # or a literal, which may hold one
_HARMLESS_CALL = re.compile(r"\brun\s+\w+|\b(?:assert|printf)\b")
_MAY_USE_A_CHANNEL = re.compile(r"[\w\]]\s*(?:\?|!(?!=)|\()")  # a call may be of an inline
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
        or _observes_an_exclusive_channel(source)
        or _reads_a_new_pid(source, moves)
        or _has_a_shared_index(moves)
    )


def _observes_an_exclusive_channel(source: str) -> bool:
    """`xr` and `xs` make a channel's steps count as local. Yet their order shows in a test of the channel,
    in a trace assertion, and in an atomic sequence, which lets other processes in where it blocks."""
    if not re.search(r"\bx[rs]\b", source):
        return False
    bodies = (_HARMLESS_CALL.sub(";", _block(source, start.end())) for start in _INDIVISIBLE.finditer(source))
    return bool(_WATCHES_A_CHANNEL.search(source)) or any(map(_MAY_USE_A_CHANNEL.search, bodies))


def _block(source: str, start: int) -> str:
    """From the brace at `start` to the one that closes it."""
    depth = 0
    for brace in _BRACE.finditer(source, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return source[start : brace.end()]
    return source[start:]


def _reads_a_new_pid(source: str, moves: str) -> bool:
    """A process's end counts as local, although it decides which number the next `run` gives out."""
    return "addproc(" in moves and bool(re.search(r"\b_pid\b|@", source) or _RUN_AS_VALUE.search(moves))


def _has_a_shared_index(moves: str) -> bool:
    """An element of a local array counts as local, whatever its index reads."""
    removed = 1
    while removed:  # innermost first
        moves, removed = _LOCAL_INDEX.subn("", moves)
    return bool(_LOCAL_ARRAY.search(moves))
