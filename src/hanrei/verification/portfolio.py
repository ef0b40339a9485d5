"""Hands queries to the checkers: on a large system with its reductions, and racing two kinds of search."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial

from hanrei.capacity import cores
from hanrei.checkers.interface import Answer, Checker, Declined, Job
from hanrei.steps.queries import Query, is_finite
from hanrei.steps.reductions import PARTIAL_ORDER, SYMMETRY, Reduction
from hanrei.verification.answering import answered, bounds_to_keep, lifted
from hanrei.verification.limits import Limits
from hanrei.verification.race import Race
from hanrei.verification.reduced import Reduced

SECONDS_BEFORE_REDUCING = 0.3
SECONDS_BEFORE_RACING = 2.0


class Portfolio:
    """Each query goes to the first of the checkers that can decide it."""

    def __init__(self, checkers: Sequence[Checker], limits: Limits) -> None:
        self.checkers, self.limits = checkers, limits

    def answers(
        self, reduced: Reduced, queries: Sequence[Query], deadline: float
    ) -> Generator[tuple[str, Answer], None, None]:
        """Each with the name of its checker. Traces are those of `reduced.system`."""
        declined: dict[Query, str] = {}
        for checker in self.checkers:
            declined = {query: why for query in queries if (why := checker.declines(reduced.system, query))}
            if taken := [query for query in queries if query not in declined]:
                with closing(self._search(checker, reduced, taken, deadline)) as answers:
                    for name, answer in answers:
                        if isinstance(answer, Declined):
                            declined[answer.query] = answer.reason
                        else:
                            yield name, answer
            if not (queries := list(declined)):
                return
        yield from ((self.checkers[-1].name, Declined(query, why)) for query, why in declined.items())

    def _search(
        self, checker: Checker, reduced: Reduced, queries: list[Query], deadline: float
    ) -> Generator[tuple[str, Answer], None, None]:
        def job(of: Checker) -> Job:
            return self.limits.job(of.name, deadline)

        if reduced.assembly.world.project.abstract and all(map(is_finite, queries)):
            from hanrei.verification.abstracting import Abstracted

            yield from (
                (checker.name, each)
                for each in Abstracted(reduced).answers(checker, queries, self.limits, deadline)
            )
            return
        if not checker.is_external:
            with closing(answered(checker, reduced.system, queries, job(checker))) as answers:
                yield from ((checker.name, answer) for answer in answers)
            return

        def enter(runner: Checker, reduction: Reduction) -> Job:
            own = job(runner)
            wanted = dict.fromkeys([*bounds_to_keep(reduction, queries), *race.open])
            asked = [query for query in wanted if not runner.declines(reduced.system, query)]
            race.enter(runner.name, asked, partial(lifted, runner, reduced, reduction, asked, own), own)
            return own

        with closing(Race(queries)) as race:
            plain = None if reduced.is_large else enter(checker, Reduction(reduced.system))
            yield from race.answers(SECONDS_BEFORE_REDUCING) if plain else ()
            if race.open:
                reduction = reduced.reduction(race.open, _reductions_for(checker))
                if reduction.applied or not plain:
                    enter(checker, reduction)
                if reduction.applied and plain:
                    plain.cancelled.set()
            if rival := self._rival(checker):
                yield from race.answers(SECONDS_BEFORE_RACING)
                if race.open and not rival.missing():
                    enter(rival, reduced.reduction(race.open, _reductions_for(rival)))
            yield from race.answers()

    def _rival(self, checker: Checker) -> Checker | None:
        rivals = (
            each for each in self.checkers if each.is_external and each.is_symbolic != checker.is_symbolic
        )
        return next(rivals, None) if cores() > 1 else None


def _reductions_for(checker: Checker) -> tuple[str, ...]:
    """Sorting like objects ties all their variables together, which is the worst case for BDDs."""
    if not checker.uses_reductions:
        return ()
    return (PARTIAL_ORDER,) if checker.is_symbolic else (PARTIAL_ORDER, SYMMETRY)
