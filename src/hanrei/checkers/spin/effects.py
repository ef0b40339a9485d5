"""Steps as options of a Promela loop."""

from collections.abc import Sequence
from typing import NamedTuple

from hanrei.checkers.printing import PRODUCT
from hanrei.checkers.spin.expressions import Expressions
from hanrei.checkers.spin.names import PromelaNames
from hanrei.checkers.spin.reports import Reports
from hanrei.steps import expressions as e
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Statement, Take, operands

# SPIN refuses a d_step of 2,048 statements, and overruns a buffer at 64 levels of `if`.
MOST_STATEMENTS, MOST_LEVELS = 1900, 50
INDENT = "   "

Branches = Sequence[tuple[str, list[str]]]


class GuardedCommand(NamedTuple):
    """A guard and statements that run without a break."""

    guard: str
    lines: list[str]
    keyword: str = "d_step"


def selection(branches: Branches, otherwise: Sequence[str] = ()) -> list[str]:
    """Promela's `if`. Only within a d_step does it take the first branch that is open."""
    lines = ["if"]
    for test, body in (*branches, ("else", list(otherwise))):
        if len(body) > 1:
            lines += [f":: {test} ->", *(INDENT + line for line in body)]
        else:
            lines.append(f":: {test} -> {body[0]}" if body else f":: {test};")
    return [*lines, "fi;"]


def _nested_selection(branches: Branches, otherwise: Sequence[str] = ()) -> list[str]:
    """An `if` that takes its first open branch outside a d_step too. Unindented, its size stays linear."""
    lines = []
    for test, body in branches:
        lines += [*selection([(test, body)])[:-2], ":: else ->"]
    return [*lines, *(INDENT + line for line in otherwise or ["skip;"]), *["fi;"] * len(branches)]


class Effects:
    """Keeps each queue's `first` and `ready` true: a write makes them stale until the queue is scanned."""

    def __init__(self, names: PromelaNames, expressions: Expressions, reports: Reports) -> None:
        self._names, self._text, self._reports = names, expressions.text, reports
        self._upsets: dict[str, list[str]] = {}  # a variable or queue, and the queues that it makes stale
        for name, queue in names.queues.items():
            if queue.defers:
                for written in e.names_read([queue.queue.deferred]) | {name}:
                    self._upsets.setdefault(written, []).append(name)
        self._size, self._levels, self._exit, self._selection = 0, 0, "", selection

    def option(self, guard: str, before: Sequence[str], effect: Effect) -> GuardedCommand:
        """An effect that is too much for a d_step becomes an atomic sequence, which is slower."""
        self._selection = selection
        lines = self._whole(effect, before)
        if self._size <= MOST_STATEMENTS and self._levels <= MOST_LEVELS:
            return GuardedCommand(guard, lines)
        self._selection = _nested_selection
        return GuardedCommand(guard, self._whole(effect, before), "atomic")

    def _whole(self, effect: Effect, before: Sequence[str]) -> list[str]:
        self._size, self._levels, self._exit = 6 * len(before), 0, ""
        lines = [*before, *self._block(effect, {}, 0, is_last=True)]
        return [*lines, f"{self._exit}: skip;"] if self._exit else lines

    def _block(self, effect: Effect, stale_before: dict[str, None], level: int, is_last: bool) -> list[str]:
        """The statements as Promela. It scans again each queue that it has made stale."""
        self._levels = max(self._levels, level)
        stale, lines = dict(stale_before), []
        for place, statement in enumerate(effect, 1):
            self._size += 1
            if stale:
                needed = _queues_needed(statement)
                lines += self._scan([queue for queue in stale if queue in needed], stale)
            if isinstance(statement, If):
                ends_step = is_last and place == len(effect) and stale.keys() <= stale_before.keys()
                lines += self._if(statement, stale, level + 1, ends_step)
            elif isinstance(statement, Fail):
                return [*lines, *self._reports_of(statement), "running = false;", *self._leave(is_last)]
            else:
                lines += self._simple(statement, stale)
        return lines + self._scan([queue for queue in stale if queue not in stale_before], stale)

    def _if(self, statement: If[Statement], stale: dict[str, None], level: int, is_last: bool) -> list[str]:
        *bodies, otherwise = (self._block(body, stale, level, is_last) for body in statement.bodies)
        while bodies and not otherwise and not bodies[-1]:
            bodies.pop()
        if not bodies:
            return otherwise
        self._size += len(bodies) + 2
        tests = (self._text(test) for test, _ in statement.branches)
        return self._selection(list(zip(tests, bodies, strict=False)), otherwise)

    def _simple(self, statement: Assign | Append | Take | Emit, stale: dict[str, None]) -> list[str]:
        if isinstance(statement, Emit):
            return self._reports_of(statement)
        written = statement.variable if isinstance(statement, Assign) else statement.queue
        stale.update(dict.fromkeys(self._upsets.get(written, ())))
        if isinstance(statement, Assign):
            value = self._text(statement.value, beside=e.Var(written))
            return [f"{self._names.of_variable[written]} = {value};"]
        queue = self._names.queues[written]
        if isinstance(statement, Take):
            self._size += 2 * len(queue.arrays) + 12
            return [f"{queue.take}();"]
        self._size += len(statement.values)
        # The kind is written last, since the other values may read the kind of the queue's head.
        lines = [
            f"{queue.arrays[field]}[{queue.length}] = {self._text(value, beside=e.Head(written, field))};"
            for field, value in enumerate(statement.values)
        ]
        return [*lines[1:], lines[0], f"{queue.length}++;"]

    def _reports_of(self, statement: Emit | Fail) -> list[str]:
        queries = self._reports.watching.get(statement.label, ())
        self._size += 2 * len(queries)
        return [
            self._reports.statement(query, self._text(statement.values[0], PRODUCT) if query.variants else "")
            for query in queries
        ]

    def _leave(self, is_last: bool) -> list[str]:
        if is_last:
            return []
        self._size += 1
        self._exit = self._exit or self._names.identifiers.fresh("failed")
        return [f"goto {self._exit};"]

    def _scan(self, queues: list[str], stale: dict[str, None]) -> list[str]:
        self._size += 18 * len(queues)
        for queue in queues:
            del stale[queue]
        return [f"{self._names.queues[queue].scan}();" for queue in queues]


def _queues_needed(statement: Statement) -> set[str]:
    """The queues whose `first` or `ready` the statement reads."""
    if isinstance(statement, Take):
        return {statement.queue}
    return {
        part.queue
        for part in e.parts(operands(statement))
        if isinstance(part, e.Head) or (isinstance(part, e.Length) and part.ready_only)
    }
