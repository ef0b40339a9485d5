"""How large the values of an expression over cells are, which decides its type in SMV."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

from hanrei.checkers.nusmv.cells import LARGEST_INTEGER, LARGEST_RANGE, Cell
from hanrei.steps.expressions import Const, Expr, Named, Op, Var
from hanrei.steps.folding import ARITHMETIC
from hanrei.steps.intervals import INTEGERS, Interval, calculate, clamp, hull

T = TypeVar("T")
NEXT = "\0"  # before a cell's key: its value after the step


def width(values: Interval) -> int:
    """The bits of a signed word that holds the values and their negations."""
    return max(-values[0], values[1], 1).bit_length() + 1


def _through_names(function: Callable[[Expr], T]) -> Callable[[Expr], T]:
    """The function, applied once to the body of each Named."""
    of_named = cache(lambda named: apply(named.body))

    def apply(expression: Expr) -> T:
        return of_named(expression) if isinstance(expression, Named) else function(expression)

    return apply


class Sizes:
    def __init__(self, cells: Mapping[str, Cell]) -> None:
        self._cells = cells
        self.values = _through_names(self._values)
        self.leaves = _through_names(self._leaves)
        self._is_small = _through_names(self._is_small_itself)

    def cell(self, variable: Var) -> Cell:
        return self._cells[variable.name.removeprefix(NEXT)]

    def operand_values(self, expression: Expr) -> Interval:
        return clamp(self.values(expression), INTEGERS)

    def is_boolean(self, expression: Expr) -> bool:
        return all(
            self.cell(leaf).is_boolean
            if isinstance(leaf, Var)
            else leaf.value in (0, 1)
            if isinstance(leaf, Const)
            else isinstance(leaf, Op) and leaf.operator not in ARITHMETIC
            for leaf in self.leaves(expression)
        )

    def is_small_pair(self, left: Expr, right: Expr) -> bool:
        """Whether NuSMV can afford to combine each value of one with each value of the other."""
        (a, b), (c, d) = self.values(left), self.values(right)
        pairs = (b - a + 1) * (d - c + 1)
        return pairs <= 4 * LARGEST_RANGE**2 and self._is_small(left) and self._is_small(right)

    def _values(self, expression: Expr) -> Interval:
        match expression:
            case Const(value):
                return (value, value)
            case Var():
                return (self.cell(expression).low, self.cell(expression).high)
            case Op("?:", (_, then, otherwise)):
                return hull(self.values(then), self.values(otherwise))
            case Op(symbol, (left, right)) if symbol in ARITHMETIC:
                return calculate(symbol, self.operand_values(left), self.operand_values(right))
        return (0, 1)

    def _leaves(self, expression: Expr) -> frozenset[Expr]:
        """The expressions among which nested conditionals choose."""
        if isinstance(expression, Op) and expression.operator == "?:":
            return self.leaves(expression.operands[1]) | self.leaves(expression.operands[2])
        return frozenset([expression])

    def _is_small_itself(self, expression: Expr) -> bool:
        low, high = self.values(expression)
        if max(-low, high) > LARGEST_INTEGER:
            return False
        match expression:
            case Var():
                return not self.cell(expression).is_word
            case Op("?:", (_, then, otherwise)):
                return self._is_small(then) and self._is_small(otherwise)
            case Op(symbol, (left, right)) if symbol in ARITHMETIC:
                low, high = self.values(right)
                return self.is_small_pair(left, right) and (symbol not in "/%" or high - low < LARGEST_RANGE)
        return True
