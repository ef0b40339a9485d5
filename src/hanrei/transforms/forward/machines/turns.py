"""Where orthogonal regions take turns, by the rule of order.py.

A piece runs without a break: a behaviour, a decision, or the entering or leaving of one state.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property

from hanrei.steps import expressions as e
from hanrei.steps.graphs import reachable
from hanrei.steps.statements import when
from hanrei.transforms.forward.control.program import Procedure, Program, Yield
from hanrei.transforms.forward.data.events import key_of
from hanrei.transforms.forward.machines.chart import Arc, Region
from hanrei.transforms.forward.machines.configuration import Configuration
from hanrei.transforms.forward.order import Footprint, Footprints

PLAIN = ("state", "choice", "junction")
Pair = tuple[Region, Region]  # one that holds a piece, at any depth, and a sibling that may run meanwhile


class Turns:
    def __init__(self, configuration: Configuration) -> None:
        self._configuration, self._regions = configuration, configuration.chart.regions
        self._goes_on = e.negate(configuration.has_terminated) if len(self._regions) > 1 else e.TRUE
        self._pieces: list[tuple[list[Pair], Callable[[], Footprint]]] = []
        self._takers: dict[tuple[str, str], set[Region]] = defaultdict(set)  # of each trigger, at any depth
        signals = [*configuration.world.types.signals.values()]
        for arc in configuration.chart.arcs:
            for trigger in (each for each in arc.triggers if each.kind != "time"):  # a timer is one state's
                self._takers[key_of(trigger)].update(arc.source.regions_above())
                signals += [trigger.signal] if trigger.signal else []
        # Different triggers can share an event only by way of `*` or a general signal.
        self._are_apart = ("any", "") not in self._takers and not any(each.generals for each in signals)

    def unless_terminated(self, program: Program) -> Program:
        """What is left of a step does not happen once a region has reached a terminate pseudostate."""
        return when(self._goes_on, program)

    def before(self, region: Region | None, piece: Callable[[], Program], via: Sequence[Arc] = ()) -> Program:
        """Lets the other regions go first, if the piece conflicts with any of theirs.

        Every piece must be made known by a call of this before the first of the results is expanded.
        """
        if not region or not (pairs := self._beside(region, via)):
            return ()
        footprint = cache(lambda: self._footprints.of(self.unless_terminated(piece())))
        self._pieces.append((pairs, footprint))

        def build() -> Program:
            conflicts = any(footprint().conflicts(self._totals[other, own]) for own, other in pairs)
            return (Yield(),) if conflicts else ()

        return (Procedure("take turns", build),)

    def piece(self, region: Region | None, program: Program, via: Sequence[Arc] = ()) -> Program:
        return program and (*self.before(region, lambda: program, via), *self.unless_terminated(program))

    def _beside(self, region: Region, via: Sequence[Arc]) -> list[Pair]:
        """If the arcs `via` are the only ways to the piece, a region must take one of their events too."""
        above = region, *region.owner.regions_above()
        pairs = [(own, other) for own in above for other in own.owner.regions if other is not own]
        arcs = reachable(via if pairs else (), lambda arc: () if arc.source.is_state else arc.source.incoming)
        # Regions also run together when they are entered, and when a join gathers them.
        starts_inside = all(a.source.kind in PLAIN and region in a.source.regions_above() for a in arcs)
        may_join = any(arc.target.kind in ("join", "exitPoint") for arc in arcs)
        if not (arcs and starts_inside and self._are_apart) or may_join:
            return pairs
        takers = [self._takers[key_of(trigger)] for arc in arcs for trigger in arc.triggers]
        return [(own, other) for own, other in pairs if any(other in regions for regions in takers)]

    @cached_property
    def _footprints(self) -> Footprints:
        return Footprints(self._configuration.world, self._configuration.owner)

    @cached_property
    def _totals(self) -> dict[Pair, Footprint]:
        """Of all that may run in the first region, at any depth, beside the second."""
        totals = defaultdict[Pair, Footprint](Footprint)
        for pairs, footprint in self._pieces:
            for pair in pairs:
                totals[pair].include(footprint())
        return totals
