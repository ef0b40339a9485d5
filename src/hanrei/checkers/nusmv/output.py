"""Reads the verdicts and traces that NuSMV 2.5 to 2.7 and nuXmv print."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

PROMPTS = re.compile(r"^(?:(?:NuSMV|nuXmv) > )+")
# Of the states, or the initial, fair, or fair initial ones. While an LTL formula is checked, it may be
# said of the product with that formula's tableau, and then only means that the formula holds at once.
EMPTY_SET = "of the finite state machine is empty"
_VERDICT = re.compile(r"-- (?:LTL )?(?:specification|invariant) (.*?)\s+is (true|false)\s*$")
_HEADING = re.compile(r"\s*-> (State|Input): \d+\.\d+ <-")
_VALUE = re.compile(r"\s+(\S+) = (\S+)\s*$")
_VERSION = re.compile(r"This is (NuSMV|nuXmv) (\S+)")


@dataclass
class SpecResult:
    specification: str
    holds: bool
    # Only what changed is printed. Each state's changes include those of the inputs that led to it.
    changes: list[dict[str, str]] = field(default_factory=list)
    # The states that equal the last one. The loop starts at one of them, and NuSMV does not say which.
    loop_marks: list[int] = field(default_factory=list)
    inputs: set[str] = field(default_factory=set)  # the names that are no part of a state


def verdicts(lines: Iterable[str]) -> list[SpecResult]:
    found: list[SpecResult] = []
    changed: dict[str, str] = {}
    is_after_input = False
    for line in lines:
        if value := _VALUE.match(line):
            changed[value[1]] = value[2]
            if is_after_input:
                found[-1].inputs.add(value[1])
        elif verdict := _VERDICT.search(line):
            found.append(SpecResult(verdict[1].strip(), verdict[2] == "true"))
            changed, is_after_input = {}, False
        elif found and (heading := _HEADING.match(line)):
            if not is_after_input:
                changed = {}
            is_after_input = heading[1] == "Input"
            if not is_after_input:
                found[-1].changes.append(changed)
        elif found and line.strip() == "-- Loop starts here":
            found[-1].loop_marks.append(len(found[-1].changes))
    return found


def version(lines: Iterable[str]) -> str | None:
    return next((f"{match[1]} {match[2]}" for line in lines if (match := _VERSION.search(line))), None)
