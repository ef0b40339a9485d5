"""Abstract interpretation of expressions over intervals, with constant folding of what they decide."""

import operator
from collections import defaultdict
from itertools import islice
from typing import Any

from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, OPPOSITE, TRUE, Const, Expr, Head, Length, Named, Op, Var
from hanrei.steps.intervals import INTEGERS, Interval, calculate, clamp, hull, overlap, satisfying
from hanrei.steps.system import System

# A variable's name, or (queue, kind, field) for the events of that kind in that queue.
Place = str | tuple[str, int, int]
EVERY_KIND, COMPUTED_KIND = -(2**32), 0
# What is known at one point of a step beyond the table, by variable name, Head or Length. Never changed.
Facts = dict[Any, Interval]

MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
ARITHMETIC = frozenset("+-*/%")
# Larger shared expressions are evaluated once, not at each use, which keeps the work linear.
LARGEST_UNFOLDED = 48
MOST_JOINED = 6


class IntervalEvaluator:
    """`table` holds an interval for each place, valid between steps; `Facts` refine it within a step."""

    def __init__(self, system: System, table: dict[Place, Interval]) -> None:
        self.table = table
        self.variables = {variable.name: variable for variable in system.variables}
        self.queues = {queue.name: queue for queue in system.queues}
        self.read: set[Place | Named] = set()
        self.compared_with: defaultdict[Any, set[Interval]] = defaultdict(set)
        self.shared: dict[Named, tuple[Expr, Interval]] = {}  # the large ones, right at any point of any step
        self.outside: IntervalEvaluator = self  # evaluates the large ones
        self._sizes: dict[Named, int] = {}
        self._renamed: dict[tuple[Named, Expr], Expr] = {}

    def value(self, expression: Expr, facts: Facts) -> tuple[Expr, Interval]:
        """The expression simplified, and the values that it can take."""
        if isinstance(expression, Const):
            return expression, (expression.value, expression.value)
        if isinstance(expression, Var):
            values = self.known(expression.name, facts)
            if values[0] == values[1]:
                names = self.variables[expression.name].value_names
                return Const(values[0], names.get(values[0], "")), values
            return expression, values
        if isinstance(expression, Op):
            expression, values = self._operation(expression, facts)
        elif isinstance(expression, Named):
            expression, values = self._named(expression, facts)
        elif isinstance(expression, e.Field):
            values = INTEGERS
        else:
            values = self.known(expression, facts)
        if values[0] == values[1] and not isinstance(expression, Const):
            return Const(values[0]), values
        return expression, values

    def split(self, condition: Expr, facts: Facts) -> tuple[Expr, Facts | None, Facts | None]:
        """The condition simplified, and the facts where it holds and where it does not; None is never."""
        if isinstance(condition, Op) and condition.operator in OPPOSITE:
            folded, yes, no = self._comparison(condition, facts)
        elif isinstance(condition, Op) and condition.operator in ("&&", "||"):
            folded, yes, no = self._connective(condition, facts)
        elif isinstance(condition, Op) and condition.operator == "!":
            operand, no, yes = self.split(condition.operands[0], facts)
            folded = condition if operand is condition.operands[0] else e.negate(operand)
        elif isinstance(condition, Named) and self._size(condition) <= LARGEST_UNFOLDED:
            body, yes, no = self.split(condition.body, facts)
            folded = self._rename(condition, body)
        else:
            folded, values = self.value(condition, facts)
            yes = self._restrict(folded, values, satisfying("!=", values, (0, 0)), facts)
            no = self._restrict(folded, values, overlap(values, (0, 0)), facts)
        if yes is None:
            return FALSE, None, facts
        return (TRUE, facts, None) if no is None else (folded, yes, no)

    def known(self, subject: str | Head | Length, facts: Facts) -> Interval:
        if subject in facts:
            return facts[subject]
        if isinstance(subject, str):
            self.read.add(subject)
            return self.table[subject]
        if isinstance(subject, Length):
            is_used = self._look_up((subject.queue, EVERY_KIND, 0)) != (0, 0)
            return (0, self.queues[subject.queue].capacity if is_used else 0)
        low, high = facts.get(Head(subject.queue), (0, 0))
        of_kind = self._field(subject.queue, low, subject.field) if low == high != 0 else None
        return of_kind or self._look_up((subject.queue, EVERY_KIND, subject.field)) or (0, 0)

    def join(self, a: Facts | None, b: Facts | None) -> Facts | None:
        if a is None or b is None or a is b:
            return b if a is None else a
        return {key: hull(self.known(key, a), self.known(key, b)) for key in a | b}

    def _look_up(self, place: Place) -> Interval | None:
        self.read.add(place)
        return self.table.get(place)

    def _field(self, queue: str, kind: int, field: int) -> Interval | None:
        """None if no event of the kind is ever queued."""
        a, b = self._look_up((queue, kind, field)), self._look_up((queue, COMPUTED_KIND, field))
        return hull(a, b) if a and b else a or b

    def _operation(self, operation: Op, facts: Facts) -> tuple[Expr, Interval]:
        symbol = operation.operator
        if symbol == "?:":
            test, yes, no = self.split(operation.operands[0], facts)
            if yes is None or no is None:
                return self.value(operation.operands[2 if yes is None else 1], facts)
            then, a = self.value(operation.operands[1], yes)
            otherwise, b = self.value(operation.operands[2], no)
            return _with_operands(operation, (test, then, otherwise)), hull(a, b)
        if symbol not in ARITHMETIC and not symbol.startswith("fits"):
            folded, yes, no = self.split(operation, facts)
            return folded, (int(no is None), int(yes is not None))
        left, a = self.value(operation.operands[0], facts)
        right, b = self.value(operation.operands[1], facts)
        values = calculate(symbol[-1], a, b)
        if symbol in ARITHMETIC:
            return _with_operands(operation, (left, right)), clamp(values, INTEGERS)
        fitting = overlap(values, INTEGERS)
        if fitting is None or fitting == values:
            return (TRUE, (1, 1)) if fitting else (FALSE, (0, 0))
        return _with_operands(operation, (left, right)), (0, 1)

    def _comparison(self, comparison: Op, facts: Facts) -> tuple[Expr, Facts | None, Facts | None]:
        left, a = self.value(comparison.operands[0], facts)
        right, b = self.value(comparison.operands[1], facts)
        for operand, other in zip(comparison.operands, (b, a), strict=True):
            if isinstance(operand, Var):
                self.compared_with[operand.name].add(other)
        outcomes = []
        for symbol in (comparison.operator, OPPOSITE[comparison.operator]):
            outcome = self._restrict(left, a, satisfying(symbol, a, b), facts)
            if outcome is not None and b[0] != b[1]:
                outcome = self._restrict(right, b, satisfying(MIRRORED[symbol], b, a), outcome)
            outcomes.append(outcome)
        return _with_operands(comparison, (left, right)), outcomes[0], outcomes[1]

    def _connective(self, connective: Op, facts: Facts) -> tuple[Expr, Facts | None, Facts | None]:
        is_and = connective.operator == "&&"
        operands, exits = [], []
        going_on: Facts | None = facts
        for operand in connective.operands:
            if going_on is None:
                break
            folded, yes, no = self.split(operand, going_on)
            going_on, stopping = (yes, no) if is_and else (no, yes)
            operands.append(folded)
            if stopping is not None:
                exits.append(stopping)
        stopped = None
        for each in exits if len(exits) <= MOST_JOINED else [facts]:
            stopped = self.join(stopped, each)
        folded = _with_operands(connective, tuple(operands))
        return (folded, going_on, stopped) if is_and else (folded, stopped, going_on)

    def _restrict(self, expression: Expr, old: Interval, new: Interval | None, facts: Facts) -> Facts | None:
        """The facts, given that an expression with the old values has one of the new."""
        if new is None or new == old:
            return None if new is None else facts
        if isinstance(expression, Var):
            return {**facts, expression.name: new}
        if isinstance(expression, Head):
            is_one_kind = expression.field == 0 and new[0] == new[1] != 0
            if is_one_kind and self._field(expression.queue, new[0], 0) is None:
                return None
            return {**facts, expression: new}
        if isinstance(expression, Length) and not expression.ready_only:
            return {**facts, expression: new}
        match expression:
            case Op("+" | "-" as symbol, (Var(name) as variable, Const(value))):
                before = self.known(name, facts)
                shifted = calculate("-" if symbol == "+" else "+", new, (value, value))
                return self._restrict(variable, before, overlap(before, shifted), facts)
        return facts

    def _named(self, named: Named, facts: Facts) -> tuple[Expr, Interval]:
        if self._size(named) <= LARGEST_UNFOLDED:
            body, values = self.value(named.body, facts)
            return self._rename(named, body), values
        self.read.add(named)
        if named not in self.shared:
            body, values = self.outside.value(named.body, {})
            self.shared[named] = (self._rename(named, body), values)
        return self.shared[named]

    def _rename(self, named: Named, body: Expr) -> Expr:
        if body is named.body:
            return named
        return self._renamed.setdefault((named, body), e.named(named.name, body))

    def _size(self, named: Named) -> int:
        """Its parts when written out in full; counting stops past the limit."""
        if named not in self._sizes:
            pending = [named.body]
            for part in islice(pending, LARGEST_UNFOLDED):
                pending += (
                    part.operands if isinstance(part, Op) else [part.body] if isinstance(part, Named) else []
                )
            self._sizes[named] = len(pending)
        return self._sizes[named]


def _with_operands(operation: Op, operands: tuple[Expr, ...]) -> Expr:
    old = operation.operands
    is_same = len(operands) == len(old) and all(map(operator.is_, operands, old))
    return operation if is_same else e.apply(operation.operator, operands)
