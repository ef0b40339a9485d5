"""Reads what pan and driver.c print."""

import re
from typing import NamedTuple

from hanrei.checkers.interface import Job
from hanrei.checkers.process import out_of_memory

_SNAPSHOT = re.compile(r"Depth= *(\d+) States= *(\S+) .*Memory= *([\d.]+)")
_SUMMARY = re.compile(r"State-vector \d+ byte, depth reached \d+, errors: (\d+)")
_STORED = re.compile(r" *(\S+) states, stored")
_TRANSITIONS = re.compile(r" *(\S+) transitions \(= stored\+matched\)")
_EXHAUSTIVE = "Full statespace search for:"
_NO_ROOM = ("out of memory", "max search depth too small")  # the stack is as large as the memory limit


class Hit(NamedTuple):
    """A number that the program printed. Steps are given by their places in the system."""

    number: int
    steps: list[int] | None


class Cycle(NamedTuple):
    prefix: list[int]
    loop: list[int]


class Snapshot(NamedTuple):
    depth: int
    states: int
    megabytes: float


class GraphDropped(NamedTuple):
    lacks_disk: bool


class GraphWritten(NamedTuple):
    """How many edges edges.c wrote, and how many of pan's states and transitions it left out."""

    edges: int
    other_states: int
    other_transitions: int


Event = Hit | Cycle | Snapshot | GraphDropped


class Output:
    """pan ends with status 0 and "errors: 0" also when it gave up, so only a full account is trusted."""

    def __init__(self) -> None:
        self.graph: GraphWritten | None = None
        self.states = self.transitions = 0  # pan's own counts, which it rounds to eight digits
        self._is_exhaustive = self._has_summary = self._sought_cycles = self.lacks_room = False
        self.trouble: str | None = None

    def read(self, line: str) -> Event | None:
        word, _, rest = line.partition(" ")
        if word == "found":
            number, colon, steps = rest.partition(":")
            return Hit(int(number), _numbers(steps) if colon else None)
        if word == "cycle":
            return Cycle(*map(_numbers, rest.split("|")))
        if word == "dropped":
            return GraphDropped(lacks_disk=rest == "disk")
        if snapshot := _SNAPSHOT.match(line):
            self.states = int(float(snapshot[2]))
            return Snapshot(int(snapshot[1]), self.states, float(snapshot[3]))
        if word == "edges":
            self.graph = GraphWritten(*_numbers(rest))
        elif (summary := _SUMMARY.match(line)) and summary[1] == "0":
            self._has_summary = True
        elif stored := _STORED.match(line):
            self.states = int(float(stored[1]))
        elif taken := _TRANSITIONS.match(line):
            self.transitions = int(float(taken[1]))
        elif line == _EXHAUSTIVE:
            self._is_exhaustive = True
        elif line.split()[1:3] == ["cycles", "+"]:
            self._sought_cycles = True
        elif any(text in line for text in _NO_ROOM):
            self.lacks_room = True
        elif "error" in line or "Search not completed" in line:
            self.trouble = self.trouble or line.strip().removeprefix("pan: error: ")
        return None

    def shortfall(self, job: Job, failure: str | None, needs_cycles: bool) -> str | None:
        """Why the search was not complete, given how the process ended."""
        if self.lacks_room:
            return out_of_memory(job)
        if self.trouble:
            return f"SPIN stopped early: {self.trouble}"
        if failure:
            return failure
        if self._is_exhaustive and self._has_summary and (self._sought_cycles or not needs_cycles):
            return None
        return "SPIN did not report a complete search"


def _numbers(text: str) -> list[int]:
    return list(map(int, text.split()))
