"""A state graph together with its system: what is true in each state."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from hanrei.checkers.graph.digraph import Digraph, Mask, mask
from hanrei.checkers.graph.state_graph import NO_STEP, StateGraph
from hanrei.checkers.interface import Job
from hanrei.errors import InternalError
from hanrei.steps.expressions import Const, Expr
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.system import System, Trace

BYTES_PER_EDGE = 90  # at the peak of an analysis, with scipy's copies
BYTES_PER_STATE = 200  # besides its values


class CannotDecide(Exception):
    """Says why, and what to try."""


class Space:
    def __init__(self, graph: StateGraph, system: System, job: Job) -> None:
        self.graph, self.system, self.size, self._job = graph, system, graph.size, job
        self.interpreter = Interpreter(system)
        self._known = {0: self.interpreter.initial}
        self.check_time()
        self.check_room(len(graph.step) // 3)  # the graph itself exists already
        self.stable = ~self.enabling(self.steps_of_kind("continuation"))

    def check_time(self) -> None:
        if self._job.seconds_left <= 0:
            raise CannotDecide(f"the time limit was reached while analysing {self.size:,} states; raise it")

    def check_room(self, edges: int = 0, states: int = 0) -> None:
        """For a graph with so many edges, or for so many states rebuilt by the interpreter."""
        per_state = BYTES_PER_STATE + 8 * len(self.interpreter.initial)
        if edges * BYTES_PER_EDGE + states * per_state > self._job.megabytes * 2**20:
            limit = f"the memory limit of {self._job.megabytes:,} MB"
            raise CannotDecide(f"analysing {self.size:,} states would pass {limit}; raise it")

    def step_set(self, steps: Iterable[int]) -> Mask:
        """Indexed by step id. NO_STEP, being -1, finds the spare place at the end."""
        known = self.interpreter.steps
        return mask(max(known, default=0) + 2, [step for step in steps if step in known])

    def steps_of_kind(self, *kinds: str) -> Mask:
        return self.step_set(step.id for step in self.system.steps if step.kind in kinds)

    def enabling(self, steps: Mask) -> Mask:
        """The states in which one of the steps is enabled, even if it fails."""
        return mask(self.size, self.graph.source[steps[self.graph.step]])

    @cached_property
    def endless(self) -> Digraph:
        """The moves, and a NO_STEP by which a run that has ended repeats its last state."""
        ends = np.flatnonzero(~mask(self.size, self.graph.source))
        if not len(ends):
            return self.graph.moves
        stutters = ends, np.full_like(ends, NO_STEP), ends
        return Digraph.joined(self.size, [self.graph.moves.edges(), stutters])

    def truth(self, condition: Expr) -> Mask:
        """The stable states in which the condition holds."""
        if condition in self.graph.truths:
            return self.graph.truths[condition]
        if isinstance(condition, Const):  # such as the `true` of E[true U p], for which no state is needed
            return self.stable & bool(condition.value)
        holds, states, result = self.interpreter.evaluator(condition), self.graph.states, self.stable.copy()
        self.check_room(states=self.size if states is None else 0)
        state = self.state if states is None else states.__getitem__
        nodes = np.flatnonzero(self.stable)
        result[nodes] = [holds(state(node)) for node in nodes.tolist()]
        self.check_time()
        return result

    def state(self, node: int) -> State:
        if self.graph.states is not None:
            return self.graph.states[node]
        tree, unknown = self.graph.moves.tree, []
        while node not in self._known:
            unknown.append(node)
            node = int(tree.parent[node])
        state = self._known[node]
        for node in reversed(unknown):
            self.check_time()
            state = self._known[node] = self.take(state, int(self.graph.moves.step[tree.edge_into(node)]))
        return state

    def take(self, state: State, step: int, events: list[Event] | None = None) -> State:
        is_enabled = self.interpreter.is_enabled(state, step)
        successor = self.interpreter.successor(state, step, events) if is_enabled else None
        if successor is None:
            raise InternalError(
                f"a state graph has an edge that the interpreter cannot follow (step id {step})"
            )
        return successor


def trace_of(prefix: Sequence[int], loop: Sequence[int] = ()) -> Trace:
    steps = [*prefix, *loop]
    if NO_STEP in steps:
        end = steps.index(NO_STEP)
        return Trace(tuple(steps[:end]), end)
    return Trace(tuple(steps), len(prefix) if loop else None)
