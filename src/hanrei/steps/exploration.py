"""Breadth-first search of a system's state space, which its user advances one state at a time."""

from array import array
from collections.abc import Callable, Iterator

from hanrei.steps.interpreter import Event, Interpreter, State

NOWHERE = -1  # the target of a step that fails


class Exploration:
    """States are numbered as they are found, and those below `expanded` have had their successors computed.
    Where an ample set applies, only its steps are taken."""

    def __init__(
        self, interpreter: Interpreter, keep_edges: bool = False, start: State | None = None
    ) -> None:
        self.interpreter = interpreter
        self.states = [interpreter.initial if start is None else start]
        self.expanded = 0
        self.watched: set[int] = set()  # the numbers of the labels that `expand` reports
        self.source, self.step, self.target = array("i"), array("i"), array("i")
        self._keep_edges = keep_edges
        self._priorities = [
            (interpreter.evaluator(p.condition), p.steps) for p in interpreter.system.priorities
        ]
        self._numbers = {self.states[0]: 0}
        self._parent, self._arrival = array("i", [0]), array("i", [0])

    @property
    def is_complete(self) -> bool:
        return self.expanded == len(self.states)

    def visit(self, is_leaf: Callable[[State], object] = lambda state: False) -> Iterator[State]:
        """Every state in the order of its number. No step is taken from a leaf."""
        for node, state in enumerate(self.states):
            yield state
            if node == self.expanded and is_leaf(state):
                self.expanded += 1
            elif node == self.expanded:
                self.expand()

    def expand(self) -> tuple[list[int], list[tuple[int, Event]]]:
        """Takes every step of the next state. Returns them, and the watched events with their steps."""
        node, states, numbers = self.expanded, self.states, self._numbers
        state, effects, watched = states[node], self.interpreter.effects, self.watched
        steps = self.interpreter.enabled(state)
        if self._priorities and self.interpreter.is_stable(state):
            ample = next((ample for applies, ample in self._priorities if applies(state)), steps)
            steps = [step for step in steps if step in ample]
        targets: list[int] = []
        events: list[Event] = []
        seen: list[tuple[int, Event]] = []
        for step in steps:
            successor: State | None = effects[step](state, events, watched)
            if events:
                seen += [(step, event) for event in events]
                events.clear()
            count = len(states)
            target = NOWHERE if successor is None else numbers.setdefault(successor, count)
            targets.append(target)
            if target == count and successor is not None:
                states.append(successor)
                self._parent.append(node)
                self._arrival.append(step)
        if self._keep_edges:
            self.source.fromlist([node] * len(steps))
            self.step.fromlist(steps)
            self.target.fromlist(targets)
        self.expanded += 1
        return steps, seen

    def path(self, node: int) -> tuple[int, ...]:
        """The fewest steps from the first state to this one."""
        steps = []
        while node:
            steps.append(self._arrival[node])
            node = self._parent[node]
        return tuple(reversed(steps))
