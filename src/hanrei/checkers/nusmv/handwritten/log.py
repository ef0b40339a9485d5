"""Reads a log of NuSMV or nuXmv as a list of results. A printed trace is not always a counterexample."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from hanrei.checkers.nusmv.handwritten.runs import is_start_of, xml_trace
from hanrei.checkers.nusmv.output import PROMPTS, SpecResult, verdicts

_SPECIFICATION = re.compile(r"-- (?:(?:LTL )?specification|(?:cannot prove the )?(invariant)) ")
# nuXmv may add ", a counter-example of size 3 exists", and a failed proof ends in "is true or false".
_VERDICT = re.compile(r"\s+is (true or false|true|false|unknown)(?:\s*$|[,.]| :)")
_BOUND = re.compile(r"-- no (proof or )?counter-?example (?:or proof )?found\D*(\d*)")
_GIVEN_UP = re.compile(r"(?:could not determine|Cannot say) if the property|^-- Cannot verify the property")
_WITHDRAWN = re.compile(
    r"(?:-- )?(?:(?:the )?(?:abstract )?(?:counter-?example|trace) (?:is spurious|could not be completed)"
    r"|(?:found )?(?:an? )?spurious (?:counter-?example|trace))",
    re.IGNORECASE,
)
_NAMELESS = "-- specification  is false"
_STATE = re.compile(r"\s*-> State: \d+\.(\d+) <-")
# What a trace's description says if it is no run of the model that breaks a specification.
_NO_COUNTEREXAMPLE = re.compile("simulation|execution|induction|abstract", re.IGNORECASE)


class Status(Enum):
    TRUE = auto()
    FALSE = auto()  # with no specification, a counterexample that was printed by itself
    UNDECIDED = auto()
    RUN = auto()  # a simulation, or another trace that refutes nothing


@dataclass
class LogEntry:
    status: Status
    specification: str = ""
    is_invariant: bool = False
    said: str = ""  # the line that leaves it undecided, or a lone trace's description
    trace: SpecResult | None = None
    lines: list[str] = field(default_factory=list)  # of the trace, until they are read
    is_superseded: bool = False  # it is an attempt, and the same search went on to a verdict


def entries(lines: Iterable[str], path: Path) -> list[LogEntry]:
    """A trace that is printed several times is listed once, with the specification that it belongs to."""
    found = _Log(lines, path).entries
    for entry in found:
        entry.trace = entry.trace or (verdicts([_NAMELESS, *entry.lines])[0] if entry.lines else None)

    def is_repeat(place: int, trace: SpecResult) -> bool:
        is_run = found[place].status is Status.RUN  # which is printed again as it grows
        return any(
            other.trace and other.status is not Status.RUN and is_start_of(trace, other.trace, is_whole=True)
            for other in found[:place]
        ) or any(is_run and other.trace and is_start_of(trace, other.trace) for other in found[place + 1 :])

    return [
        entry
        for place, entry in enumerate(found)
        if not entry.is_superseded
        and (entry.specification or not (entry.trace and is_repeat(place, entry.trace)))
    ]


class _Log:
    def __init__(self, lines: Iterable[str], path: Path) -> None:
        self.entries: list[LogEntry] = []
        self._last: LogEntry | None = None  # of the command under way
        self._attempts: list[LogEntry] = []  # at one specification, by the command under way
        self._bound, self._can_prove = -1, False  # of the bounded search under way
        self._description = ""  # of the trace to come
        self._traced: LogEntry | None = None  # whose trace is being printed
        self._marks: list[str] = []  # a loop's mark comes before its state, which may be a trace's first
        for line in _joined(lines):
            if prompt := PROMPTS.match(line):
                self._last, self._attempts, self._bound, self._traced = None, [], -1, None
                line = line[prompt.end() :]
            if "<counter-example" in line:
                self._description, trace = xml_trace(line, path)
                self._owner_of_trace().trace = trace
            elif line.startswith((" ", "->")) or not self._read_result(line):
                self._read_trace(line)

    def _add(self, entry: LogEntry) -> LogEntry:
        self.entries.append(entry)
        self._last, self._traced = entry, None
        return entry

    def _read_result(self, line: str) -> bool:
        if start := _SPECIFICATION.match(line):
            verdict = _VERDICT.search(line, start.end() - 1)
            text = " ".join(line[start.end() : verdict.start()].split()) if verdict else ""
            status = {"true": Status.TRUE, "false": Status.FALSE}.get(verdict[1] if verdict else "")
            # A search that only seeks counterexamples proves nothing, so "true" is then another search's.
            for attempt in self._attempts if status is not Status.TRUE or self._can_prove else ():
                attempt.is_superseded = attempt.specification in ("", text)
            self._attempts, self._bound = [], -1
            self._add(LogEntry(status or Status.UNDECIDED, text, bool(start[1]), "" if status else line))
        elif bound := _BOUND.match(line):
            number, self._can_prove = int(bound[2] or 0), "proof" in line
            if number <= self._bound and (number == 0 or number < self._bound):  # the next specification's
                self._attempts = []
            self._bound = number
            self._attempt(LogEntry(Status.UNDECIDED, said=line))
        elif _GIVEN_UP.search(line):
            self._attempt(LogEntry(Status.UNDECIDED, said=line))
        elif _WITHDRAWN.match(line):
            self._bound, self._can_prove, self._traced = -1, True, None
            if self._last and self._last.status in (Status.FALSE, Status.RUN):
                self._last.status, self._last.said = Status.UNDECIDED, line
                self._attempts.append(self._last)
        elif line.startswith("-- terminating with bound"):  # its bound is known to be complete
            self._can_prove = True
        else:
            return False
        return True

    def _attempt(self, entry: LogEntry) -> None:
        for earlier in self._attempts:
            earlier.is_superseded = not earlier.specification
        self._attempts = [self._add(entry)]

    def _read_trace(self, line: str) -> None:
        if line.startswith(("Trace Description:", "Trace Type:")):
            self._description += line
            self._traced = None
        elif "Loop starts here" in line:
            self._marks.append(line)
        else:
            if (state := _STATE.match(line)) and state[1] == "1":
                self._traced = self._owner_of_trace()
            if self._traced:
                self._traced.lines += [*self._marks, line]
            self._marks = []

    def _owner_of_trace(self) -> LogEntry:
        """The result just before it, if that announces a trace of its kind; or else an entry of its own."""
        last, description, self._description = self._last, self._description, ""
        is_run = bool(_NO_COUNTEREXAMPLE.search(description))
        if last and last.specification and not (last.lines or last.trace):
            if last.status is Status.FALSE and "abstract" in description.lower():
                last.status, last.said = Status.UNDECIDED, "the counterexample is of an abstraction"
            if last.status is (Status.UNDECIDED if is_run else Status.FALSE):
                return last
        return self._add(LogEntry(Status.RUN if is_run else Status.FALSE, said=description))


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """Makes one line of an XML document, and of a specification with a `case`, which takes several."""
    pending: list[str] = []
    for line in lines:
        if pending and "<counter-example" in pending[0]:
            pending.append(line)
        elif pending and not line.startswith("-- ") and not PROMPTS.match(line):
            pending.append(line.strip())
        else:
            yield from [" ".join(pending)] if pending else []
            start = _SPECIFICATION.search(line)
            if not (start or "<counter-example" in line):
                pending = []
                yield line
                continue
            yield from [line[: start.start()]] if start else []
            pending = [line[start.start() if start else 0 :].rstrip()]
        if "</counter-example>" in line or (pending[0].startswith("-- ") and _VERDICT.search(f" {line}")):
            yield " ".join(pending)
            pending = []
    yield from [" ".join(pending)] if pending else []
