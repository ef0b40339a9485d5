"""Fair CTL, by labelling the stable states.

Where no step fails, a fair run starts in every state, so fairness matters to EG alone.
"""

import numpy as np

from hanrei.checkers.graph.digraph import Digraph, Mask, Tree, mask
from hanrei.checkers.graph.fairness import FairLoops
from hanrei.checkers.graph.space import CannotDecide, Space, trace_of
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Formula
from hanrei.steps.system import Trace
from hanrei.steps.temporal import existential, one_run_shows

Lasso = tuple[list[int], list[int]]  # the steps before a loop, and in it


def find_ctl_failure(space: Space, formula: Formula | Expr) -> Trace | None:
    if space.graph.fails.any():
        raise CannotDecide(
            "a run ends in an overflow or a range error, which CTL cannot look past; mend that first"
        )
    labelling, formula = _Labelling(space), existential(formula)
    tree = Tree(labelling.between, 0)
    first = tree.nearest(space.stable & ~labelling.truth(formula))
    if first is None:
        return None
    prefix, loop = labelling.show(first, formula, False)
    return trace_of(tree.steps_to(first) + prefix, loop)


class _Labelling:
    def __init__(self, space: Space) -> None:
        self._space, self._moves = space, space.endless
        self._truths: dict[Formula | Expr, Mask] = {}
        self.between = self._moves.leaving(~space.stable)  # the moves that lead on to the next stable state

    def truth(self, formula: Formula | Expr) -> Mask:
        if formula not in self._truths:
            self._truths[formula] = self._label(formula) & self._space.stable
            self._space.check_time()
        return self._truths[formula]

    def _label(self, formula: Formula | Expr) -> Mask:
        if not isinstance(formula, Formula):
            return self._space.truth(formula)
        truths, moves = [self.truth(operand) for operand in formula.operands], self._moves
        match formula.operator:
            case "!":
                return ~truths[0]
            case "&&":
                return np.asarray(np.logical_and.reduce(truths))
            case "||":
                return np.asarray(np.logical_or.reduce(truths))
            case "EX":
                return mask(moves.size, moves.source[self.between.reaching(truths[0])[moves.target]])
            case "EU":
                return self._through(truths[0]).reaching(truths[1])
        inside = self._through(truths[0])
        return inside.reaching(self._loops(inside).nodes)

    def _through(self, states: Mask) -> Digraph:
        return self._moves.leaving(states | ~self._space.stable)

    def _loops(self, graph: Digraph) -> FairLoops:
        return FairLoops(self._space, graph, self._space.stable, self._space.system.fairness)

    def show(self, node: int, formula: Formula | Expr, value: bool) -> Lasso:
        """A run from the node that shows why the formula has this value there, as far as one run can."""
        if not isinstance(formula, Formula):
            return [], []
        if formula.operator == "!":
            return self.show(node, formula.operands[0], not value)
        if formula.operator in ("&&", "||"):
            return self._show_connective(node, formula, value)
        if not value:
            return [], []
        first, last = formula.operands[0], formula.operands[-1]
        if formula.operator == "EG":
            lasso = self._loops(self._through(self.truth(first))).lasso(node)
            assert lasso is not None
            return lasso
        steps = []
        if formula.operator == "EX":
            arrives = self.between.reaching(self.truth(last))
            edge = np.argmax((self._moves.source == node) & arrives[self._moves.target])
            steps, node = [int(self._moves.step[edge])], int(self._moves.target[edge])
        tree = Tree(self.between if steps else self._through(self.truth(first)), node)
        goal = tree.nearest(self.truth(last))
        assert goal is not None
        prefix, loop = self.show(goal, last, True)
        return steps + tree.steps_to(goal) + prefix, loop

    def _show_connective(self, node: int, formula: Formula, value: bool) -> Lasso:
        causes = [operand for operand in formula.operands if self.truth(operand)[node] == value]
        causes.sort(key=lambda cause: not one_run_shows(cause, value))
        one_is_enough = value == (formula.operator == "||")
        for cause in causes:
            lasso = self.show(node, cause, value)
            if any(lasso) or (one_is_enough and one_run_shows(cause, value)):
                return lasso
        return [], []
