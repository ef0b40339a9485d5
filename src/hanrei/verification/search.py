"""Puts queries about one system to the checkers, and sees to it that no `holds` rests on a search cut short.

A guessed bound that is reached is raised, and the search starts again. Any other fault ends its run, so
that what would follow it stays unknown.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from hanrei.checkers.interface import Answer, Checker, Declined, Exhausted, Found, Undecided
from hanrei.design import Design, Instrument, Scope
from hanrei.readers.project import MAX_QUEUE
from hanrei.steps.queries import Ctl, Ltl, Occurs, Query, labels, variants
from hanrei.steps.statements import Label
from hanrei.transforms.forward.labels import Kind
from hanrei.verification.answering import TOO_SHORT
from hanrei.verification.excess import likely_causes
from hanrei.verification.limits import Limits
from hanrei.verification.portfolio import Portfolio
from hanrei.verification.reduced import Reduced, is_bound
from hanrei.verification.runs import Run

MAX_GROWTH = 64
SECONDS_AFTER_A_CUT = 5.0  # such a search can still find a fault, but can prove nothing
_GROWN = "a bound has been raised"

# Stand-ins for the faults of a kind, whichever of them a reduced system turns out to have.
OVERFLOW, RANGE_ERROR = Occurs(frozenset()), Occurs(frozenset())
FAULT_QUERIES: dict[str, Query] = {Kind.OVERFLOW: OVERFLOW, Kind.RANGE: RANGE_ERROR}


@dataclass(frozen=True)
class Outcome:
    """A run; or with none, a reason why it is not known whether there is one; or neither."""

    query: Query
    checker: str
    run: Run | None = None
    reason: str | None = None
    is_declined: bool = False


class Search:
    def __init__(
        self,
        design: Design,
        scope: Scope,
        checkers: Sequence[Checker],
        limits: Limits,
        instrument: Instrument | None = None,
    ) -> None:
        self.design, self.scope, self.checkers, self.limits = design, scope, checkers, limits
        self.instrument, self._portfolio = instrument, Portfolio(checkers, limits)
        self.assembly = design.assembly(scope, None, instrument)
        self._growth: dict[str, int] = {}
        self._never: set[Label] = set()  # the faults known not to happen
        self._cuts: dict[str, str] = {}  # those that do, in words
        self._fault_runs: dict[Query, Run] = {}

    def branch(self) -> Search:
        """Another search with the bounds reached so far, to use while this one is under way."""
        other = Search(self.design, self.scope, self.checkers, self.limits, self.instrument)
        other.assembly, other._growth, other._cuts = self.assembly, dict(self._growth), dict(self._cuts)
        return other

    def learn_from(self, plain: Search) -> None:
        """Watching a system changes neither the bounds that it needs nor the faults that it is free of."""
        self._growth, self._never = dict(plain._growth), set(plain._never)
        self.assembly = self.design.assembly(self.scope, self._growth, self.instrument)

    def ask(self, queries: Sequence[Query], deadline: float) -> Generator[Outcome, None, None]:
        """One outcome for each query, as soon as it is known; with variants, a run for each before it."""
        formulas = [query for query in queries if isinstance(query, Ltl | Ctl)]
        pending: list[Query] = [query for query in queries if not isinstance(query, Ltl | Ctl)]
        seen: set[tuple[Query, int]] = set()
        if self._cuts:
            deadline = min(deadline, self.limits.deadline(at_most=SECONDS_AFTER_A_CUT))
        while True:
            reduced = Reduced(self.assembly, queries)
            doubt = yield from self._with_faults(reduced, pending, seen, deadline)
            if doubt is not _GROWN:
                break
        for query in [query for query in formulas if doubt and isinstance(query, Ctl)]:
            formulas.remove(query)
            yield Outcome(query, self.checkers[0].name, reason=doubt)
        with closing(self._portfolio.answers(reduced, formulas, deadline)) as answers:
            for checker, answer in answers:
                yield self._outcome(reduced, checker, answer, doubt)

    def _with_faults(
        self, reduced: Reduced, queries: list[Query], seen: set[tuple[Query, int]], deadline: float
    ) -> Generator[Outcome, None, str | None]:
        """Takes answered queries off the list, and returns why no search of this system is complete."""
        faults = {
            Occurs(frozenset(group - self._never)): key
            for key, group in reduced.faults.items()
            if key not in self._cuts and group - self._never
        }
        asked = [query for query in queries if not isinstance(query, Occurs) or query.labels]
        held: list[tuple[str, Answer]] = []
        undecided: str | None = None
        with closing(self._portfolio.answers(reduced, [*faults, *asked], deadline)) as answers:
            for checker, answer in answers:
                query = answer.query
                if not isinstance(answer, Found):
                    if query not in faults:
                        held.append((checker, answer))
                    elif isinstance(answer, Undecided):
                        undecided = answer.reason
                    elif not (reduced.is_reordered and is_bound(query)):
                        self._never |= labels(query)
                elif isinstance(query, Occurs) and query in faults:
                    if self._meet_fault(Run(reduced, query, answer.trace), faults[query]):
                        return _GROWN
                    yield from self._known_faults(queries)
                elif (query, answer.variant) not in seen:
                    seen.add((query, answer.variant))
                    if not variants(query):
                        queries.remove(query)
                    yield self._outcome(reduced, checker, answer, None)
        yield from self._known_faults(queries)
        doubt = next(iter(self._cuts.values()), undecided)
        for checker, answer in held:
            yield self._outcome(reduced, checker, answer, doubt)
        for query in (query for query in queries if isinstance(query, Occurs) and not query.labels):
            is_abstracted = query is OVERFLOW and reduced.has_unmeasured_queues
            reason = doubt or ("queues are not measured under [abstract]" if is_abstracted else None)
            yield Outcome(
                query, self.checkers[0].name, reason=reason if self._could_happen(query, reduced) else None
            )
        return doubt

    def _could_happen(self, query: Query, reduced: Reduced) -> bool:
        """Narrowing has taken it that faults end runs, so only the full system can rule one out for good."""
        if query is OVERFLOW:
            return any(fault.element.queue for fault in reduced.possible_faults)
        return query is RANGE_ERROR and any(
            f.kind in (Kind.RANGE, Kind.WIDTH) for f in reduced.possible_faults
        )

    def _known_faults(self, queries: list[Query]) -> Iterator[Outcome]:
        for query, run in self._fault_runs.items():
            if query in queries:
                queries.remove(query)
                yield Outcome(query, self.checkers[0].name, run)

    def _meet_fault(self, run: Run, key: str) -> bool:
        """Whether a bound has been raised."""
        fault = run.found_label
        if fault.kind != Kind.LIMIT:
            what = f"the queue of {fault.owner} overflows" if fault.kind == Kind.OVERFLOW else fault.text
            self._cuts[key] = f"a run ends where {what}, and what would follow is not searched"
            if key in FAULT_QUERIES:
                self._fault_runs[FAULT_QUERIES[key]] = run
            return False
        queue = next((each for each in run.reduced.system.queues if each.name == fault.element.queue), None)
        # In a large system, a short run costs more than a search with more room.
        is_hasty = run.reduced.is_large and key not in self._growth
        if queue and run.cut_to_pump(is_hasty):
            self._fault_runs.setdefault(OVERFLOW, run)
            self._cuts[key] = (
                "a queue grows without bound (see queue-overflow); set `queue` and `overflow` to bound it"
            )
            return False
        factor = self._growth.get(key, 1) * (4 if is_hasty else 2)
        if factor > MAX_GROWTH or (queue and queue.capacity >= MAX_QUEUE):
            advice = "; set `queue` and `overflow` to bound it" if queue else ""
            self._cuts[key] = f"{key} passed the largest size that is searched{advice}"
            return False
        self._growth[key] = factor
        self.assembly, self._never = self.design.assembly(self.scope, self._growth, self.instrument), set()
        return True

    def _outcome(self, reduced: Reduced, checker: str, answer: Answer, doubt: str | None) -> Outcome:
        if isinstance(answer, Found):
            return Outcome(answer.query, checker, Run(reduced, answer.query, answer.trace, answer.variant))
        if isinstance(answer, Exhausted) or (doubt and answer.reason == TOO_SHORT):
            return Outcome(answer.query, checker, reason=doubt)
        if isinstance(answer, Declined):
            return Outcome(answer.query, checker, reason=answer.reason, is_declined=True)
        return Outcome(answer.query, checker, reason=answer.reason + likely_causes(reduced))
