"""Cuts NuSMV's output into one block of lines for each verdict or trace."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from hanrei.checkers.nusmv.output import verdicts

_CLAIM = re.compile(r"-- (?:LTL )?(?:specification|invariant) ")
_FIRST_STATE = re.compile(r"\s*-> State: \d+\.1 <-")
_UNPROVED = re.compile(r"-- (no (?:proof or )?counterexample found|cannot prove the invariant)")
_NAMELESS = "-- specification  is false"


def blocks(lines: Iterable[str]) -> list[tuple[str, list[str]]]:
    """A block starts with its verdict. A lone trace gets one with no name, and its description."""
    found: list[tuple[str, list[str]]] = []
    description, marks = "", list[str]()
    awaits_trace = is_bounded = False
    for line in _joined(lines):
        if unproved := _UNPROVED.match(line):  # each bound has a line, and a verdict may follow the last
            found[len(found) - is_bounded :] = [("", [line])]
            is_bounded, awaits_trace = unproved[1].startswith("no"), False
        elif _CLAIM.match(line):
            awaits_trace = line.endswith("is false")
            found[len(found) - (is_bounded and awaits_trace) :] = [("", [line])]
            is_bounded = False
        elif line.startswith(("Trace Description:", "Trace Type:")):
            description += line
        elif "Loop starts here" in line:  # it may come before a trace's first state
            marks.append(line)
        else:
            if _FIRST_STATE.match(line):
                found += [] if awaits_trace else [(description, [_NAMELESS])]
                description, awaits_trace, is_bounded = "", False, False
            if found:
                found[-1][1].extend([*marks, line])
            marks = []
    return found


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """A specification with a `case` is printed on several lines."""
    pending = ""
    for line in lines:
        if claim := _CLAIM.search(line):
            yield from [pending] if pending else []
            pending = line[claim.start() :].rstrip()
        elif pending and not line.startswith("-- "):
            pending += f" {line.strip()}"
        else:
            yield from [pending, line] if pending else [line]
            pending = ""
        if pending and verdicts([pending]):
            yield pending
            pending = ""
    yield from [pending] if pending else []
