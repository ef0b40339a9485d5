"""Sorts the analyses' tasks into batches that share a search, and reports each settled check."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial

from hanrei.checkers.interface import Checker
from hanrei.checks.analyses import Analysis, Check, SearchTask
from hanrei.checks.search import DesignSearch
from hanrei.design import Design, Monitor, Scope
from hanrei.engine.limits import Limits
from hanrei.engine.outcomes import Outcome
from hanrei.engine.schedule import Batch, Subscriber, run_batches
from hanrei.engine.strategy import Strategy
from hanrei.reductions.slicing import Slice
from hanrei.steps.expressions import names_read
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Trap, conditions, is_finite

Asked = tuple[Analysis, SearchTask]


def run_analyses(
    design: Design,
    analyses: Sequence[Analysis],
    checkers: Sequence[Checker],
    limits: Limits,
    strategy: Strategy,
    on_settled: Callable[[Check], None],
) -> None:
    """Calls `on_settled` once for every check."""
    unsettled: dict[Analysis, Check] = {check: check for check in analyses if isinstance(check, Check)}
    searches: dict[tuple[Scope, Monitor | None], DesignSearch] = {}

    def search_for(task: SearchTask) -> DesignSearch:
        scope, monitor = key = task.scope, task.monitor
        if key not in searches:
            searches[key] = DesignSearch(design, scope, monitor, checkers, limits, strategy)
            # A monitor changes no queue, so the room that the plain system needed is a good guess.
            searches[key].growth |= searches.get((scope, None), searches[key]).growth
        return searches[key]

    def take(analysis: Analysis, task: SearchTask, outcome: Outcome) -> None:
        analysis.receive(task, outcome, search_for(task))
        if analysis in unsettled and not any(map(analysis.wants, analysis.tasks)):
            on_settled(unsettled.pop(analysis))

    def batch_of(asked: list[Asked]) -> Batch:
        subscribers = [
            Subscriber(task.query, partial(a.wants, task), partial(take, a, task)) for a, task in asked
        ]
        return Batch(partial(search_for, asked[0][1]), subscribers, asked[0][1].is_aside)

    run_batches([batch_of(asked) for asked in _batches(design, analyses)], limits)
    for check in unsettled.values():
        on_settled(check)


def _batches(design: Design, analyses: Sequence[Analysis]) -> list[list[Asked]]:
    """Tasks share a search unless one needs further attributes, such as an unbounded counter."""

    @cache
    def searched(scope: Scope) -> frozenset[str]:
        assembly = design.assembly(scope)
        states = {v.name for actor in assembly.actors.values() for v in actor.behavior.locations}
        return Slice(assembly.system, [], drops_width=True).variables | states

    def further_variables(task: SearchTask) -> frozenset[str]:
        if isinstance(task.query, End | Trap) or not (read := names_read(conditions(task.query))):
            return frozenset()
        # What a monitor adds is searched with it.
        return frozenset(read & design.lowered.world.variables.keys() - searched(task.scope))

    batches: dict[tuple[int, Scope, object], list[Asked]] = defaultdict(list)
    for analysis in analyses:
        for task in analysis.tasks:
            extra = analysis if task.is_apart else further_variables(task)
            is_first = is_finite(task.query) and not extra and not task.monitor
            # A formula sees every order of steps, so it would keep the reductions from the others.
            stage = 2 if isinstance(task.query, Ltl | Ctl) else 0 if is_first else 1
            stage = 4 if task.is_aside else 3 if isinstance(task.query, Trap | Livelock) else stage
            batches[stage, task.scope, (extra, task.monitor)].append((analysis, task))
    return [batches[key] for key in sorted(batches, key=lambda key: key[0])]
