"""Sorts the inquiries' questions into batches that share a search, and reports each settled check."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from hanrei.checkers.interface import Checker
from hanrei.checks.inquiries import Check, Inquiry, Question
from hanrei.checks.search import Search
from hanrei.design import Design, Instrument, Scope
from hanrei.engine.limits import Limits
from hanrei.engine.outcomes import Outcome
from hanrei.engine.schedule import Batch, Subscriber, run_batches
from hanrei.engine.strategy import Strategy
from hanrei.reductions.slicing import Slice
from hanrei.steps.expressions import names_read
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Trap, conditions, is_finite

Asked = tuple[Inquiry, Question]


def run_inquiries(
    design: Design,
    inquiries: Sequence[Inquiry],
    checkers: Sequence[Checker],
    limits: Limits,
    strategy: Strategy,
    on_settled: Callable[[Check], None],
) -> None:
    """Calls `on_settled` once for every check."""
    unsettled = {check: None for check in inquiries if isinstance(check, Check)}
    searches: dict[tuple[Scope, Instrument | None], Search] = {}

    def search_for(question: Question) -> Search:
        scope, instrument = key = question.scope, question.instrument
        if key not in searches:
            searches[key] = Search(design, scope, instrument, checkers, limits, strategy)
            # An instrument changes no queue, so the room that the plain system needed is a good guess.
            searches[key].growth |= searches.get((scope, None), searches[key]).growth
        return searches[key]

    def take(inquiry: Inquiry, question: Question, outcome: Outcome) -> None:
        inquiry.receive(question, outcome, search_for(question))
        if isinstance(inquiry, Check) and inquiry in unsettled and inquiry.is_settled:
            del unsettled[inquiry]
            on_settled(inquiry)

    def batch_of(asked: list[Asked]) -> Batch:
        subscribers = [Subscriber(q.query, partial(i.wants, q), partial(take, i, q)) for i, q in asked]
        return Batch(partial(search_for, asked[0][1]), subscribers, asked[0][1].is_aside)

    run_batches([batch_of(asked) for asked in _batches(design, inquiries)], limits)
    for check in unsettled:
        on_settled(check)


def _batches(design: Design, inquiries: Sequence[Inquiry]) -> list[list[Asked]]:
    """Questions share a search unless one needs further attributes, such as an unbounded counter."""
    searched: dict[Scope, frozenset[str]] = {}

    def further_variables(question: Question) -> frozenset[str]:
        if isinstance(question.query, End | Trap) or not (read := names_read(conditions(question.query))):
            return frozenset()
        assembly = design.assembly(question.scope)
        if question.scope not in searched:
            states = {
                variable.name for actor in assembly.actors.values() for variable in actor.behavior.locations
            }
            queues = {queue.name for queue in assembly.system.queues}
            searched[question.scope] = (
                Slice(assembly.system, [], drops_width=True).variables | states | queues
            )
        # What an instrument adds is searched with it.
        return frozenset(read & assembly.world.variables.keys() - searched[question.scope])

    batches: dict[tuple[int, Scope, object], list[Asked]] = defaultdict(list)
    for inquiry in inquiries:
        for question in inquiry.questions:
            extra = inquiry if question.is_apart else further_variables(question)
            is_first = is_finite(question.query) and not extra and not question.instrument
            # A formula sees every order of steps, so it would keep the reductions from the others.
            stage = 2 if isinstance(question.query, Ltl | Ctl) else 0 if is_first else 1
            stage = 4 if question.is_aside else 3 if isinstance(question.query, Trap | Livelock) else stage
            batches[stage, question.scope, (extra, question.instrument)].append((inquiry, question))
    return [batches[key] for key in sorted(batches, key=lambda key: key[0])]
