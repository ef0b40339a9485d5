"""Joins, and exit points that orthogonal regions lead to: when all their branches are there.

A triggerless branch stays in its source state until the whole join can fire (UML 2.5.1, 14.2.3.7). A
branch with a trigger, or from a pseudostate, cannot stay: it leaves its region and waits (PSSM 1.0).
"""

from hanrei.steps import expressions as e
from hanrei.steps.expressions import Expr, Var
from hanrei.transforms.forward.machines.behaviors import MachineBehaviors
from hanrei.transforms.forward.machines.chart import Arc, Region, Vertex


def stays(arc: Arc) -> bool:
    return arc.source.kind == "state" and not arc.triggers


class Joins:
    def __init__(self, behaviors: MachineBehaviors) -> None:
        self.behaviors, self.configuration = behaviors, behaviors.configuration
        self.lanes: dict[Arc, Region] = {}  # the region that an arc into a join stands for
        self.arrived: dict[Vertex, dict[Region, Var]] = {}
        for vertex in behaviors.chart.vertices:
            if vertex.kind in ("join", "exitPoint"):
                self._find_lanes(vertex)

    def _find_lanes(self, join: Vertex) -> None:
        world, owner = self.behaviors.world, self.configuration.owner
        paths = {arc: list(arc.source.regions_above()) for arc in join.incoming}
        used = {region for path in paths.values() for region in path}
        for arc, path in paths.items():
            inside = [region for region in path if join.region and region.depth > join.region.depth]
            if lane := next((r for r in inside if sum(other in used for other in r.owner.regions) > 1), None):
                self.lanes[arc] = lane
                flags = self.arrived.setdefault(join, {})
                if lane not in flags:
                    flags[lane] = world.variable(f"{owner}.at {join.name}", owner, 1)

    def is_complete(self, state: Vertex) -> Expr:
        """Its regions and its do-activity have ended."""
        configuration, doing = self.configuration, self.behaviors.doing.get(state)
        regions = (configuration.is_final(region, configuration.current) for region in state.regions)
        return e.all_of(*regions, doing.finished if doing else e.TRUE)

    def other_lanes(self, arc: Arc) -> dict[Region, list[tuple[Arc, Expr]]]:
        """For each other branch of the arc's join, the triggerless arcs, with when each could go."""
        others = [lane for lane in self.arrived[arc.target] if lane is not self.lanes[arc]]
        staying = [each for each in arc.target.incoming if stays(each)]
        return {lane: [(a, self._can_go(a)) for a in staying if self.lanes.get(a) is lane] for lane in others}

    def is_last(self, arc: Arc) -> Expr:
        """Every other branch is at the join, or ready to go there."""
        arrived = self.arrived[arc.target]
        lanes = self.other_lanes(arc).items()
        return e.all_of(*(e.any_of(arrived[lane], *(test for _, test in arcs)) for lane, arcs in lanes))

    def _can_go(self, arc: Arc) -> Expr:
        is_active = self.configuration.is_active(arc.source)
        return e.all_of(is_active, self.is_complete(arc.source), self.behaviors.guard[arc].truth.may)
