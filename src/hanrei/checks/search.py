"""Gives the engine one of a design's systems, and takes its outcomes back to that design."""

from collections.abc import Mapping, Sequence
from functools import partial

from hanrei.checkers.interface import Checker
from hanrei.design import Design, Monitor, Scope
from hanrei.engine.bounds import BoundedSearch
from hanrei.engine.limits import Limits
from hanrei.engine.outcomes import Cut, Refuted
from hanrei.engine.strategy import Strategy
from hanrei.readers.project import MAX_QUEUE
from hanrei.reductions.reducer import EXACT_PASSES, Reducer
from hanrei.steps.pumping import find_pump
from hanrei.steps.queries import Query, has_next
from hanrei.steps.statements import BOUND
from hanrei.steps.system import Queue, Trace
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.data.counting import EVERY_STEP
from hanrei.transforms.forward.hints import futile_sends, hints_for
from hanrei.transforms.reverse.runs import ReplayedRun


def reducer_for(
    assembly: Assembly, queries: Sequence[Query], passes: Sequence[str] = EXACT_PASSES
) -> Reducer:
    project, abstraction = assembly.world.project, None
    if project.abstract:
        from hanrei.checks.abstract_table import abstraction_of

        abstraction = partial(abstraction_of, assembly.world)
    hints, kept = partial(hints_for, assembly), futile_sends(assembly)
    return Reducer(assembly.system, queries, hints, kept, project.without, passes, abstraction)


class DesignSearch(BoundedSearch):
    def __init__(
        self,
        design: Design,
        scope: Scope,
        monitor: Monitor | None,
        checkers: Sequence[Checker],
        limits: Limits,
        strategy: Strategy,
    ) -> None:
        super().__init__(checkers, limits, strategy)
        self._assemble = partial(design.assembly, scope, monitor=monitor)
        self._has_change_events = bool(design.lowered.world.watches)
        self._by_growth: dict[frozenset[tuple[str, int]], Assembly] = {}
        if strategy.first_growth > 1:
            faults = design.assembly(scope).system.faults
            self.growth = {fault.text: strategy.first_growth for fault in faults if fault.kind == BOUND}

    def reducer(self, growth: Mapping[str, int], queries: Sequence[Query]) -> Reducer:
        if self._has_change_events and any(map(has_next, queries)):
            growth = {**growth, EVERY_STEP: 1}
        if (key := frozenset(growth.items())) not in self._by_growth:
            self._by_growth[key] = self._assemble(dict(growth))
        return reducer_for(self._by_growth[key], queries, self.strategy.passes)

    def can_grow(self, cut: Cut) -> bool:
        return not (queue := _full_queue(cut)) or queue.capacity < MAX_QUEUE

    def pump(self, cut: Cut, is_hasty: bool) -> Trace | None:
        """Prefers a pump in the shortened run. If `is_hasty`, gives up when the run as found has none."""
        if not _full_queue(cut):
            return None
        run = self.run(cut.run)
        assert run.found
        as_found = find_pump(run.interpreter, run.found)
        return None if is_hasty and not as_found else find_pump(run.interpreter, run.trace) or as_found

    def run(self, refuted: Refuted) -> ReplayedRun:
        projection = refuted.reduction.projection
        assembly = next(each for each in self._by_growth.values() if each.system is projection.original)
        return ReplayedRun(assembly, projection, refuted.query, refuted.trace, refuted.variant)


def _full_queue(cut: Cut) -> Queue | None:
    queues = cut.run.reduction.projection.original.queues
    return next((queue for queue in queues if queue.name == cut.fault.element.queue), None)
