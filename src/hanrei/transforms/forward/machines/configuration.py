"""The variables that say which states are active: one for each region, never their product."""

from collections.abc import Callable, Mapping

from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, ZERO, Const, Expr, Var
from hanrei.steps.statements import Emit, when
from hanrei.transforms.forward.code.names import select
from hanrei.transforms.forward.control.program import Procedure, Program, concat, put
from hanrei.transforms.forward.data.reactions import ControlLocation
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.machines.chart import HISTORIES, Chart, Region, Vertex
from hanrei.transforms.forward.world import World


class Configuration:
    """A region's variable is 0 while it is inactive.

    `current` is the active configuration at each moment of a step. `shown` is that after the last whole step,
    so a suspended transition shows its source state; `commit` updates it. A flat machine needs only `shown`,
    unless its states are tested within a step.
    """

    def __init__(self, world: World, owner: str, chart: Chart) -> None:
        self.world, self.owner, self.chart = world, owner, chart
        self.is_tested = any(state.name in world.mentions.tested_states for state in chart.states)
        has_points = any(vertex.state for vertex in chart.vertices)
        self.is_flat = len(chart.regions) == 1 and not has_points and not self.is_tested
        self.code: dict[Vertex, Const] = {}
        self.at_join: dict[Region, Const] = {}  # the region's branch has reached a join, and waits
        self.current: dict[Region, Var] = {}
        self.shown: dict[Region, Var] = {}
        self.memory: dict[Region, Var] = {}  # the state last left, where a history needs it
        self._under_deep_history: set[Region] = set()
        for region in chart.regions:
            self._declare(region)
        can_terminate = any(vertex.kind == "terminate" for vertex in chart.vertices)
        self.terminated = world.variable(f"{owner}.terminated", owner, 1)
        all_final = e.all_of(*(self.is_final(region, self.shown) for region in chart.root.regions))
        self.has_terminated = self.terminated if can_terminate else FALSE
        self.finished = e.named(f"{owner} finished", e.any_of(self.has_terminated, all_final))
        self.position_names = ["", *(state.name for state in chart.states)]
        self._number = {state: Const(number) for number, state in enumerate(chart.states, 1)}
        top = chart.root.regions[0]
        self.position = self.shown[top] if self.is_flat else e.named(f"{owner} position", self._position(top))
        self.commit: Program = () if self.is_flat else (Procedure("show the new states", self._commit),)

    def _declare(self, region: Region) -> None:
        states, above = region.states, region.owner.region
        for number, state in enumerate(states, 1):
            self.code[state] = Const(number, state.name)
        self.at_join[region] = Const(len(states) + 1, "at a join")
        names = {number: state.name for number, state in enumerate(states, 1)}
        words = [self.owner, region.owner.name if above else "state"]
        words += [region.element.name or "region"] if len(region.owner.regions) > 1 else []
        highest = len(states) + (not self.is_flat)

        def declare(suffix: str) -> Var:
            return self.world.variable(".".join(words) + suffix, self.owner, highest, names=names)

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
        may_be_left_out = region.initial is None and region.owner.region
        return e.any_of(*finals, e.equal(variables[region], ZERO) if may_be_left_out else FALSE)

    def is_shown(self, state: Vertex) -> Expr:
        return self.is_active(state, self.shown)

    def is_last_entered(self, state: Vertex) -> Expr:
        """It is active, or the step has left it and has yet to enter a state in its place."""
        assert state.region
        is_empty = e.equal(self.current[state.region], ZERO)
        is_within = self.is_last_entered(state.region.owner) if state.region.depth else TRUE
        return e.any_of(self.is_active(state), e.all_of(is_empty, self.is_shown(state), is_within))

    def in_state(self, name: str, test: Callable[[Vertex], Expr]) -> Expr | None:
        found = self.chart.states_named(name)
        return e.any_of(*map(test, found)) if found else None

    @property
    def locations(self) -> dict[Var, Mapping[int, ControlLocation]]:
        found: dict[Vertex, ControlLocation] = {}
        for state in self.chart.states:
            assert state.region
            triggers = tuple(trigger for arc in state.outgoing for trigger in arc.triggers)
            parent = found.get(state.region.owner)
            found[state] = ControlLocation(state.name, state.element, triggers, bool(state.outgoing), parent)
        return {
            variable: {self.code[state].value: found[state] for state in region.states}
            for region, variable in self.shown.items()
        }

    def _position(self, region: Region) -> Expr:
        """The number of the innermost active state, down the first region of each."""
        options: list[tuple[Expr, Expr]] = []
        options.append((e.equal(self.shown[region], ZERO), self._number.get(region.owner, ZERO)))
        for state in region.states:
            inner = self._position(state.regions[0]) if state.regions else self._number[state]
            options.append((self.is_shown(state), e.named(f"{state.name} position", inner)))
        return select(options)

    def _commit(self) -> Program:
        return concat(self.show(region, current) for region, current in self.current.items())

    def show(self, region: Region, code: Expr) -> Program:
        """To show another state than before counts as progress."""
        shown = self.shown[region]
        return *when(e.binary("!=", shown, code), [Emit(label(Kind.CHANGE, self.owner))]), put(shown, code)
