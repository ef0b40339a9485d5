"""Decides LTL formulas by never claims, which stop at the first cycle, and the rest by one exploration."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from hanrei.checkers.interface import Answer, Exhausted, Found, Job, Undecided
from hanrei.checkers.race import Pending
from hanrei.checkers.spin.exploring import explore
from hanrei.checkers.spin.output import Cycle
from hanrei.checkers.spin.pan import Incomplete, Mode, Pan, reason_for
from hanrei.checkers.spin.program import PromelaProgram
from hanrei.checkers.spin.swarm import pan_for
from hanrei.checkers.spin.tools import Tools
from hanrei.steps.queries import Ltl, Query, is_finite
from hanrei.steps.system import System, Trace

GRAPH_PAYS = 1.0  # seconds that the open claims would take; SciPy alone needs a third of one to load
MOST_STRONG_GROUPS = 3  # each can double a claim's search; the state graph's analysis has no such cost
NOT_BY_HUNT = "a hunt keeps no state graph, which this check needs; run without --hunt"


def answers(system: System, queries: Sequence[Query], tools: Tools, job: Job) -> Iterator[Answer]:
    """Several formulas share one verifier while their searches are short, and then one graph for up to
    half the time. Each that is left gets a verifier of its own, which is small enough to optimise."""
    uses_claims = job.hunts or sum(group.strong for group in system.fairness) <= MOST_STRONG_GROUPS
    formulas = Pending(query for query in queries if uses_claims and isinstance(query, Ltl))
    others = Pending(query for query in queries if query not in formulas)

    def settle(attempt: Generator[Answer, None, None], is_final: bool = True) -> Iterator[Answer]:
        with closing(attempt):
            for answer in attempt:
                if (is_final or not isinstance(answer, Undecided)) and formulas.is_news(answer):
                    yield answer

    if job.hunts:
        yield from others.give_up((query for query in others if not is_finite(query)), NOT_BY_HUNT)
    if others:
        yield from explore(system, list(others), tools, job)
    if formulas and job.hunts:
        yield from settle(_by_claims(system, list(formulas), tools, job))
    if len(formulas) > 1:
        quick = replace(tools, optimising=None)
        yield from settle(_by_claims(system, list(formulas), quick, job, GRAPH_PAYS), is_final=False)
    if len(formulas) > 1:
        yield from settle(explore(system, list(formulas), tools, job.share(1 / 2)), is_final=False)
    for query in list(formulas):
        yield from settle(_by_claims(system, [query], tools, job))


def _by_claims(
    system: System, queries: Sequence[Query], tools: Tools, job: Job, patience: float = math.inf
) -> Generator[Answer, None, None]:
    """Follows each formula's claim. It stops early if the rest would take over `patience` seconds."""
    program = PromelaProgram(system, queries)
    yield from (Undecided(query, reason) for query, reason in program.claims.declined.items())
    if not (left := dict(program.claims.claims)):
        return
    try:
        with pan_for(program, Mode.LIVENESS, tools, job) as pan:
            for query, claim in list(left.items()):
                until = time.monotonic() + patience / len(left)
                if not (answer := _follow(pan, query, claim, until)):
                    return
                is_slow = time.monotonic() > until
                del left[query]
                yield answer
                if is_slow and len(left) > 1:
                    return
    except (Incomplete, OSError) as error:
        yield from (Undecided(query, reason_for(error)) for query in left)


def _follow(pan: Pan, query: Ltl, claim: int, until: float) -> Answer | None:
    try:
        with closing(pan.search(claim)) as events:
            for event in events:
                if isinstance(event, Cycle):
                    return Found(query, Trace(pan.program.ids(event.prefix + event.loop), len(event.prefix)))
                if time.monotonic() > until:
                    return None
    except Incomplete as incomplete:
        return Undecided(query, str(incomplete))
    return Exhausted(query)
