"""A system's reachable states and the steps between them, as numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hanrei.checkers.graph.digraph import Digraph, Mask
from hanrei.steps.exploration import NOWHERE, Exploration
from hanrei.steps.expressions import Expr
from hanrei.steps.interpreter import State

NO_STEP = -1


class StateGraph:
    """One edge, in any order, for each step enabled in each state: its source, step id and target.

    States are numbered from 0, which is the first. A step that fails has the target -1. So has the one
    edge, with the step -1, of a state that was not explored. Without `states`, those that a query needs
    are rebuilt by the interpreter.
    """

    def __init__(
        self, source: ArrayLike, step: ArrayLike, target: ArrayLike, states: Sequence[State] | None = None
    ) -> None:
        self.source, self.step, self.target = (np.asarray(part, np.int32) for part in (source, step, target))
        self.size = int(max(self.source.max(initial=0), self.target.max(initial=0))) + 1
        self.states = states
        # Where the search has noted them: the stable states that satisfy each condition.
        self.truths: dict[Expr, Mask] = {}
        self.fails = self.target == NOWHERE
        self.moves = Digraph(self.size, self.source, self.step, self.target)
        if self.fails.any():
            self.moves = self.moves.only(self.moves.target != NOWHERE)

    @classmethod
    def explored(cls, exploration: Exploration) -> "StateGraph":
        """As far as the exploration has come."""
        frontier = np.arange(exploration.expanded, len(exploration.states), dtype=np.int32)
        return cls(
            np.concatenate([exploration.source, frontier]),
            np.concatenate([exploration.step, np.full_like(frontier, NO_STEP)]),
            np.concatenate([exploration.target, np.full_like(frontier, NOWHERE)]),
            exploration.states,
        )
