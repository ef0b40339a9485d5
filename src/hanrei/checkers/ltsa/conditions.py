"""The boxes in which a guard or a property's condition holds.

A conjunction over many objects would need the product of their cases. So a costly operand becomes a flag:
a process that follows its truth, and is brought up to date before anything else happens.
"""

from __future__ import annotations

from collections.abc import Iterator

from hanrei.checkers.ltsa.boxes import UNTOUCHED, Box, Splitter
from hanrei.checkers.ltsa.names import words
from hanrei.steps.expressions import Expr, Named, Op, Var
from hanrei.steps.system import Variable

LARGEST_PRODUCT = 24


class FlagConditions:
    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter
        self.flags: dict[Expr, Variable] = {}
        self._anywhere: dict[tuple[Expr, bool], list[Box]] = {}

    def where(self, condition: Expr, truth: bool = True) -> list[Box]:
        """Boxes, which may overlap, that cover the states in which the condition has that truth."""
        if (condition, truth) not in self._anywhere:
            self._anywhere[condition, truth] = self._boxes(condition, truth)
        return self._anywhere[condition, truth]

    def within(self, boxes: list[Box], condition: Expr, truth: bool) -> list[Box]:
        """The parts of the boxes in which it has that truth."""
        others = self.where(condition, truth)
        if min(len(boxes), len(others)) > 1 and len(boxes) * len(others) > LARGEST_PRODUCT:
            others = self.where(Var(self._flag(condition)), truth)
        return self._splitter.joined(
            both for box in boxes for other in others for both in _overlap(box, other)
        )

    def _boxes(self, condition: Expr, truth: bool) -> list[Box]:
        match condition:
            case Named():
                return self.where(condition.body, truth)
            case Op("!", (operand,)):
                return self.where(operand, not truth)
            case Op("&&" | "||" as symbol, operands) if (symbol == "||") == truth:
                return self._splitter.joined(box for each in operands for box in self.where(each, truth))
            case Op("&&" | "||", operands):
                boxes: list[Box] = [{}]
                for each in operands:
                    boxes = boxes and self.within(boxes, each, truth)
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


def _overlap(box: Box, other: Box) -> Iterator[Box]:
    common = {cell: box[cell] & values for cell, values in other.items() if cell in box}
    if all(common.values()):
        yield box | other | common
