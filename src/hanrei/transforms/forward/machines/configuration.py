"""The variables that say which states are active: one for each region, never their product."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, ZERO, Const, Expr, Var
from hanrei.steps.statements import Emit, when
from hanrei.transforms.forward.control.program import Procedure, Program, put
from hanrei.transforms.forward.data.names import select
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.machines.chart import HISTORIES, Chart, Region, Vertex
from hanrei.transforms.forward.reactions import Whereabouts
from hanrei.transforms.forward.world import World


class Configuration:
    """A region's variable is 0 while it is inactive.

    A suspended transition shows its source state. So in a flat machine the variable changes only when the
    transition ends; any other machine keeps a second, `shown` set of variables, which `commit` updates.
    """

    def __init__(self, world: World, owner: str, chart: Chart) -> None:
        self.world, self.owner, self.chart = world, owner, chart
        self.is_flat = len(chart.regions) == 1 and not any(vertex.state for vertex in chart.vertices)
        self.code: dict[Vertex, Const] = {}
        self.at_join: dict[Region, Const] = {}  # the region's branch has reached a join, and waits
        self.current: dict[Region, Var] = {}
        self.shown: dict[Region, Var] = {}
        self.memory: dict[Region, Var] = {}  # the state last left, where a history needs it
        self._by_name: dict[str, list[Vertex]] = defaultdict(list)
        self._under_deep_history: set[Region] = set()
        for region in chart.regions:
            self._declare(region)
        self.can_terminate = any(vertex.kind == "terminate" for vertex in chart.vertices)
        self.terminated = world.variable(f"{owner}.terminated", owner, 1)
        all_final = e.all_of(*(self.is_final(region, self.shown) for region in chart.root.regions))
        self.finished = e.named(
            f"{owner} finished", e.any_of(self.terminated if self.can_terminate else FALSE, all_final)
        )
        self.position_names = ["", *(state.name for state in chart.states)]
        self._number = {state: Const(number) for number, state in enumerate(chart.states, 1)}
        top = chart.root.regions[0]
        self.position = self.shown[top] if self.is_flat else e.named(f"{owner} position", self._position(top))
        self.commit: Program = () if self.is_flat else (Procedure("show the new states", self._commit),)

    def _declare(self, region: Region) -> None:
        states, above = region.states, region.owner.region
        for number, state in enumerate(states, 1):
            self.code[state] = Const(number, state.name)
            self._by_name[state.name].append(state)
        self.at_join[region] = Const(len(states) + 1, "at a join")
        names = {number: state.name for number, state in enumerate(states, 1)}
        words = [self.owner, region.owner.name if above else "state"]
        title = ".".join(
            [*words, region.element.name or "region"] if len(region.owner.regions) > 1 else words
        )

        def declare(suffix: str) -> Var:
            return self.world.variable(
                title + suffix, self.owner, len(states) + (not self.is_flat), names=names
            )

        self.current[region] = declare("")
        self.shown[region] = self.current[region] if self.is_flat else declare(" shown")
        kinds = {vertex.kind for vertex in region.vertices}
        if "deepHistory" in kinds or above in self._under_deep_history:
            self._under_deep_history.add(region)
        if region in self._under_deep_history or not kinds.isdisjoint(HISTORIES):
            self.memory[region] = declare(" history")

    def is_active(self, state: Vertex, variables: Mapping[Region, Var] | None = None) -> Expr:
        assert state.region
        return e.equal((variables or self.current)[state.region], self.code[state])

    def is_final(self, region: Region, variables: Mapping[Region, Var]) -> Expr:
        """A region with no initial pseudostate that was never entered counts too, as in PSSM."""
        finals = [self.is_active(state, variables) for state in region.states if state.kind == "final"]
        is_ignored = (
            e.equal(variables[region], ZERO) if region.initial is None and region.owner.region else FALSE
        )
        return e.any_of(*finals, is_ignored)

    def in_state(self, name: str) -> Expr | None:
        """A name such as `Outer.Inner` tells apart states of one name."""
        found = self._by_name.get(name)
        if not found:
            *outer, last = name.split(".")
            found = [state for state in self._by_name.get(last, []) if _lies_in(state, outer)]
        return e.any_of(*(self.is_active(state, self.shown) for state in found)) if found else None

    @property
    def whereabouts(self) -> dict[Var, Mapping[int, Whereabouts]]:
        found: dict[Vertex, Whereabouts] = {}
        for state in self.chart.states:
            assert state.region
            triggers = tuple(trigger for arc in state.outgoing for trigger in arc.triggers)
            parent = found.get(state.region.owner)
            found[state] = Whereabouts(state.name, state.element, triggers, bool(state.outgoing), parent)
        return {
            variable: {self.code[state].value: found[state] for state in region.states}
            for region, variable in self.shown.items()
        }

    def _position(self, region: Region) -> Expr:
        """The number of the innermost active state, down the first region of each."""
        options: list[tuple[Expr, Expr]] = [
            (e.equal(self.shown[region], ZERO), self._number.get(region.owner, ZERO))
        ]
        for state in region.states:
            inner = (
                e.named(f"{state.name} position", self._position(state.regions[0])) if state.regions else None
            )
            options.append((self.is_active(state, self.shown), inner or self._number[state]))
        return select(options)

    def _commit(self) -> Program:
        changed = Emit(label(Kind.CHANGE, self.owner))
        return tuple(
            statement
            for region, shown in self.shown.items()
            for statement in (
                *when(e.binary("!=", shown, self.current[region]), [changed]),
                put(shown, self.current[region]),
            )
        )


def _lies_in(state: Vertex, outer: list[str]) -> bool:
    names = (name for region in state.regions_above() for name in (region.element.name, region.owner.name))
    return all(name in names for name in reversed(outer))
