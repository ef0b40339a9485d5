"""Rewrites expressions, at some point of a step, in terms of the cells as they were before the step."""

from collections.abc import Mapping

from hanrei.checkers.nusmv.cells import slot_key
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, ZERO, Const, Expr, Field, Head, Length, Named, Op, Var
from hanrei.steps.system import Queue, System

# The new values of the cells that a step has written so far.
Changes = dict[str, Expr]
Event = tuple[Expr, ...]


class Substitution:
    def __init__(self, system: System, constants: Mapping[str, Expr]) -> None:
        self.queues = {queue.name: queue for queue in system.queues}
        self._constants = constants
        self._sources: dict[Expr, frozenset[str]] = {}
        self._at_start: dict[Expr, Expr] = {}
        self._ready: dict[str, list[Expr]] = {}

    def cell(self, key: str, changes: Changes) -> Expr:
        return changes.get(key) or self._constants.get(key) or Var(key)

    def read(self, expression: Expr, changes: Changes | None = None) -> Expr:
        return self._read(expression, changes or {}, (), {})

    def events(self, queue: Queue, changes: Changes) -> list[Event]:
        fields = range(len(queue.fields))
        return [
            tuple(self.cell(slot_key(queue.name, place, field), changes) for field in fields)
            for place in range(queue.capacity)
        ]

    def ready(self, queue: Queue, changes: Changes) -> list[Expr]:
        """For each place, whether it holds an event that is not deferred."""
        is_untouched = self._sources_of(Head(queue.name)).isdisjoint(changes)
        if is_untouched and queue.name in self._ready:
            return self._ready[queue.name]
        ready = []
        for place, event in enumerate(self.events(queue, changes)):
            held, deferred = is_held(event), self._read(queue.deferred, changes, event, {})
            ready.append(e.named(f"{queue.name} {place} ready", e.all_of(held, e.negate(deferred))))
        if is_untouched:
            self._ready[queue.name] = ready
        return ready

    def _read(self, expression: Expr, changes: Changes, event: Event, done: dict[Expr, Expr]) -> Expr:
        match expression:
            case Const():
                return expression
            case Var(name):
                return self.cell(name, changes)
            case Field(field):
                return event[field]
            case Op(symbol, (Length() as length, Const(count))) if symbol in e.OPPOSITE and (
                count == 0 or not length.ready_only
            ):
                return self._length_test(symbol, length, count, changes)
            case Op(symbol, operands):
                return e.apply(symbol, tuple(self._read(part, changes, event, done) for part in operands))
        if not changes or self._sources_of(expression).isdisjoint(changes):
            changes, done = {}, self._at_start
        if expression not in done:
            done[expression] = self._shared(expression, changes, done)
        return done[expression]

    def _shared(self, expression: Named | Head | Length, changes: Changes, done: dict[Expr, Expr]) -> Expr:
        if isinstance(expression, Named):
            return e.named(expression.name, self._read(expression.body, changes, (), done))
        queue = self.queues[expression.queue]
        value: Expr = ZERO
        if isinstance(expression, Length):
            for is_counted in self._counted(expression, changes):
                value = is_counted if value is ZERO else e.binary("+", value, is_counted)
            return e.named(f"{queue.name} {'ready' if expression.ready_only else 'length'}", value)
        events = self.events(queue, changes)
        if events and queue.deferred == FALSE:
            return events[0][expression.field]
        for is_ready, event in reversed(list(zip(self.ready(queue, changes), events, strict=True))):
            value = e.either(is_ready, event[expression.field], value)
        return e.named(f"{queue.name} head {f'value {expression.field}' if expression.field else ''}", value)

    def _counted(self, length: Length, changes: Changes) -> list[Expr]:
        queue = self.queues[length.queue]
        if length.ready_only:
            return self.ready(queue, changes)
        return [is_held(event) for event in self.events(queue, changes)]

    def _length_test(self, symbol: str, length: Length, count: int, changes: Changes) -> Expr:
        counted = self._counted(length, changes)

        def exceeds(number: int) -> Expr:
            if not 0 <= number < len(counted):
                return TRUE if number < 0 else FALSE
            is_sparse = length.ready_only and self.queues[length.queue].deferred != FALSE
            return e.any_of(*counted) if is_sparse else counted[number]

        if symbol in ("!=", "<", "<="):
            return e.negate(self._length_test(e.OPPOSITE[symbol], length, count, changes))
        if symbol == "==":
            return e.all_of(exceeds(count - 1), e.negate(exceeds(count)))
        return exceeds(count if symbol == ">" else count - 1)

    def _sources_of(self, expression: Expr) -> frozenset[str]:
        """The cells that it may read."""
        if expression not in self._sources:
            keys = e.names_read([expression])
            for queue in [self.queues[name] for name in keys if name in self.queues]:
                keys |= e.names_read([queue.deferred])
                for place in range(queue.capacity):
                    keys.update(slot_key(queue.name, place, field) for field in range(len(queue.fields)))
            self._sources[expression] = frozenset(keys)
        return self._sources[expression]


def is_held(event: Event) -> Expr:
    return e.binary("!=", event[0], ZERO)
