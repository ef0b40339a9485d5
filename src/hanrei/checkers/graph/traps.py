"""Trap: a terminal component, with steps and no failure, in which a goal never comes true."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from hanrei.checkers.graph.digraph import Numbers, mask
from hanrei.checkers.graph.space import Space
from hanrei.steps.expressions import names_read
from hanrei.steps.interpreter import Event, State
from hanrei.steps.queries import ProgressGoal
from hanrei.steps.statements import Emit, Label, Statement, name_written, walk
from hanrei.steps.system import Trace

SAMPLES_PER_STEP = 8
SMALL_COMPONENT = 200  # edges; it is quicker to walk through so few than to choose among them


def find_trap(space: Space, goals: Sequence[ProgressGoal]) -> Trace | None:
    inspection = _Inspection(space, goals)
    for entry, edges in _terminal_components(space):
        space.check_time()
        if inspection.loses_a_goal(entry, edges):
            return Trace(tuple(space.graph.moves.tree.steps_to(entry)))
    return None


def _terminal_components(space: Space) -> Iterator[tuple[int, Numbers]]:
    """Each one's nearest stable state and its edges, the nearest component first."""
    graph, moves = space.graph, space.graph.moves
    component = moves.components
    home = component[moves.source]
    is_terminal = mask(space.size, home)
    is_terminal[home[home != component[moves.target]]] = False
    is_terminal[component[graph.source[graph.fails]]] = False
    if not is_terminal.any():
        return
    edges = np.flatnonzero(is_terminal[home])
    edges = edges[np.argsort(home[edges], kind="stable")]
    home, order = home[edges], moves.tree.order
    nodes = order[is_terminal[component[order]] & space.stable[order]]
    entries = nodes[np.sort(np.unique(component[nodes], return_index=True)[1])]
    firsts, lasts = (np.searchsorted(home, component[entries], side) for side in ("left", "right"))
    for entry, first, last in zip(entries.tolist(), firsts, lasts, strict=True):
        yield entry, edges[first:last]


class _Influence(NamedTuple):
    """The goals, by number, that a step is sure to fulfil by a label, and those it can have a part in."""

    sure: frozenset[int]
    by_label: frozenset[int]
    possible: frozenset[int]  # by a label or by what it writes


class _Inspection:
    """Tries the cheap tests first: the steps' text, a few edges of each step, and only then every state."""

    def __init__(self, space: Space, goals: Sequence[ProgressGoal]) -> None:
        self._space, self._moves = space, space.graph.moves
        self._conditions = [space.interpreter.evaluator(goal.condition) for goal in goals]
        self._by_label: dict[Label, set[int]] = {}
        self._by_name: dict[str | None, set[int]] = {}
        deferred = {queue.name: queue.deferred for queue in space.system.queues}
        for number, goal in enumerate(goals):
            self._by_label.setdefault(goal.label, set()).add(number)
            names = names_read([goal.condition])
            for name in names | names_read(deferred[queue] for queue in names if queue in deferred):
                self._by_name.setdefault(name, set()).add(number)
        self._influence = cache(self._influence_of)
        self._pending: set[int] = set()

    def _influence_of(self, step: int) -> _Influence:
        effect = self._space.interpreter.steps[step].effect
        by_state = frozenset(n for part in walk(effect) for n in self._by_name.get(name_written(part), ()))
        by_label = self._emitted(walk(effect))
        return _Influence(self._emitted(effect), by_label, by_label | by_state)

    def _emitted(self, statements: Iterable[Statement]) -> frozenset[int]:
        labels = (statement.label for statement in statements if isinstance(statement, Emit))
        return frozenset(number for label in labels for number in self._by_label.get(label, ()))

    def loses_a_goal(self, entry: int, edges: Numbers) -> bool:
        steps = self._moves.step[edges]
        influences = {step: self._influence(step) for step in np.unique(steps).tolist()}
        self._pending = set(range(len(self._conditions))).difference(*(i.sure for i in influences.values()))
        if self._pending:
            self._observe(self._space.state(entry), [])
        if self._pending.difference(*(each.possible for each in influences.values())):
            return True
        if len(edges) > SMALL_COMPONENT:
            for step, influence in influences.items():
                if self._pending & influence.possible:
                    self._sample(edges[steps == step])
        if self._pending:
            self._walk(entry)
        return bool(self._pending)

    def _sample(self, edges: Numbers) -> None:
        for edge in edges[:: -(-len(edges) // SAMPLES_PER_STEP)]:
            self._follow(self._space.state(int(self._moves.source[edge])), int(self._moves.step[edge]))

    def _walk(self, entry: int) -> None:
        moves, seen, waiting = self._moves, {entry}, deque([(entry, self._space.state(entry))])
        while waiting and self._pending:
            self._space.check_time()
            node, state = waiting.popleft()
            edges = slice(*moves.first_edge[node : node + 2])
            for step, target in zip(moves.step[edges].tolist(), moves.target[edges].tolist(), strict=True):
                if target not in seen:
                    seen.add(target)
                    waiting.append((target, self._follow(state, step)))
                elif not self._pending.isdisjoint(self._influence(step).by_label):
                    self._follow(state, step)

    def _follow(self, state: State, step: int) -> State:
        events: list[Event] = []
        successor = self._space.take(state, step, events)
        self._observe(successor, events)
        return successor

    def _observe(self, state: State, events: list[Event]) -> None:
        for event in events:
            self._pending.difference_update(self._by_label.get(event.label, ()))
        if self._space.interpreter.is_stable(state):
            self._pending -= {number for number in self._pending if self._conditions[number](state)}
