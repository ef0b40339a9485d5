"""Splits expressions into cases that each process can recognise by itself.

A shared action is possible when every process that has it offers it. So FSP can state a condition only
as a box: a set of values for each variable and each place in a queue.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from hanrei.checkers.ltsa.guesses import Cell, FspTooLarge, QueueSlot
from hanrei.steps.expressions import BINARY, FALSE, Const, Expr, Field, Head, Length, Named, Op, Var
from hanrei.steps.system import System

MOST_CASES = 4000
MOST_SPLITS = 1_000_000

Box = dict[Cell, frozenset[Any]]  # never changed; a cell that is left out may have any value
Event = tuple[int, ...]
K = TypeVar("K", bound=Hashable)


class Lookup(NamedTuple):
    """A number that depends on one cell's value before the step."""

    cell: Cell
    results: frozenset[tuple[Any, int]]


Value = int | Lookup


class QueueChange(NamedTuple):
    """What a step has done to a queue."""

    taken: frozenset[int] = frozenset()
    added: tuple[Event, ...] = ()


class Store(NamedTuple):
    """What a step has written so far."""

    variables: frozenset[tuple[str, Value]] = frozenset()
    queues: frozenset[tuple[str, QueueChange]] = frozenset()

    def change(self, queue: str) -> QueueChange:
        return dict(self.queues).get(queue, QueueChange())


UNTOUCHED = Store()
Entry = QueueSlot | Event  # an event that was in a queue before the step, or one that the step has added


