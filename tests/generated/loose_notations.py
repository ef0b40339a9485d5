"""Redraws a design in ways that UML frowns on, and that docs/informal-models.md reads as the exact one."""

from generated.design import ELSE


def draw_loosely(dice, design, cls):
    _leave_out_else(cls)
    for activity in cls.activities:
        named = {flow.target for flow in activity.flows if flow.source.kind == "accept"}  # by properties
        for node in (node for node in activity.nodes if node not in named):
            node.is_named_by_its_code = dice.chance(0.5)
        plain = [flow for flow in activity.flows if flow.source.kind != "decision" and not flow.guard]
        for flow in dice.some([flow for flow in plain if not flow.interrupts], 0, 2):
            flow.guard = "true"
    if design.strong or any(vertex.submachine or vertex.is_implied for vertex in cls.vertices):
        return
    for vertex in cls.vertices:
        incoming = [transition for transition in cls.transitions if transition.target is vertex]
        if vertex.kind == "state" and not vertex.region.state:
            _misplace(dice, vertex, incoming)
        elif vertex.kind == "terminate" and not vertex.region.state:
            vertex.kind = "exitPoint"
        elif vertex.kind == "initial" and dice.chance(0.6):
            _leave_out_initial(design, cls, vertex)
        elif vertex.kind == "fork" and incoming and not incoming[0].source.region.state:
            _draw_inside(vertex, incoming[0].source)


def _leave_out_else(cls):
    groups = [vertex.outgoing for vertex in cls.vertices if vertex.kind in ("choice", "junction")]
    for activity in cls.activities:
        decisions = (node for node in activity.nodes if node.kind == "decision")
        groups += [[flow for flow in activity.flows if flow.source is node] for node in decisions]
    for way in (way for ways in groups if all(way.guard for way in ways) for way in ways):
        way.guard = None if way.guard == ELSE else way.guard


def _misplace(dice, state, incoming):
    """Arrows meet at a bar before the state, or the state lies in a region that never starts."""
    plain = [t for t in incoming if t.source in state.region.of_kind("state") and t.kind == "external"]
    if plain[1:]:
        bar = state.region.add(dice.name("Bar"), "join")
        bar.to(state)
        for transition in plain:
            transition.target = bar
    elif plain == incoming and state.region.of_kind("initial") and any(t.source is not state for t in plain):
        state.is_stray = not any(vertex.is_stray for vertex in state.region.vertices)


def _leave_out_initial(design, cls, initial):
    """The machine starts in the one state that nothing leads to, or where the project file says."""
    region, [start] = initial.region, initial.outgoing
    if (
        start.effect
        or start.target not in region.of_kind("state")
        or any(v.is_stray for v in region.vertices)
    ):
        return
    region.vertices.remove(initial)
    targets = {transition.target for transition in cls.transitions}
    if region.state or [state for state in region.of_kind("state", "end") if state not in targets] != [
        start.target
    ]:
        design.initial[f"{(region.state or cls).name}.{start.target.name}"] = True


def _draw_inside(fork, source):
    state = next(outer for outer in fork.outgoing[0].target.lineage if outer.region is fork.region)
    if state is not source:
        fork.region.vertices.remove(fork)
        state.regions[0].vertices.append(fork)
