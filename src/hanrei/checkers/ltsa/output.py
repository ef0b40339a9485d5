"""Reads what LTSA prints."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

# "unsafe": a check of progress or LTL has met an ERROR state, and says no more.
Kind = Literal["clean", "deadlock", "safety", "progress", "ltl", "unsafe"]

_CHECKS = {"Analysing...": "safety", "Progress Check...": "progress", "LTL Property Check...": "ltl"}
_SUPERTRACE = "Analysing using Supertrace"  # a search for safety that may skip states
_HEADINGS: dict[Kind, re.Pattern[str]] = {
    "clean": re.compile(r"No (?:deadlocks/errors|(?:progress|LTL Property) violations detected\.)()"),
    "deadlock": re.compile(r"Trace to DEADLOCK:()"),
    "safety": re.compile(r"Trace to property violation in (.*):"),
    "progress": re.compile(r"Progress violation(?: for actions)?: ?(.*)"),
    "ltl": re.compile(r"Violation of LTL property: @?(.*)"),
    "unsafe": re.compile(r"Safety property violation detected - check safety\.()"),
}
_LAST_LINE = re.compile(r"(?:Analysed|Analysed using Supertrace|Progress Check|LTL Property Check) in: ")
_NO_AUTOMATON = "No labeled acceptance states."  # the negated formula has no run at all
_STATISTICS = re.compile(r"(?:Depth (\d+) )?-- States: (\d+) Transitions: \d+")
_FORMULA = re.compile(r"Formula !(\w+) = ")
_START = re.compile(r"== (\S+) (\S+) (\S+)")
_ALPHABET = re.compile(r"Alphabet of (\S+) is (.*)")
_COMPLAINT = re.compile(r'(?:ERROR line:(\d+) - |(?i:Exception in thread "\w+" |.*\berror: ))(.*)')


@dataclass
class CheckResult:
    """The result of one check."""

    kind: Kind | None = None
    name: str = ""  # of what is violated
    trace: list[str] = field(default_factory=list)
    cycle: list[str] = field(default_factory=list)
    fluents: list[list[str]] = field(default_factory=list)  # that hold after each action of the two
    target: str = ""
    check: str = ""
    formula: str = ""
    is_partial: bool = False
    alphabets: dict[str, set[str]] = field(default_factory=dict)


class LtsaCheck(NamedTuple):
    """Headless.java begins a check."""

    file: str
    target: str
    check: str


@dataclass
class RunStatus:
    """What LTSA has printed so far besides results."""

    states: int = 0
    depth: int = 0
    check: LtsaCheck | None = None  # the one under way
    complaint: str = ""  # the first
    line: int | None = None  # of the FSP that it is about, or 0 if LTSA names none; None if it is Java's


def begins_check(line: str) -> bool:
    return line.strip() in _CHECKS or line.startswith(_SUPERTRACE)


def is_characteristic(line: str) -> bool:
    return begins_check(line) or bool(_heading(line.strip()))


def read(lines: Iterable[str], status: RunStatus) -> Iterator[CheckResult]:
    """A report counts only once its last line has come, since a trace may have been cut short."""
    report, previous = CheckResult(), ""
    actions: list[str] | None = None  # where indented lines go
    for line in filter(None, (line.rstrip() for line in lines)):
        if line[0].isspace():
            if actions is not None:
                action, *fluents = line.split()
                actions.append(action)
                report.fluents.append(fluents[::2])  # with && between them
            continue
        actions = None
        if match := _STATISTICS.match(line):
            status.states, status.depth = int(match[2]), int(match[1] or 0)
        elif match := _START.fullmatch(line):
            report, status.check = CheckResult(), LtsaCheck(*match.groups())
        elif line == _NO_AUTOMATON or _LAST_LINE.match(line):
            report.kind = "clean" if line == _NO_AUTOMATON else report.kind
            yield from [report] if report.kind else ()
            report = CheckResult(target=report.target)
        elif line in ("Trace to terminal set of states:", "Cycle in terminal set:"):
            actions = report.trace if line.startswith("Trace") else report.cycle
        elif match := _COMPLAINT.match(line):
            if not status.complaint:
                status.complaint, status.line = match[2].strip(), int(match[1]) if match[1] else None
        elif heading := _heading(line):
            yield from [replace(report)] if report.kind else ()  # one check may find several violations
            report.kind, report.name = heading
            report.trace, report.cycle, report.fluents = [], [], []
            actions = report.trace if report.kind in ("deadlock", "safety") else None
        else:
            _note(report, line, previous)
        previous = line


def _heading(line: str) -> tuple[Kind, str] | None:
    matches = ((kind, heading.fullmatch(line)) for kind, heading in _HEADINGS.items())
    return next(((kind, match[1]) for kind, match in matches if match), None)


def _note(report: CheckResult, line: str, previous: str) -> None:
    """Adds what the line says to the report."""
    if previous == "Composition:":
        report.target, _, parts = line.partition(" = ")
        if report.formula not in re.findall(r"\w+", parts):  # it was translated for some other purpose
            report.formula = ""
    elif begins_check(line):
        report.check, report.is_partial = _CHECKS.get(line, "safety"), line not in _CHECKS
        report.kind = None  # of a check that was stopped before its last line
    elif match := _FORMULA.match(line):
        report.formula = match[1]
    elif match := _ALPHABET.fullmatch(line):
        report.alphabets.setdefault(match[1], set()).update(match[2].split())