class Splitter:
    def __init__(
        self, system: System, domains: dict[Cell, frozenset[Any]], is_late: Callable[[], bool]
    ) -> None:
        self._is_late = is_late
        self.domains, self.queues = domains, {queue.name: queue for queue in system.queues}
        self._splits = 0

    def test(self, condition: Expr, box: Box, store: Store, entry: Entry = ()) -> list[tuple[Box, int]]:
        outcomes = self.evaluate(condition, box, store, entry)
        return self.merged(each for part, value in outcomes for each in self.pin(part, value, bool))

    def evaluate(
        self, expression: Expr, box: Box, store: Store, entry: Entry = ()
    ) -> list[tuple[Box, Value]]:
        match expression:
            case Const(number):
                return [(box, int(number))]
            case Var(name):
                written = dict(store.variables)
                return [(box, written[name] if name in written else self._table(box, name, int))]
            case Named():
                return self.evaluate(expression.body, box, store, entry)
            case Field(field):
                return [(box, self._field(box, entry, field))]
            case Head(queue, field):
                heads = self.head(queue, box, store)
                return [(part, self._field(part, head, field) if head else 0) for part, head in heads]
            case Length():
                return self._length(expression, box, store)
        return self._operation(expression, box, store, entry)

    def pin(self, box: Box, value: Value, key: Callable[[int], int] = int) -> list[tuple[Box, int]]:
        """Splits the box so that `key(value)` is constant in each part, and pairs each part with that."""
        self._splits += 1
        if self._is_late():
            raise TimeoutError
        if self._splits > MOST_SPLITS:
            raise FspTooLarge("the steps have too many cases for FSP")
        if not isinstance(value, Lookup):
            return [(box, key(value))]
        groups = defaultdict(set)
        for before, result in self.results(box, value):
            groups[key(result)].add(before)
        if len(groups) == 1:
            return [(box, next(iter(groups)))]
        return [({**box, value.cell: frozenset(groups[each])}, each) for each in sorted(groups)]

    def results(self, box: Box, table: Lookup) -> list[tuple[Any, int]]:
        allowed = box.get(table.cell, self.domains[table.cell])
        return [pair for pair in table.results if pair[0] in allowed]

    def head(self, queue: str, box: Box, store: Store) -> list[tuple[Box, Entry | None]]:
        """The first event that is not deferred."""
        found: list[tuple[Box, Entry | None]] = []
        boxes = [box]
        for entry in self._entries(queue, store):
            outcomes = [each for part in boxes for each in self._is_ready(queue, entry, part, store)]
            found += [(part, entry) for part, is_ready in outcomes if is_ready]
            boxes = self.joined(part for part, is_ready in outcomes if not is_ready)
        return found + [(part, None) for part in boxes]

    def size(self, queue: str, box: Box, store: Store) -> Value:
        taken, added = store.change(queue)
        return self._table(box, QueueSlot(queue), lambda length: length - len(taken) + len(added))

    def merged(self, cases: Iterable[tuple[Box, K]]) -> list[tuple[Box, K]]:
        """Joins the boxes that have the same outcome and differ in one cell."""
        kept = list(cases)
        if len(kept) > MOST_CASES:
            raise FspTooLarge(f"a step or a condition has too many cases for FSP (over {MOST_CASES:,})")
        if len({outcome for _, outcome in kept}) == len(kept):
            return kept
        cells = dict.fromkeys(cell for box, _ in kept for cell in box)
        for cell in reversed(cells):
            whole = self.domains[cell]
            groups: dict[Hashable, tuple[Box, K, set[Any]]] = {}
            for box, outcome in kept:
                rest = {other: allowed for other, allowed in box.items() if other != cell}
                _, _, values = groups.setdefault((frozenset(rest.items()), outcome), (rest, outcome, set()))
                values.update(box.get(cell, whole))
            kept = [
                (rest if values == whole else {**rest, cell: frozenset(values)}, outcome)
                for rest, outcome, values in groups.values()
            ]
        return kept

    def joined(self, boxes: Iterable[Box]) -> list[Box]:
        return [box for box, _ in self.merged((box, None) for box in boxes)]

    def _table(self, box: Box, cell: Cell, result: Callable[[Any], int]) -> Value:
        return _simplest(cell, [(each, result(each)) for each in box.get(cell, self.domains[cell])])

    def _field(self, box: Box, entry: Entry, field: int) -> Value:
        if isinstance(entry, QueueSlot):
            return self._table(box, entry, lambda event: event[field])
        return entry[field]

    def _entries(self, queue: str, store: Store) -> list[Entry]:
        taken, added = store.change(queue)
        positions = range(max(self.domains[QueueSlot(queue)]))
        return [*(QueueSlot(queue, position) for position in positions if position not in taken), *added]

    def _is_ready(self, queue: str, entry: Entry, box: Box, store: Store) -> list[tuple[Box, int]]:
        outcomes, presence = [], [(box, 1)]
        if isinstance(entry, QueueSlot):
            presence = self.pin(box, self._table(box, QueueSlot(queue), entry.position.__lt__))
        for part, is_present in presence:
            tests = self.test(self.queues[queue].deferred, part, store, entry) if is_present else [(part, 1)]
            outcomes += [(each, int(not is_passed_over)) for each, is_passed_over in tests]
        return outcomes

    def _length(self, length: Length, box: Box, store: Store) -> list[tuple[Box, Value]]:
        queue = length.queue
        if not length.ready_only or self.queues[queue].deferred == FALSE:
            return [(box, self.size(queue, box, store))]
        counts = [(box, 0)]
        for entry in self._entries(queue, store):
            counts = self.merged(
                (each, count + is_ready)
                for part, count in counts
                for each, is_ready in self._is_ready(queue, entry, part, store)
            )
        return [*counts]

    def _operation(self, operation: Op, box: Box, store: Store, entry: Entry) -> list[tuple[Box, Value]]:
        symbol, (first, *others) = operation.operator, operation.operands
        if symbol in BINARY:
            return self.merged(
                each
                for part, left in self.evaluate(first, box, store, entry)
                for smaller, right in self.evaluate(others[0], part, store, entry)
                for each in self._combine(symbol, smaller, left, right)
            )
        outcomes = self.test(first, box, store, entry)
        if symbol == "!":
            return [(part, int(not holds)) for part, holds in outcomes]
        if symbol == "?:":
            chosen = (self.evaluate(others[not holds], part, store, entry) for part, holds in outcomes)
            return list(chain.from_iterable(chosen))
        for operand in others:
            tests = (
                self.test(operand, part, store, entry) if holds == (symbol == "&&") else [(part, holds)]
                for part, holds in outcomes
            )
            outcomes = self.merged(chain.from_iterable(tests))
        return [(part, int(holds)) for part, holds in outcomes]

    def _combine(self, symbol: str, box: Box, left: Value, right: Value) -> list[tuple[Box, Value]]:
        def apply(a: int, b: int) -> int:
            # Overlapping boxes also try a division that an earlier operand rules out.
            return int(BINARY[symbol](a, b)) if b or symbol not in "/%" else 0

        if not isinstance(left, Lookup):
            if not isinstance(right, Lookup):
                return [(box, apply(left, right))]
            return [(box, _simplest(right.cell, [(v, apply(left, b)) for v, b in self.results(box, right)]))]
        if not isinstance(right, Lookup):
            return [(box, _simplest(left.cell, [(v, apply(a, right)) for v, a in self.results(box, left)]))]
        if left.cell == right.cell:
            seconds = dict(right.results)
            results = [(v, apply(a, seconds[v])) for v, a in self.results(box, left)]
            return [(box, _simplest(left.cell, results))]
        if len(left.results) <= len(right.results):
            return [case for part, a in self.pin(box, left) for case in self._combine(symbol, part, a, right)]
        return [case for part, b in self.pin(box, right) for case in self._combine(symbol, part, left, b)]


def _simplest(cell: Cell, results: list[tuple[Any, int]]) -> Value:
    is_constant = len({result for _, result in results}) == 1
    return int(results[0][1]) if is_constant else Lookup(cell, frozenset(results))
