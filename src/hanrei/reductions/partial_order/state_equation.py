"""Proves facts about queues without a search, by linear programming.

Each reachable marking of the Petri net is the first one plus a sum of the net's transitions, each taken
some number of times: the state equation (Murata, 1989). What no such sum allows, no run does.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from math import inf, prod
from typing import Any

from hanrei.reductions.partial_order.petri_net import EventPlace, NetTransition
from hanrei.reductions.specialising import substitute
from hanrei.steps import expressions as e
from hanrei.steps.system import System

MAX_PROGRAMS = 2000
MAX_SITUATIONS = 64  # combinations of values on which a queue's deferral depends


class StateEquation:
    """`known` holds, for each queue whose length is a guess, the kinds that cannot outnumber its capacity."""

    def __init__(
        self, system: System, transitions: Sequence[NetTransition], known: Mapping[str, frozenset[int]]
    ) -> None:
        self._transitions, self._known = transitions, known
        self._variables = {variable.name: variable for variable in system.variables}
        self._queues = {queue.name: queue for queue in system.queues}
        self._rows: dict[Hashable, dict[int, int]] = defaultdict(dict)
        for column, transition in enumerate(transitions):
            for place, amount in transition.change.items():
                self._rows[place][column] = amount
        self._number = {place: number for number, place in enumerate(self._rows)}
        self._programs_left = MAX_PROGRAMS
        self.are_apart = cache(self._are_apart)

    def bounded_queues(self) -> set[str]:
        """The queues of guessed capacity whose length has a finite maximum over the state equation."""
        doubted: dict[str, list[Hashable]] = defaultdict(list)
        for place in self._rows:
            if isinstance(place, EventPlace) and place.kind not in self._known.get(place.queue, {place.kind}):
                doubted[place.queue].append(place)
        if not doubted or self._has_maximum([place for places in doubted.values() for place in places]):
            return set(self._known)
        return {queue for queue in self._known if queue not in doubted or self._has_maximum(doubted[queue])}

    def _are_apart(self, queue: str, kinds: frozenset[int]) -> bool:
        """Whether the queue never holds ready events of both kinds at once, so that their order is moot."""
        if len(kinds) != 2:
            return False
        deferred = self._queues[queue].deferred
        read = [self._variables[name] for name in sorted(e.names_read([deferred]))]
        ranges = [range(variable.low, variable.high + 1) for variable in read]
        if prod(map(len, ranges)) > MAX_SITUATIONS:
            return False
        for values in product(*ranges):
            situation = [(variable.name, value) for variable, value in zip(read, values, strict=True)]
            known: dict[e.Expr, e.Const] = {e.Var(name): e.Const(value) for name, value in situation}
            if all(substitute(known | {e.Field(): e.Const(kind)})(deferred) != e.TRUE for kind in kinds):
                marked: list[Hashable] = [*situation, *(EventPlace(queue, kind) for kind in kinds)]
                if self._may_be_marked([place for place in marked if place in self._rows]):
                    return False
        return True

    def _limits(self, place: Hashable, at_least: float = 0) -> tuple[float, float]:
        """How far the transitions may change the place."""
        match place:
            case EventPlace(queue, kind):
                is_limited = kind in self._known.get(queue, {kind})
                return at_least, self._queues[queue].capacity if is_limited else inf
            case (str() as name, int() as value):
                first = self._variables[name].initial == value
                return at_least - first, 1 - first
            case str():
                counter = self._variables[place]
                return counter.low - counter.initial, counter.high - counter.initial
        return 0, 1  # a variable is on its way to or from a value that has no place

    @cached_property
    def _solver(self) -> Any:
        import highspy

        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        solver.silent()
        solver.setOptionValue("presolve", "off")  # each program starts from the last one's solution
        for _ in self._transitions:
            solver.addVar(0, inf)
        for place, row in self._rows.items():
            solver.addRow(*self._limits(place), len(row), [*row], [*row.values()])
        return solver

    def _status(self) -> str:
        self._programs_left -= 1
        if self._programs_left < 0:
            return "not solved"
        self._solver.run()
        return str(self._solver.getModelStatus().name)

    def _has_maximum(self, places: Sequence[Hashable]) -> bool:
        gains: dict[int, int] = defaultdict(int)
        for column, amount in (entry for place in places for entry in self._rows[place].items()):
            gains[column] += amount
        for column, gain in gains.items():
            self._solver.changeColCost(column, -gain)
        is_bounded = self._status() == "kOptimal"
        for column in gains:
            self._solver.changeColCost(column, 0)
        return is_bounded

    def _may_be_marked(self, places: Sequence[Hashable]) -> bool:
        for place in places:
            self._solver.changeRowBounds(self._number[place], *self._limits(place, 1))
        is_possible = self._status() != "kInfeasible"
        for place in places:
            self._solver.changeRowBounds(self._number[place], *self._limits(place))
        return is_possible
