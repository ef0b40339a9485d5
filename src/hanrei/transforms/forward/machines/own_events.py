"""The events that a state raises itself: its completion, under the name "", and its time events."""

from collections import defaultdict
from collections.abc import Iterator

from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, Expr
from hanrei.steps.statements import Emit
from hanrei.transforms.forward.code.guards import errors_in_delay, some_branch
from hanrei.transforms.forward.control.program import Entry, Program, put
from hanrei.transforms.forward.data.events import timer_name
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.machines.chart import Arc, Region, Vertex
from hanrei.transforms.forward.machines.states import States
from hanrei.transforms.forward.memo import memoized
from hanrei.transforms.forward.values import Truth


class OwnEvents:
    def __init__(self, states: States) -> None:
        junctions = states.junctions
        self._states, self._junctions, self._world = states, junctions, junctions.world
        self._owner, self._thread = junctions.owner, junctions.behaviors.thread
        self._is_active = states.configuration.is_active
        self._waits = self._world.project.triggerless == "wait"
        self.arcs: dict[tuple[Vertex, str], list[Arc]] = defaultdict(list)  # those that each event triggers
        for arc in (arc for state in junctions.behaviors.chart.states for arc in state.outgoing):
            timers = [timer_name(trigger) for trigger in arc.triggers if trigger.kind == "time"]
            for name in timers if arc.triggers else [""]:
                self.arcs[arc.source, name].append(arc)
        for (state, event), arcs in self.arcs.items():
            if event:  # a delay is evaluated when its state is entered
                delay = errors_in_delay(self._world, junctions.behaviors.owner, arcs[0].element, event)
                junctions.behaviors.entry[state] += junctions.behaviors.turns.piece(state.region, delay)
            is_used_up = any(junctions.truth(arc, arcs).must == TRUE for arc in arcs)
            may_stay = any(arc.scope is None or arc.scope.owner is state for arc in arcs)
            if (event or not self._waits) and (may_stay or not is_used_up):
                states.spent_flag(state, event)

    def due(self, state: Vertex, event: str) -> Expr:
        is_ready = self.is_ready_in(state) if event else self._thread.is_idle
        return e.all_of(self._is_active(state), is_ready, self._is_unhandled(state, event))

    def begin(self, state: Vertex, event: str) -> Program:
        comes = [Emit(label(Kind.TIME, self._owner, event, element=state.element))] if event else []
        flag = self._states.spent[state].get(event)
        return *comes, *([put(flag, 1)] if flag else [])

    def misses(self, state: Vertex, event: str) -> Iterator[Entry]:
        """The step in which the event fires nothing, if there can be one."""
        arcs, junctions = self.arcs[state, event], self._junctions
        if event:
            text = f"{event} may come at any moment in '{state.name}', and does in the end"
            self._world.assume("time", arcs[0].element, text)
        else:
            some_branch(self._world, state.element, [junctions.behaviors.guard[arc] for arc in arcs])
        if event not in self._states.spent[state] or any(junctions.alternatives(arc, arcs) for arc in arcs):
            return
        enabled = Truth.any([junctions.truth(arc, arcs) for arc in arcs])
        guard = e.all_of(self.due(state, event), e.negate(enabled.must if event else enabled.may))
        is_expected = event or all(arc in junctions.lanes for arc in arcs)
        spent = Emit(label(Kind.SPENT, self._owner, state.name, element=state.element))
        body = (*self.begin(state, event), *([] if is_expected else [spent]))
        text = f"{self._owner}: {event or 'the completion'} of {state.name} fires nothing"
        yield Entry("time" if event else "discard", guard, body, text, state.element)

    def _is_unhandled(self, state: Vertex, event: str) -> Expr:
        """The active state's completion or time event has yet to be handled."""
        spent = self._states.spent[state].get(event, FALSE)
        return e.all_of(TRUE if event else self._junctions.joins.is_complete(state), e.negate(spent))

    def _completion_within(self, state: Vertex) -> Expr:
        has_own = (state, "") in self.arcs and not self._waits
        own = self._is_unhandled(state, "") if has_own else FALSE
        return e.any_of(own, *map(self._completion_in, state.regions))

    @memoized
    def _completion_in(self, region: Region) -> Expr:
        pending = (
            e.all_of(self._is_active(state), self._completion_within(state)) for state in region.states
        )
        return e.named(f"{self._owner} completes in {region.owner.name}", e.any_of(*pending))

    @memoized
    def _completion_beside(self, region: Region | None) -> Expr:
        if region is None:
            return FALSE
        others = [self._completion_in(other) for other in region.owner.regions if other is not region]
        pending = e.any_of(*others, self._completion_beside(region.owner.region))
        return e.named(f"{self._owner} completes beside {region.owner.name}", pending)

    def is_ready_in(self, state: Vertex) -> Expr:
        """Completions go before any event."""
        pending = e.any_of(self._completion_within(state), self._completion_beside(state.region))
        return e.all_of(self._thread.is_idle, e.negate(pending))
