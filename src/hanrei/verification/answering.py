"""One checker's search of one system, and what of its answers can be believed."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from hanrei.checkers.interface import Answer, Checker, Exhausted, Found, Job, Undecided
from hanrei.errors import InternalError
from hanrei.steps.queries import Occurs, Query, Trap, variants
from hanrei.steps.reductions import PARTIAL_ORDER, Reduction
from hanrei.steps.system import System
from hanrei.verification.reduced import Reduced, is_bound

TOO_SHORT = 'a queue may need more room than was searched; try [search] without = ["partial-order"]'


def answered(
    checker: Checker, system: System, queries: Sequence[Query], job: Job
) -> Generator[Answer, None, None]:
    """A query that the checker passes over in silence is Undecided."""
    waiting = dict.fromkeys(queries)
    with closing(checker.search(system, queries, job)) as answers:
        for answer in answers:
            if not (isinstance(answer, Found) and variants(answer.query)):
                waiting.pop(answer.query, None)
            yield answer
    yield from (Undecided(query, f"{checker.name} ended without an answer") for query in waiting)


def bounds_to_keep(reduction: Reduction, queries: Iterable[Query]) -> list[Query]:
    """The guessed bounds that a search of this reduction must test, even if another search has."""
    return list(filter(is_bound, queries)) if PARTIAL_ORDER in reduction.applied else []


def lifted(
    checker: Checker, reduced: Reduced, reduction: Reduction, queries: list[Query], job: Job
) -> Iterator[Answer]:
    """The answers for `reduced.system`, from a search of its reduction."""
    original = {reduction.query(query): query for query in queries}
    bounds = bounds_to_keep(reduction, queries)
    doubtful = []
    with closing(answered(checker, reduction.system, list(original), job)) as answers:
        for answer in _within(bounds, (replace(each, query=original[each.query]) for each in answers)):
            if isinstance(answer, Found) and answer.trace and reduction.applied:
                answer = replace(answer, trace=reduced.lift(reduction, answer))
                if isinstance(answer.query, Trap) and not _is_real(reduced, answer):
                    doubtful.append(answer.query)
                    continue
            yield answer
    if doubtful:
        yield from in_every_order(checker, reduced, doubtful, job)


def in_every_order(checker: Checker, reduced: Reduced, traps: Sequence[Query], job: Job) -> Iterator[Answer]:
    bounds = [Occurs(frozenset(reduced.faults[key]), needs_trace=False) for key in sorted(reduced.bounds)]
    with closing(answered(checker, reduced.system, [*bounds, *traps], job)) as answers:
        yield from (each for each in _within(bounds, answers) if each.query in traps)


def _within(bounds: Sequence[Query], answers: Iterable[Answer]) -> Iterator[Answer]:
    """How long queues get depends on the order of steps, so each search must keep to the bounds itself."""
    untested, doubt, held = set(bounds), None, list[Answer]()
    for answer in answers:
        untested.discard(answer.query)
        if answer.query in bounds and not isinstance(answer, Exhausted):
            doubt = answer.reason if isinstance(answer, Undecided) else TOO_SHORT
        if isinstance(answer, Exhausted) and answer.query not in bounds:
            held.append(answer)
        else:
            yield answer
        while held and not untested:
            yield Undecided(held.pop(0).query, doubt) if doubt else held.pop(0)


def _is_real(reduced: Reduced, trap: Found) -> bool:
    """A reduced search may skip the very states in which a hope comes true."""
    from hanrei.steps.confirmation import confirm
    from hanrei.steps.interpreter import Interpreter

    assert trap.trace
    try:
        confirm(Interpreter(reduced.system), trap.query, trap.trace)
    except InternalError:
        return False
    return True
