"""One breadth-first search that serves every query."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from hanrei.checkers.builtin.limits import LimitWatch
from hanrei.checkers.interface import NO_MEMORY, Answer, Found, Job
from hanrei.checkers.race import Pending
from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.queries import Ctl, End, Occurs, Query, Reach, is_finite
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
        self._open = Pending(queries)
        self._reaches, self._ends = Tests(), Tests()
        self._on_graph = [query for query in queries if not is_finite(query)]
        self._exploration = Exploration(interpreter, keep_edges=bool(self._on_graph))
        self._watchers: dict[Label, dict[Occurs, None]] = {}
        for query in queries:
            if isinstance(query, Reach | End):
                tests = self._reaches if isinstance(query, Reach) else self._ends
                tests[query] = interpreter.evaluator(query.condition)
            elif isinstance(query, Occurs):
                for label in query.labels:
                    self._watchers.setdefault(label, {})[query] = None
                    self._exploration.watched.add(interpreter.label_number(label))

    def answers(self) -> Iterator[Answer]:
        with suppress(MemoryError):  # the system's limit may be below the job's
            yield from self._search()
            return
        del self._exploration
        yield from self._open.give_up(self._open, NO_MEMORY)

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
                yield from self._open.give_up(self._open, reason)
                return
            steps, events = exploration.expand()
            if self._reaches:
                yield from self._test(self._reaches, node)
            if not steps:
                yield from self._test(self._ends, node)
            for step, event in events:
                yield from self._occurred(node, step, event)
        yield from self._open.exhaust(filter(is_finite, self._open))
        yield from self._examine_graph()

    def _test(self, tests: Tests, node: int) -> Iterator[Answer]:
        state = self._exploration.states[node]
        if self._interpreter.is_stable(state):
            for query in [query for query, holds in tests.items() if holds(state)]:
                del tests[query]
                yield from self._open.found(Found(query, Trace(self._exploration.path(node))))

    def _occurred(self, node: int, step: int, event: Event) -> Iterator[Answer]:
        for query in list(self._watchers[event.label]):
            variant = event.values[0] if query.variants else 0
            if self._open.wants(query, variant):
                trace = Trace((*self._exploration.path(node), step)) if query.needs_trace else None
                yield from self._open.found(Found(query, trace, variant))
                if query not in self._open:
                    self._stop_watching(query)

    def _stop_watching(self, query: Occurs) -> None:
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
