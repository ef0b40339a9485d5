"""Compound transitions, by clauses 14.2.3.7 and 14.2.3.8 of UML 2.5.1: what each leaves, and its ways on.

A plan is a transition with every branch that is chosen for it before anything fires.
"""

from functools import lru_cache
from itertools import product

from generated.design import ELSE
from generated.oracle.world import Fault

FAILS = "a guard cannot be evaluated"  # ends a plan


def region_in(state, vertex):
    return next(v.region for v in vertex.lineage if v.region.state is state)


def scope(transition):
    """The region whose active state the transition exits."""
    source, target = transition.source, transition.target
    if source.kind == "entryPoint":
        return region_in(source.region.state, target)
    if target.kind == "exitPoint":
        return region_in(target.region.state, source)
    if transition.kind == "local":
        return region_in(source, target) if source in target.lineage else region_in(target, source)
    source = source.region.state if source.kind == "exitPoint" else source
    target = target.region.state if target.kind == "entryPoint" else target
    around_target = [vertex.region for vertex in target.lineage]
    return next(vertex.region for vertex in source.lineage if vertex.region in around_target)


def is_join(vertex):
    """In generated designs, every region of an orthogonal state leads to its exit point or none does."""
    return vertex.kind == "join" or (vertex.kind == "exitPoint" and len(vertex.region.state.regions) > 1)


def lane(branch):
    """The orthogonal region that a transition into a join comes from."""
    if branch.target.kind == "exitPoint":
        return scope(branch)
    return next(v.region for v in branch.source.lineage if v.region.state.region is branch.target.region)


def ways_into(region, targets=()):
    """The transitions of which one enters the region: an entry point's, or else the initial one."""
    points = [target for target in targets if target.kind == "entryPoint"]
    explicit = [t for point in points for t in point.outgoing if scope(t) is region]
    return tuple(explicit or [t for initial in region.of_kind("initial") for t in initial.outgoing])


def holds(world, transition):
    return not transition.guard or world.value(transition.guard)


def plans(world, transitions):
    """For each of the transitions that is enabled, every plan that takes it to states, choices or joins."""
    enabled = []
    for transition in (t for t in transitions if t.guard != ELSE):
        try:
            enabled += [transition] * bool(holds(world, transition))
        except Fault:
            yield transition, FAILS
            return
    for transition in enabled or [t for t in transitions if t.guard == ELSE]:
        onward = [list(plans(world, group)) for group in _decisions(transition)]
        if any(plan[-1] == FAILS for options in onward for plan in options):
            yield transition, FAILS
        else:
            yield from (sum(chosen, (transition,)) for chosen in product(*onward))


@lru_cache(maxsize=256)
def _decisions(transition):
    """The groups of transitions that follow it directly. One of each group must be enabled too."""
    target = transition.target
    if transition.kind == "internal" or is_join(target):
        return []
    if target.kind == "exitPoint":
        return [target.outgoing]
    left = scope(transition)
    if target is left.state:
        return list(filter(None, [ways_into(left)]))
    goals = [branch.target for branch in target.outgoing] if target.kind == "fork" else [target]
    way = {vertex: None for goal in goals for vertex in goal.lineage if vertex.kind != "entryPoint"}
    entered = [vertex for vertex in way if any(outer.region is left for outer in vertex.lineage)]
    named = {vertex.region for vertex in way}
    groups = [
        ways_into(region, goals) for state in entered for region in state.regions if region not in named
    ]
    return list(filter(None, groups)) + [target.outgoing] * (target.kind == "junction")
