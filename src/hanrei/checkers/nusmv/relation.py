"""Turns each step's sequence of statements into one simultaneous change of the cells."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hanrei.checkers.nusmv.cells import cells_of, slot_key
from hanrei.checkers.nusmv.constants import Place
from hanrei.checkers.nusmv.reading import Changes, Event, Substitution, is_held
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, ZERO, Const, Expr
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Label, Statement, Take
from hanrei.steps.system import Queue, Step, System


class Emission(NamedTuple):
    label: Label
    condition: Expr  # given that the step is enabled
    first_value: Expr


class TransitionRelation:
    """Cells that keep their first value between steps, as temporaries do, are left out."""

    def __init__(self, system: System, guesses: Mapping[Place, Sequence[int]] | None = None) -> None:
        self.system = system
        self.cells = cells_of(system, guesses or {})
        constants: dict[str, Expr] = {c.key: Const(c.initial) for c in self.cells if len(c.values) == 1}
        while True:
            self.cells = [cell for cell in self.cells if cell.key not in constants]
            self.reader = Substitution(system, constants)
            self.moves = [SymbolicStep(step, self.reader) for step in system.steps]
            first: dict[str, Expr] = {cell.key: Const(cell.initial) for cell in self.cells}
            changed = {key for m in self.moves for key, new in m.changes.items() if first.get(key) != new}
            fixed = {key: value for key, value in first.items() if key not in changed}
            if not fixed:
                break
            constants |= fixed
        for move in self.moves:
            move.changes = {key: value for key, value in move.changes.items() if key not in constants}


class SymbolicStep:
    """A step, with every expression over the cells before it."""

    def __init__(self, step: Step, reader: Substitution) -> None:
        self.step, self._reader = step, reader
        self.name = f"{step.owner or 'step'} {step.id}"
        self.enabled = e.named(f"{self.name} enabled", reader.read(step.guard))
        self.fails: Expr = FALSE
        self.emissions: list[Emission] = []
        changes = self._run(step.effect, {}, TRUE)
        if changes is None:
            self.fails = TRUE
        self.changes = {key: value for key, value in (changes or {}).items() if value != e.Var(key)}

    def _run(self, effect: Effect, before: Changes, path: Expr) -> Changes | None:
        """The changes after the statements, or None if they always fail."""
        changes: Changes | None = before
        for statement in effect:
            if changes is not None:
                changes = self._statement(statement, changes, path)
        return changes

    def _statement(self, statement: Statement, changes: Changes, path: Expr) -> Changes | None:
        read = self._reader.read
        match statement:
            case Assign(variable, value):
                return changes | {variable: self._named(variable, read(value, changes))}
            case Append(queue, values):
                event = tuple(self._named("value", read(value, changes)) for value in values)
                return changes | self._appended(self._reader.queues[queue], event, changes)
            case Take(queue):
                return changes | self._taken(self._reader.queues[queue], changes)
            case Emit(label, values) | Fail(label, values):
                is_here = e.all_of(path, e.negate(self.fails))
                self.emissions.append(Emission(label, is_here, read(values[0], changes) if values else ZERO))
                if isinstance(statement, Emit):
                    return changes
                self.fails = self._named("fails", e.any_of(self.fails, path))
                return None
            case If():
                return self._choice(statement, changes, path)

    def _choice(self, choice: If[Statement], before: Changes, path: Expr) -> Changes | None:
        outcomes = []
        for condition, body in (*choice.branches, (TRUE, choice.otherwise)):
            test = self._named("test", self._reader.read(condition, before))
            if (changes := self._run(body, before, e.all_of(path, test))) is not None:
                outcomes.append((test, changes))
            path = self._named("else", e.all_of(path, e.negate(test)))
        if not outcomes:
            return None
        merged = {}
        for key in dict.fromkeys(key for _, changes in outcomes for key in changes):
            value = self._reader.cell(key, outcomes[-1][1])
            for test, changes in reversed(outcomes[:-1]):
                value = e.either(test, self._reader.cell(key, changes), value)
            merged[key] = self._named(key, value)
        return merged

    def _appended(self, queue: Queue, new: Event, changes: Changes) -> Changes:
        result = {}
        follows_last: Expr = TRUE
        for place, event in enumerate(self._reader.events(queue, changes)):
            is_first_free = e.all_of(follows_last, e.negate(is_held(event)))
            for field, value in enumerate(new):
                key = slot_key(queue.name, place, field)
                result[key] = self._named(key, e.either(is_first_free, value, event[field]))
            follows_last = is_held(event)
        return result

    def _taken(self, queue: Queue, changes: Changes) -> Changes:
        result = {}
        events = [*self._reader.events(queue, changes), (ZERO,) * len(queue.fields)]
        moves_up: Expr = TRUE if queue.deferred == FALSE else FALSE
        for place, is_ready in enumerate(self._reader.ready(queue, changes)):
            moves_up = e.any_of(moves_up, is_ready)
            for field, value in enumerate(events[place]):
                key = slot_key(queue.name, place, field)
                result[key] = self._named(key, e.either(moves_up, events[place + 1][field], value))
        return result

    def _named(self, name: str, value: Expr) -> Expr:
        """A name keeps the text linear when later statements use the value many times."""
        return e.named(f"{self.name} {name}", value)
