"""Reads what LTSA prints."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["clean", "deadlock", "safety", "progress", "ltl"]

_STATISTICS = re.compile(r"(?:Depth (\d+) )?-- States: (\d+) Transitions: \d+")
_HEADINGS: dict[Kind, re.Pattern[str]] = {
    "clean": re.compile(r"No (?:deadlocks/errors|(?:progress|LTL Property) violations detected\.)()"),
    "deadlock": re.compile(r"Trace to DEADLOCK:()"),
    "safety": re.compile(r"Trace to property violation in (.*):"),
    "progress": re.compile(r"Progress violation(?: for actions)?: ?(.*)"),
    "ltl": re.compile(r"Violation of LTL property: @?(.*)"),
}
_LAST_LINE = re.compile(r"(?:Analysed|Progress Check|LTL Property Check) in: ")
_NO_AUTOMATON = "No labeled acceptance states."  # the negated formula has no run at all


@dataclass
class Report:
    """The result of one check."""

    kind: Kind
    name: str = ""  # of what is violated
    trace: list[str] = field(default_factory=list)
    cycle: list[str] = field(default_factory=list)


class Statistics(NamedTuple):
    states: int
    depth: int


class Start(NamedTuple):
    """Headless.java begins a check."""

    file: str
    target: str
    check: str


def read(lines: Iterable[str]) -> Iterator[Report | Statistics | Start]:
    """A report counts only once its last line has come, since a trace may have been cut short."""
    report: Report | None = None
    actions: list[str] = []
    for line in (line.rstrip() for line in lines):
        if line[:1].isspace():
            actions.append(line.split()[0])  # the fluents that hold may follow
            continue
        actions = []
        if match := _STATISTICS.match(line):
            yield Statistics(int(match[2]), int(match[1] or 0))
        elif line.startswith("== ") and len(line.split()) == 4:
            report = None
            yield Start(*line.split()[1:])
        elif line == _NO_AUTOMATON:
            yield Report("clean")
        elif report and _LAST_LINE.match(line):
            yield report
            report = None
        elif report and line in ("Trace to terminal set of states:", "Cycle in terminal set:"):
            actions = report.trace if line.startswith("Trace") else report.cycle
        else:
            for kind, heading in _HEADINGS.items():
                if match := heading.fullmatch(line):
                    report = Report(kind, match[1])
                    actions = report.trace if kind in ("deadlock", "safety") else []
