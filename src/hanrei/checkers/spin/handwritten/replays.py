"""Reads the replay of a trail, as `spin -t -p -g -l -s -r` or `pan -r` prints it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from hanrei.checkers.handwritten import Evidence, Exchange
from hanrei.tables.table import Table

STEP = re.compile(
    r"(\d+):\s+proc\s+(\d+|-) \((.*?)(?::\d+)?\)\s+(\S.*?:\d+) (?:\(state +(\d+)\)\s*(.*)|(.*))$"
)
_END = re.compile(r"\s*(\d+):\s+proc\s+(\d+) terminates")
_NOWHERE = re.compile(r" *\d+:\s+proc\s+(\d+) \((.*?)(?::\d+)?\)\s*$")  # after a d_step that cannot start
_MESSAGE = re.compile(r"(Send|Sent|Recv) (.*?)\t(?:->|<-) queue (\d+) \((.*)\)")
_QUEUE = re.compile(r"queue (\d+) \((.*)\): ?(.*)")
_LOCAL = re.compile(r"(.*)\((\d+)\):(.*)")
_MISFIT = re.compile(
    r"lost trail|^ *\d+: (?:no process \d|stop error|error: invalid st|proc \S+ no matching)"
)
_STATEMENTS_SHOWN = 4


def actor_name(proctype: str, pid: str) -> str:
    return f"{proctype.strip(':')}[{pid}]"


def proctype_of(actor: str) -> str:
    return actor.partition("[")[0]


def as_spin_prints(lines: Sequence[str], claims: Collection[str]) -> Iterator[str]:
    """What `pan -r` prints, which counts the claim as a process, and has no values that can be read."""
    steps = list(map(STEP.search, lines))
    has_claim = any(step and step[3] in claims for step in steps)
    yield from ["starting claim", "Never claim moves"] if has_claim else []
    for line, step in zip(lines, steps, strict=True):
        if step:
            pid = "-" if step[3] in claims else int(step[2]) - has_claim
            is_valid = "" if "[" in (step[6] or "") or "invalid end" in line else " <valid end state>"
            yield f"{line[: step.start(2)]}{pid}{line[step.end(2) :]}{is_valid}"
        elif not line.startswith("\t"):
            yield line


def _column(printed: str) -> str:
    local = _LOCAL.fullmatch(printed)
    return f"{actor_name(local[1], local[2])}:{local[3]}" if local else printed


class Position(NamedTuple):
    place: str
    state: int
    is_valid_end: bool


@dataclass
class _Row:
    statements: list[tuple[str, str, str]] = field(default_factory=list)  # actor, text and place
    values: dict[str, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        first, _, place = self.statements[0] if self.statements else ("", "", "")
        texts = [text if actor == first else f"{actor} {text}" for actor, text, _ in self.statements]
        if len(texts) > _STATEMENTS_SHOWN:
            texts[_STATEMENTS_SHOWN - 2 : -1] = ["..."]
        return "; ".join(texts) + (f"  ({place})" if place else "")


class TrailReplay:
    """A row is what a claim sees as one step: a statement, a rendezvous, or an atomic sequence."""

    def __init__(self, lines: Iterable[str], hidden: Collection[str] = ()) -> None:
        self.rows = [_Row()]
        self.moves: list[tuple[int, int, str]] = []  # each one's depth, row and actor
        self.births: list[tuple[int, str]] = []  # the row in which a process is started
        self._unborn: list[str] = []  # SPIN announces a process before the step that starts it
        self.positions: dict[str, Position] = {}  # at the end
        self.claim = self.error = ""
        self.failed_assertion: tuple[str, str, str] | None = None  # a process's, not a claim's
        self._assertion = ""  # SPIN says that an assertion fails before it prints the step
        self.has_claim = self.is_of_trail = False
        self.is_broken = False  # a step before the last could not be taken
        self.ends_blocked = False  # the last step could not be taken, and is left out
        self.loop_start: int | None = None
        self._hidden, self._exchanges = hidden, list[Exchange]()
        self._queued: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._queue_names: dict[str, str] = {}
        self._actors: dict[str, str] = {}
        self._depth, self._claim_moves, self.is_over, self._is_shaking_hands = -2, False, False, False
        self._printed: dict[str, str] = {}
        for line in lines:
            if line.startswith("\t\t"):
                self._value(line[2:])
            else:
                self._line(line)

    @property
    def depth(self) -> int:
        return self.moves[-1][0] if self.moves else 0

    def evidence(self, first: dict[str, str]) -> Evidence:
        table = Table(loop_start=self.loop_start)
        table.add_row("start", first | self.rows[0].values)
        for row in self.rows[1:]:
            table.add_row(row.label, row.values)
        actors = {row: actor for _, row, actor in reversed(self.moves)}
        return Evidence(table, [actors.get(row, "") for row in range(len(table))], self._exchanges)

    def _line(self, line: str) -> None:
        if step := STEP.search(line):
            self._step(step)
        elif (end := _END.match(line)) and end[2] in self._actors:
            actor = self._actors[end[2]]
            self._enter(int(end[1]), actor).statements.append((actor, "ends", ""))
        elif started := re.match(r"\s*Starting (\S+) with pid (\d+)", line):
            pid = str(int(started[2]) - self.has_claim)  # here alone, the claim is counted
            self._actors[pid] = actor_name(started[1], pid)
            self._unborn.append(self._actors[pid])
        elif "START OF CYCLE" in line:
            self.loop_start, self._depth = len(self.rows) - 1, -2
        elif line.startswith("starting claim"):
            self.has_claim = True
        elif line.startswith("Never claim moves"):
            self._claim_moves = True
        elif line.startswith(("spin: trail ends", "#processes")):
            self.is_over, self.is_of_trail = True, self.is_of_trail or "trail" in line
        elif line.startswith("spin: text of failed assertion: "):
            self._assertion = line.partition("assertion: ")[2]
        elif line.startswith("spin: ") and ", Error: " in line:
            self.error = line.partition(", Error: ")[2]
        elif "transition failed" in line:
            self._take_back()
        elif self.is_over and (lost := _NOWHERE.match(line)):
            self.positions[actor_name(lost[2], lost[1])] = Position("a d_step", 0, is_valid_end=False)
            self.ends_blocked = True
        elif _MISFIT.search(line):
            self.is_broken = True

    def _take_back(self) -> None:
        """Breadth-first search ends a deadlock's trail with the last step that it tried in vain."""
        if self.error and self.rows[-1].statements:  # the step is the error, such as a guard's bad index
            return
        self.is_broken |= self.has_claim or not self.rows[-1].statements
        self.ends_blocked = True
        if not self.is_broken:
            del self.rows[-1], self.moves[-1]

    def _step(self, step: re.Match[str]) -> None:
        depth, pid, proctype, place, state, text, event = step.groups()
        if pid == "-":
            self.claim, self._assertion = proctype, ""
            self._claim_moves |= not self.is_over
            return
        actor = self._actors[pid] = actor_name(proctype, pid)
        if self.is_over:
            self.positions[actor] = Position(place, int(state or 0), "<valid end" in (text or ""))
        elif state:
            text = re.sub(r"\s*<merge .*>$", "", text.strip())[1:-1].strip()
            text = "break" if text.startswith("goto :b") else text
            is_jump = text == ".(goto)"
            row = self._enter(int(depth), actor)
            if not (is_jump and row.statements):
                row.statements.append((actor, "goes on" if is_jump else bare(text), place))
            if self._assertion and text == self._assertion:
                self.failed_assertion = self.failed_assertion or row.statements[-1]
        elif message := _MESSAGE.match(event):
            self._enter(int(depth), actor)
            self._message(actor, *message.groups())

    def _enter(self, depth: int, actor: str) -> _Row:
        self.is_broken |= self.ends_blocked
        if depth != self._depth:
            # The claim's own steps leave gaps in the numbers. Breadth-first search does not record them.
            goes_on = depth == self._depth + 1 and (self._claim_moves or self._is_shaking_hands)
            self.rows += [] if goes_on and len(self.rows) > 1 else [_Row()]
            self._depth, self._is_shaking_hands = depth, False
            self.moves.append((depth, len(self.rows) - 1, actor))
        while self._unborn:
            self.births.append((len(self.rows) - 1, self._unborn.pop()))
        return self.rows[-1]

    def _message(self, actor: str, verb: str, values: str, queue: str, name: str) -> None:
        row, queued = len(self.rows) - 1, self._queued[queue]
        if verb != "Recv":
            channel = self._queue_names.get(queue, name)
            queued.append((values, len(self._exchanges)))
            self._exchanges.append(Exchange(f"{channel}!{values}", actor, channel, row, None))
            self._is_shaking_hands = verb == "Sent"
        elif queued:
            _, number = queued.pop(next((n for n, each in enumerate(queued) if each[0] == values), 0))
            self._exchanges[number] = replace(self._exchanges[number], receiver=actor, received=row)

    def _value(self, line: str) -> None:
        printed, equals, value = line.partition(" = ")
        if not equals and (queue := _QUEUE.fullmatch(line)):
            printed, value = queue[2], queue[3].strip()
            first_name = self._queue_names.setdefault(queue[1], _column(printed))
            if first_name != _column(printed) and ":" in printed:  # a local name may be just a parameter
                return
        elif not equals:
            return
        if self._printed.get(printed) != value and printed not in self._hidden:
            self._row_for(name := _column(printed)).values[name] = self._printed[printed] = value

    def _row_for(self, name: str) -> _Row:
        """A process that never moves has its values printed only at the end."""
        owner = name.partition(":")[0]
        if self.is_over and all(owner != actor for _, _, actor in self.moves):
            return self.rows[next((row for row, actor in self.births if actor == owner), -1)]
        return self.rows[-1]


def bare(statement: str) -> str:
    """Without the brackets that SPIN puts round a whole condition."""
    while statement.startswith("(") and statement.endswith(")"):
        depths = accumulate((mark == "(") - (mark == ")") for mark in statement[:-1])
        if 0 in depths:
            return statement
        statement = statement[1:-1]
    return statement
