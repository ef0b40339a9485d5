"""Runs inquiries: their questions in as few searches as is safe, and each verdict as soon as it is known."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing

from hanrei.checkers.interface import Checker
from hanrei.design import Design, Instrument, Scope
from hanrei.steps.expressions import names_read
from hanrei.steps.queries import End, Livelock, Query, Trap, conditions, is_finite, variants
from hanrei.steps.slicing import Slice
from hanrei.verification.inquiries import Check, Inquiry, Question
from hanrei.verification.limits import Limits
from hanrei.verification.reduced import is_optional
from hanrei.verification.search import Search

SECONDS_ASIDE = 3.0

Asked = tuple[Inquiry, Question]


def run_inquiries(
    design: Design,
    inquiries: Sequence[Inquiry],
    checkers: Sequence[Checker],
    limits: Limits,
    on_settled: Callable[[Check], None],
) -> None:
    unsettled = {each: None for each in inquiries if isinstance(each, Check)}

    def report(check: Inquiry) -> None:
        if isinstance(check, Check) and check in unsettled and check.is_settled:
            del unsettled[check]
            on_settled(check)

    searches: dict[tuple[Scope, Instrument | None], Search] = {}
    batches = _batches(design, inquiries)
    for number, batch in enumerate(batches):
        waiting: dict[Query, list[Asked]] = defaultdict(list)
        for inquiry, question in batch:
            if inquiry.wants(question):
                waiting[question.query].append((inquiry, question))
        scope, instrument = key = batch[0][1].scope, batch[0][1].instrument
        if not waiting:
            continue
        if key not in searches:
            searches[key] = Search(design, scope, checkers, limits, instrument)
            if instrument and (scope, None) in searches:
                searches[key].learn_from(searches[scope, None])
        # Most searches are short, so one that is not may take more than its even share.
        later = [each for each in batches[number + 1 :] if _is_wanted(each) and not each[0][1].is_aside]
        deadline = limits.deadline(2 / (len(later) + 2), SECONDS_ASIDE if batch[0][1].is_aside else None)
        with closing(searches[key].ask(list(waiting), deadline)) as outcomes:
            for outcome in outcomes:
                is_last = not (outcome.run and variants(outcome.query))
                for inquiry, question in waiting.pop(outcome.query) if is_last else waiting[outcome.query]:
                    inquiry.take(question, outcome, searches[key])
                    report(inquiry)
                if not any(map(_is_wanted, waiting.values())):
                    break
    for check in list(unsettled):
        report(check)


def _is_wanted(asked: list[Asked]) -> bool:
    return any(inquiry.wants(question) for inquiry, question in asked)


def _batches(design: Design, inquiries: Sequence[Inquiry]) -> list[list[Asked]]:
    """Questions share a search unless one needs further attributes, such as an unbounded counter."""
    searched: dict[Scope, frozenset[str]] = {}

    def further_variables(question: Question) -> frozenset[str]:
        if isinstance(question.query, End | Trap) or not (read := names_read(conditions(question.query))):
            return frozenset()
        assembly = design.assembly(question.scope)
        if question.scope not in searched:
            states = {
                variable.name for actor in assembly.actors.values() for variable in actor.conduct.whereabouts
            }
            queues = {queue.name for queue in assembly.system.queues}
            searched[question.scope] = Slice(assembly.system, [], is_optional).variables | states | queues
        # What an instrument adds is searched with it.
        return frozenset(read & assembly.world.variables.keys() - searched[question.scope])

    batches: dict[tuple[int, Scope, object], list[Asked]] = defaultdict(list)
    for inquiry in inquiries:
        for question in inquiry.questions:
            extra = inquiry if question.is_apart else further_variables(question)
            is_first = is_finite(question.query) and not extra and not question.instrument
            stage = 2 if isinstance(question.query, Trap | Livelock) else 0 if is_first else 1
            stage = 3 if question.is_aside else stage
            batches[stage, question.scope, (extra, question.instrument)].append((inquiry, question))
    return [batches[key] for key in sorted(batches, key=lambda key: key[0])]
