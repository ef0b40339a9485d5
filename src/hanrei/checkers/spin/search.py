"""Turns what pan finds into answers."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace

from hanrei.checkers.interface import Answer, Exhausted, Found, Job, Undecided
from hanrei.checkers.process import out_of_memory
from hanrei.checkers.spin.edges import atoms_of, read_graph
from hanrei.checkers.spin.output import Cycle, GraphDropped, Report, Snapshot
from hanrei.checkers.spin.pan import Incomplete, Mode, Pan
from hanrei.checkers.spin.program import Program
from hanrei.checkers.spin.reports import Safety, variants
from hanrei.checkers.spin.tools import Tools
from hanrei.steps.queries import Ltl, Query
from hanrei.steps.system import System, Trace

LONG_TRACE = 60  # steps; a depth-first search can take a million where ten would do
LONG_SEARCH = 2_000_000  # states; a depth-first search may never come back to the first few
MOST_STRONG_GROUPS = 3  # each can double a claim's search; the state graph's analysis has no such cost
GRAPH_PAYS = 1.0  # seconds that the remaining claims would take; SciPy alone needs a third of one to load
NOT_BY_HUNT = "a hunt keeps no state graph, which this check needs; run without --hunt"
NO_DISK = "the state graph could not be written; free some space in the temporary folder"


class Search:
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
            with self._noting_trouble():
                yield from self._explore(others)
            yield from self._give_up(others)
        if formulas:
            yield from self._seek_cycles(formulas)

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except Incomplete as incomplete:
            self._reason = str(incomplete)
        except OSError as error:
            self._reason = f"SPIN could not be run: {error}"

    def _give_up(self, queries: Iterable[Query]) -> Iterator[Answer]:
        for query in queries:
            if self._open.pop(query, None) is not None:
                yield Undecided(query, self._reason)

    def _explore(self, queries: Sequence[Query]) -> Generator[Answer, None, None]:
        on_graph = [query for query in queries if not isinstance(query, Safety)]
        safety = [query for query in queries if isinstance(query, Safety)]
        program = Program(self._system, safety, passes=not on_graph, atoms=atoms_of(on_graph))
        mode, elsewhere = Mode.GRAPH if on_graph else Mode.SAFETY, len(self._open) - len(queries)
        with ExitStack() as stack:
            pan = stack.enter_context(self._pan(program, mode))
            nearby = stack.enter_context(closing(self._nearby(program)))
            try:
                for event in stack.enter_context(closing(pan.search())):
                    if isinstance(event, Report):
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

    def _nearby(self, program: Program) -> Generator[Report, None, None]:
        """What a breadth-first search of limited size finds, by shortest runs. It starts when first asked."""
        quiet = replace(self._job, progress=lambda progress: None, keep=None)
        if program.reports.count and quiet.seconds_left > 0:
            with (
                suppress(Incomplete, OSError),
                Pan(program, Mode.BREADTH, self._tools, quiet) as pan,
                closing(pan.search()) as events,
            ):
                yield from (event for event in events if isinstance(event, Report))

    def _prefer(
        self, reports: Iterator[Report], program: Program, until: int | None = None
    ) -> Iterator[Answer]:
        if until is not None and not self._is_wanted(*program.reports.meaning(until)):
            return
        for report in reports:
            yield from self._found(program, report)
            if report.number == until:
                return

    def _is_wanted(self, query: Query, variant: int) -> bool:
        return query in self._open and variant not in self._open[query]

    def _found(self, program: Program, report: Report) -> Iterator[Answer]:
        query, variant = program.reports.meaning(report.number)
        if self._is_wanted(query, variant):
            self._open[query].add(variant)
            yield Found(query, None if report.steps is None else Trace(program.ids(report.steps)), variant)
            if len(self._open[query]) >= variants(query):
                del self._open[query]
                if variants(query):
                    yield Exhausted(query)

    def _examine_graph(self, program: Program, pan: Pan, queries: Sequence[Query]) -> Iterator[Answer]:
        from hanrei.checkers.graph import answer

        graph = read_graph(pan, program)
        for query in queries:
            result = answer(graph, self._system, query, self._job)
            del self._open[query]
            yield result

    def _seek_cycles(self, queries: Sequence[Ltl]) -> Iterator[Answer]:
        program = Program(self._system, queries)
        for query, self._reason in program.claims.declined.items():
            yield from self._give_up([query])
        if program.claims.claims:
            with self._noting_trouble(), self._pan(program, Mode.LIVENESS) as pan:
                yield from self._follow_claims(program, pan)
            yield from self._give_up(queries)

    def _follow_claims(self, program: Program, pan: Pan) -> Iterator[Answer]:
        """A claim stops at the first cycle, so claims come first. Once one has been exhausted, its time says
        whether the others are better answered from one state graph."""
        may_share = True
        for query, claim in program.claims.claims.items():
            started = time.monotonic()
            if query in self._open:
                with self._noting_trouble():
                    with closing(pan.search(claim)) as events:
                        cycle = next((event for event in events if isinstance(event, Cycle)), None)
                    seconds = time.monotonic() - started
                    del self._open[query]
                    if cycle:
                        yield Found(query, Trace(program.ids(cycle.prefix + cycle.loop), len(cycle.prefix)))
                    else:
                        yield Exhausted(query)
                    rest = [each for each in program.claims.claims if each in self._open]
                    if may_share and not cycle and len(rest) > 1 and seconds * len(rest) > GRAPH_PAYS:
                        may_share = False
                        yield from self._share_graph(rest)
                yield from self._give_up([query])

    def _share_graph(self, queries: Sequence[Ltl]) -> Iterator[Answer]:
        """What the graph cannot decide in half the time stays open."""
        job = replace(self._job, deadline=self._job.deadline - self._job.seconds_left / 2)
        search = Search(self._system, queries, self._tools, job)
        with suppress(Incomplete, OSError), closing(search._explore(queries)) as answers:
            for answer in (each for each in answers if not isinstance(each, Undecided)):
                del self._open[answer.query]
                yield answer

    def _pan(self, program: Program, mode: Mode) -> Pan:
        if not self._job.hunts:
            return Pan(program, mode, self._tools, self._job)
        from hanrei.checkers.spin.swarm import Swarm

        return Swarm(program, Mode.CYCLE_HUNT if mode is Mode.LIVENESS else Mode.HUNT, self._tools, self._job)
