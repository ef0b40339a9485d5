"""Turns what pan finds into answers."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from hanrei.checkers.interface import Answer, Exhausted, Found, Job, Undecided
from hanrei.checkers.process import out_of_memory
from hanrei.checkers.spin.cycles import Cycles
from hanrei.checkers.spin.edges import atoms_of, read_graph
from hanrei.checkers.spin.output import GraphDropped, Hit, Snapshot
from hanrei.checkers.spin.pan import Incomplete, Mode, Pan, reason_for
from hanrei.checkers.spin.program import PromelaProgram
from hanrei.checkers.spin.reports import Safety
from hanrei.checkers.spin.swarm import pan_for
from hanrei.checkers.spin.tools import Tools
from hanrei.steps.queries import Ltl, Query, variants
from hanrei.steps.system import System, Trace

LONG_TRACE = 60  # steps; a depth-first search can take a million where ten would do
LONG_SEARCH = 2_000_000  # states; a depth-first search may never come back to the first few
MOST_STRONG_GROUPS = 3  # each can double a claim's search; the state graph's analysis has no such cost
NOT_BY_HUNT = "a hunt keeps no state graph, which this check needs; run without --hunt"
NO_DISK = "the state graph could not be written; free some space in the temporary folder"


class SpinSearch:
    def __init__(self, system: System, queries: Sequence[Query], tools: Tools, job: Job) -> None:
        self._system, self._tools, self._job = system, tools, job
        self._open: dict[Query, set[int]] = {query: set() for query in queries}  # with the variants found
        self._reason = ""

    def answers(self) -> Generator[Answer, None, None]:
        by_claims = (
            self._job.hunts or sum(group.strong for group in self._system.fairness) <= MOST_STRONG_GROUPS
        )
        formulas = [query for query in self._open if by_claims and isinstance(query, Ltl)]
        others = [query for query in self._open if not (by_claims and isinstance(query, Ltl))]
        if self._job.hunts:
            self._reason = NOT_BY_HUNT
            yield from self._give_up(query for query in others if not isinstance(query, Safety))
            others = [query for query in others if isinstance(query, Safety)]
        if others:
            yield from self._explore_all(others)
        if formulas:
            yield from Cycles(self._system, formulas, self._tools, self._job).answers(self._by_graph)

    def _explore_all(self, queries: Sequence[Query]) -> Generator[Answer, None, None]:
        try:
            yield from self._explore(queries)
        except (Incomplete, OSError) as error:
            self._reason = reason_for(error)
        yield from self._give_up(queries)

    def _give_up(self, queries: Iterable[Query]) -> Iterator[Answer]:
        for query in queries:
            if self._open.pop(query, None) is not None:
                yield Undecided(query, self._reason)

    def _explore(self, queries: Sequence[Query]) -> Generator[Answer, None, None]:
        on_graph = [query for query in queries if not isinstance(query, Safety)]
        safety = [query for query in queries if isinstance(query, Safety)]
        program = PromelaProgram(self._system, safety, passes=not on_graph, atoms=atoms_of(on_graph))
        mode, elsewhere = Mode.GRAPH if on_graph else Mode.SAFETY, len(self._open) - len(queries)
        with ExitStack() as stack:
            pan = stack.enter_context(pan_for(program, mode, self._tools, self._job))
            nearby = stack.enter_context(closing(self._nearby(program)))
            try:
                for event in stack.enter_context(closing(pan.search())):
                    if isinstance(event, Hit):
                        if len(event.steps or ()) > LONG_TRACE:
                            yield from self._prefer(nearby, program, event.number)
                        yield from self._found(program, event)
                    elif isinstance(event, Snapshot) and event.states > LONG_SEARCH:
                        yield from self._prefer(nearby, program)
                    elif isinstance(event, GraphDropped):
                        self._reason = NO_DISK if event.lacks_disk else out_of_memory(self._job)
                        yield from self._give_up(on_graph)
                    if len(self._open) == elsewhere:
                        return
            except Incomplete:
                yield from self._prefer(nearby, program)
                raise
            for query in program.reports.queries:
                if self._open.pop(query, None) is not None:
                    yield Exhausted(query)
            if remaining := [query for query in on_graph if query in self._open]:
                yield from self._examine_graph(program, pan, remaining)

    def _nearby(self, program: PromelaProgram) -> Generator[Hit, None, None]:
        """What a breadth-first search of limited size finds, by shortest runs. It starts when first asked."""
        quiet = replace(self._job, progress=lambda progress: None, keep=None)
        if program.reports.count and quiet.seconds_left > 0:
            with (
                suppress(Incomplete, OSError),
                Pan(program, Mode.BREADTH, self._tools, quiet) as pan,
                closing(pan.search()) as events,
            ):
                yield from (event for event in events if isinstance(event, Hit))

    def _prefer(
        self, reports: Iterator[Hit], program: PromelaProgram, until: int | None = None
    ) -> Iterator[Answer]:
        if until is not None and not self._is_wanted(*program.reports.meaning(until)):
            return
        for report in reports:
            yield from self._found(program, report)
            if report.number == until:
                return

    def _is_wanted(self, query: Query, variant: int) -> bool:
        return query in self._open and variant not in self._open[query]

    def _found(self, program: PromelaProgram, report: Hit) -> Iterator[Answer]:
        query, variant = program.reports.meaning(report.number)
        if self._is_wanted(query, variant):
            self._open[query].add(variant)
            yield Found(query, None if report.steps is None else Trace(program.ids(report.steps)), variant)
            if len(self._open[query]) >= variants(query):
                del self._open[query]
                if variants(query):
                    yield Exhausted(query)

    def _examine_graph(self, program: PromelaProgram, pan: Pan, queries: Sequence[Query]) -> Iterator[Answer]:
        from hanrei.checkers.graph import answer

        graph = read_graph(pan, program)
        for query in queries:
            result = answer(graph, self._system, query, self._job)
            del self._open[query]
            yield result

    def _by_graph(self, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        return SpinSearch(self._system, queries, self._tools, job)._explore_all(queries)
