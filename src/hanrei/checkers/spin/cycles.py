"""Decides LTL formulas: by never claims, which stop at the first cycle, or many from one state graph."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from hanrei.checkers.interface import Answer, Exhausted, Found, Job, Undecided
from hanrei.checkers.spin.output import Cycle
from hanrei.checkers.spin.pan import Incomplete, Mode, Pan, reason_for
from hanrei.checkers.spin.program import PromelaProgram
from hanrei.checkers.spin.swarm import pan_for
from hanrei.checkers.spin.tools import Tools
from hanrei.steps.queries import Ltl, Query
from hanrei.steps.system import System, Trace

GRAPH_PAYS = 1.0  # seconds that the open claims would take; SciPy alone needs a third of one to load

ByGraph = Callable[[Sequence[Query], Job], Generator[Answer, None, None]]


class Cycles:
    def __init__(self, system: System, queries: Sequence[Ltl], tools: Tools, job: Job) -> None:
        self._system, self._tools, self._job = system, tools, job
        self._open = list(queries)

    def answers(self, by_graph: ByGraph) -> Iterator[Answer]:
        """Several formulas share one verifier while their searches are short, and then one graph for up to
        half the time. Each that is left gets a verifier of its own, which is small enough to optimise."""
        if self._job.hunts:
            yield from self._settle(self._by_claims(self._open[:], self._tools))
        if len(self._open) > 1:
            quick = replace(self._tools, optimising=None)
            yield from self._settle(self._by_claims(self._open[:], quick, GRAPH_PAYS), is_final=False)
        if len(self._open) > 1:
            half = replace(self._job, deadline=self._job.deadline - self._job.seconds_left / 2)
            yield from self._settle(by_graph(self._open[:], half), is_final=False)
        for query in self._open[:]:
            yield from self._settle(self._by_claims([query], self._tools))

    def _settle(self, answers: Generator[Answer, None, None], is_final: bool = True) -> Iterator[Answer]:
        with closing(answers):
            for answer in answers:
                if is_final or not isinstance(answer, Undecided):
                    self._open = [query for query in self._open if query is not answer.query]
                    yield answer

    def _by_claims(
        self, queries: list[Ltl], tools: Tools, patience: float = math.inf
    ) -> Generator[Answer, None, None]:
        """Leaves the rest unanswered once they look like taking longer than its patience."""
        program = PromelaProgram(self._system, queries)
        yield from (Undecided(query, reason) for query, reason in program.claims.declined.items())
        if not (left := dict(program.claims.claims)):
            return
        try:
            with pan_for(program, Mode.LIVENESS, tools, self._job) as pan:
                for query, claim in list(left.items()):
                    until = time.monotonic() + patience / len(left)
                    if not (answer := _follow(program, pan, query, claim, until)):
                        return
                    is_slow = time.monotonic() > until
                    del left[query]
                    yield answer
                    if is_slow and len(left) > 1:
                        return
        except (Incomplete, OSError) as error:
            yield from (Undecided(query, reason_for(error)) for query in left)


def _follow(program: PromelaProgram, pan: Pan, query: Ltl, claim: int, until: float) -> Answer | None:
    try:
        with closing(pan.search(claim)) as events:
            for event in events:
                if isinstance(event, Cycle):
                    return Found(query, Trace(program.ids(event.prefix + event.loop), len(event.prefix)))
                if time.monotonic() > until:
                    return None
    except Incomplete as incomplete:
        return Undecided(query, str(incomplete))
    return Exhausted(query)
