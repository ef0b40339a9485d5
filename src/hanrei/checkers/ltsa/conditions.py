"""The boxes in which a guard or a property's condition holds.

A conjunction over many objects would need the product of their cases. So a costly operand becomes a flag:
a process that follows its truth, and is brought up to date before anything else happens.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

from hanrei.checkers.ltsa.boxes import UNTOUCHED, Box, Splitter
from hanrei.checkers.ltsa.names import words
from hanrei.steps.expressions import Expr, Named, Op, Var
from hanrei.steps.system import Variable

LARGEST_PRODUCT = 24


class FlagConditions:
    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter
        self.flags: dict[Expr, Variable] = {}
        self.where = cache(self._where)

    def within(self, boxes: list[Box], condition: Expr, truth: bool) -> list[Box]:
        """The parts of the boxes in which the condition has that truth."""
        others = self.where(condition, truth)
        if min(len(boxes), len(others)) > 1 and len(boxes) * len(others) > LARGEST_PRODUCT:
            others = self.where(Var(self._flag(condition)), truth)
        return self._splitter.joined(_overlaps(boxes, others))

    def _where(self, condition: Expr, truth: bool) -> list[Box]:
        """Boxes, which may overlap, that cover the states in which the condition has that truth."""
        match condition:
            case Named():
                return self.where(condition.body, truth)
            case Op("!", (operand,)):
                return self.where(operand, not truth)
            case Op("&&" | "||" as symbol, operands) if (symbol == "||") == truth:
                return self._splitter.joined(box for part in operands for box in self.where(part, truth))
            case Op("&&" | "||", operands):
                boxes: list[Box] = [{}]
                for part in operands:
                    boxes = boxes and self.within(boxes, part, truth)
                return boxes
        return [box for box, holds in self._splitter.test(condition, {}, UNTOUCHED) if holds == truth]

    def _flag(self, condition: Expr) -> str:
        if condition not in self.flags:
            name = f"whether {words(condition)}"
            while name in self._splitter.domains or name in self._splitter.queues:
                name += "'"
            self._splitter.domains[name] = frozenset([0, 1])
            self.flags[condition] = Variable(name, "", 0, 1, 0, {0: "no", 1: "yes"})
        return self.flags[condition].name


def _overlaps(boxes: list[Box], others: list[Box]) -> Iterator[Box]:
    for box, other in product(boxes, others):
        common = {cell: box[cell] & values for cell, values in other.items() if cell in box}
        if all(common.values()):
            yield box | other | common
