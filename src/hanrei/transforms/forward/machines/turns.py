"""Where orthogonal regions take turns, by the rule of order.py.

A piece runs without a break: a behaviour, a decision, or the entering or leaving of one state.
"""

from collections.abc import Callable
from functools import cache, cached_property

from hanrei.steps import expressions as e
from hanrei.steps.statements import when
from hanrei.transforms.forward.control.program import Procedure, Program, Yield
from hanrei.transforms.forward.machines.chart import Region
from hanrei.transforms.forward.machines.configuration import Configuration
from hanrei.transforms.forward.order import Footprint, Footprints


class Turns:
    def __init__(self, configuration: Configuration) -> None:
        self._configuration, self._regions = configuration, configuration.chart.regions
        self._goes_on = e.negate(configuration.has_terminated) if len(self._regions) > 1 else e.TRUE
        self._pieces: list[tuple[Region, Callable[[], Footprint]]] = []
        self._beside: dict[Region | None, list[Region]] = {None: []}  # those that can run at the same time
        for region in self._regions:
            siblings = [other for other in region.owner.regions if other is not region]
            self._beside[region] = [*siblings, *self._beside[region.owner.region]]

    def unless_terminated(self, program: Program) -> Program:
        """What is left of a step does not happen once a region has reached a terminate pseudostate."""
        return when(self._goes_on, program)

    def before(self, region: Region | None, piece: Callable[[], Program]) -> Program:
        """Lets the other regions go first, if the piece conflicts with any of theirs.

        Every piece must be made known by a call of this before the first of the results is expanded.
        """
        if not region or not self._beside[region]:
            return ()
        footprint = cache(lambda: self._footprints.of(self.unless_terminated(piece())))
        self._pieces.append((region, footprint))

        def build() -> Program:
            conflicts = any(footprint().conflicts(self._totals[other]) for other in self._beside[region])
            return (Yield(),) if conflicts else ()

        return (Procedure("take turns", build),)

    def piece(self, region: Region | None, program: Program) -> Program:
        return (*self.before(region, lambda: program), *self.unless_terminated(program)) if program else ()

    @cached_property
    def _footprints(self) -> Footprints:
        return Footprints(self._configuration.world, self._configuration.owner)

    @cached_property
    def _totals(self) -> dict[Region, Footprint]:
        """Of all that runs in each region, at any depth."""
        totals = {region: Footprint() for region in self._regions}
        for region, footprint in self._pieces:
            totals[region].include(footprint())
        for region in reversed(self._regions):
            if region.owner.region:
                totals[region.owner.region].include(totals[region])
        return totals
