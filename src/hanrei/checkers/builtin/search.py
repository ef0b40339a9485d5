"""One breadth-first search that serves every query."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from hanrei.checkers.builtin.limits import LimitWatch
from hanrei.checkers.interface import NO_MEMORY, Answer, Exhausted, Found, Job, Undecided
from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.queries import Ctl, End, Occurs, Query, Reach
from hanrei.steps.statements import Label
from hanrei.steps.system import System, Trace

STATES_BETWEEN_CHECKS = 64
# A search may never end, so the graph so far is examined at this size, and whenever it has grown fourfold.
FIRST_LOOK = 20_000

Tests = dict[Query, Callable[[State], int]]


class ExplicitSearch:
    def __init__(self, system: System, queries: Sequence[Query], job: Job) -> None:
        self._job, self._limits = job, LimitWatch(job)
        self._interpreter = interpreter = Interpreter(system)
        self._open = dict.fromkeys(queries)
        self._reaches: Tests = {
            q: interpreter.evaluator(q.condition) for q in queries if isinstance(q, Reach)
        }
        self._ends: Tests = {q: interpreter.evaluator(q.condition) for q in queries if isinstance(q, End)}
        self._on_graph = [query for query in queries if not isinstance(query, Reach | End | Occurs)]
        self._exploration = Exploration(interpreter, keep_edges=bool(self._on_graph))
        self._watchers: dict[Label, dict[Occurs, set[int]]] = {}  # with the variants found so far
        for query in queries:
            if isinstance(query, Occurs):
                found: set[int] = set()
                for label in query.labels:
                    self._watchers.setdefault(label, {})[query] = found
                    self._exploration.watched.add(interpreter.label_number(label))

    def answers(self) -> Iterator[Answer]:
        with suppress(MemoryError):  # the system's limit may be below the job's
            yield from self._search()
            return
        del self._exploration
        yield from (Undecided(query, NO_MEMORY) for query in self._open)

    def _search(self) -> Iterator[Answer]:
        exploration, states = self._exploration, self._exploration.states
        depth, next_level, next_look = 0, 1, FIRST_LOOK
        while self._open and (node := exploration.expanded) < len(states):
            if node == next_level:
                depth, next_level = depth + 1, len(states)
            if node == next_look:
                next_look *= 4
                yield from self._examine_graph()
            if node % STATES_BETWEEN_CHECKS == 0 and (reason := self._limits.exceeded(len(states), depth)):
                yield from (Undecided(query, reason) for query in self._open)
                return
            steps, events = exploration.expand()
            if self._reaches:
                yield from self._test(self._reaches, node)
            if not steps:
                yield from self._test(self._ends, node)
            for step, event in events:
                yield from self._occurred(node, step, event)
        for query in [query for query in self._open if isinstance(query, Reach | End | Occurs)]:
            del self._open[query]
            yield Exhausted(query)
        yield from self._examine_graph()

    def _test(self, tests: Tests, node: int) -> Iterator[Answer]:
        state = self._exploration.states[node]
        if self._interpreter.is_stable(state):
            for query in [query for query, holds in tests.items() if holds(state)]:
                found = Found(query, Trace(self._exploration.path(node)))
                del tests[query], self._open[query]
                yield found

    def _occurred(self, node: int, step: int, event: Event) -> Iterator[Answer]:
        for query, found in list(self._watchers[event.label].items()):
            variant = event.values[0] if query.variants else 0
            if variant in found:
                continue
            found.add(variant)
            trace = Trace((*self._exploration.path(node), step)) if query.needs_trace else None
            yield Found(query, trace, variant)
            if len(found) >= query.variants:
                self._stop_watching(query)
                if query.variants:
                    yield Exhausted(query)

    def _stop_watching(self, query: Occurs) -> None:
        del self._open[query]
        for label in query.labels:
            del self._watchers[label][query]
            if not self._watchers[label]:
                self._exploration.watched.remove(self._interpreter.label_number(label))

    def _examine_graph(self) -> Iterator[Answer]:
        """A run found in part of the graph is a run of the whole. That does not hold for Ctl."""
        is_complete = self._exploration.is_complete
        queries = [q for q in self._on_graph if q in self._open and (is_complete or not isinstance(q, Ctl))]
        if not queries:
            return
        from hanrei.checkers.graph import StateGraph, answer

        graph = StateGraph.explored(self._exploration)
        for query in queries:
            result = answer(graph, self._interpreter.system, query, self._job)
            if is_complete or isinstance(result, Found):
                del self._open[query]
                yield result
