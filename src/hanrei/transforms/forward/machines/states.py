"""Entering and leaving single states, and what each keeps while it is active."""

from __future__ import annotations

from collections import defaultdict

from hanrei.steps import expressions as e
from hanrei.steps.expressions import Var
from hanrei.steps.statements import Emit, cases, when
from hanrei.transforms.forward.control.program import Procedure, Program, clear, in_parallel, put
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.machines.chart import Region, Vertex
from hanrei.transforms.forward.machines.configuration import Configuration
from hanrei.transforms.forward.machines.junctions import Junctions


class States:
    def __init__(self, configuration: Configuration, junctions: Junctions) -> None:
        self.configuration, self.behaviors, self.owner = (
            configuration,
            junctions.behaviors,
            configuration.owner,
        )
        self.spent: dict[Vertex, dict[str, Var]] = defaultdict(dict)
        self._waiting: dict[Region, list[Var]] = defaultdict(list)
        for flags in junctions.joins.arrived.values():
            for lane, flag in flags.items():
                self._waiting[lane].append(flag)
        self._exits: dict[Vertex | Region, Procedure] = {}

    def spent_flag(self, state: Vertex, event: str) -> Var:
        """Says that the state's completion, or one of its time events, has come since it was entered."""
        if event not in self.spent[state]:
            title = f"{self.owner}.{state.name} {event or 'completion'} spent"
            self.spent[state][event] = self.configuration.world.variable(title, self.owner, 1)
        return self.spent[state][event]

    def enter(self, state: Vertex) -> Program:
        """The state itself, without its regions."""
        assert state.region
        variable, code = self.configuration.current[state.region], self.configuration.code[state]
        entered = Emit(label(Kind.ENTER, self.owner, state.name, element=state.element))
        doing = self.behaviors.doing[state].start() if state in self.behaviors.doing else ()
        if self.configuration.is_flat:
            changed = when(e.binary("!=", variable, code), [Emit(label(Kind.CHANGE, self.owner))])
            return entered, *self.behaviors.entry[state], *doing, *changed, put(variable, code)
        completion = self.spent[state.region.owner].get("") if state.kind == "final" else None
        again = clear([completion] if completion else [])
        return entered, put(variable, code), *again, *self.behaviors.entry[state], *doing

    def exit(self, state: Vertex) -> Program:
        def build() -> Program:
            assert state.region
            configuration, region = self.configuration, state.region
            inner = in_parallel(self.exit_region(each) for each in state.regions)
            doing = self.behaviors.doing[state].abort() if state in self.behaviors.doing else ()
            memory = (
                [put(configuration.memory[region], configuration.code[state])]
                if region in configuration.memory
                else []
            )
            own = [
                *self.spent[state].values(),
                *([] if configuration.is_flat else [configuration.current[region]]),
            ]
            return *inner, *doing, *self.behaviors.exit[state], *memory, *clear(own)

        return (self._exits.setdefault(state, Procedure(f"leave {state.name}", build)),)

    def exit_region(self, region: Region) -> Program:
        """Whatever is active in the region."""

        def is_plain(state: Vertex) -> bool:
            has_own = (
                state.regions
                or self.behaviors.exit[state]
                or self.spent[state]
                or state in self.behaviors.doing
            )
            return not has_own

        def build() -> Program:
            variable, memory = self.configuration.current[region], self.configuration.memory.get(region)
            special = [
                (self.configuration.is_active(s), self.exit(s)) for s in region.states if not is_plain(s)
            ]
            at_state = e.all_of(
                e.binary("!=", variable, e.ZERO), e.binary("!=", variable, self.configuration.at_join[region])
            )
            remember = when(at_state, [put(memory, variable)]) if memory else ()
            return *cases(special, remember), *clear([variable, *self._waiting[region]])

        return (self._exits.setdefault(region, Procedure(f"leave the inside of {region.owner.name}", build)),)

    def stop(self) -> Program:
        """After a terminate pseudostate: nothing is active, and no exit behaviour has run."""
        aborted = [x for flow in self.behaviors.doing.values() for x in flow.abort()]
        return *aborted, *clear(self.configuration.current.values())
