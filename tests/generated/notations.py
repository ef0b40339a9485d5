"""Rewrites a design in other notations of UML that must mean the same. The oracle never sees the result."""

from copy import deepcopy
from itertools import pairwise

from generated.design import ELSE, Activity, Assert, Assign, Flow, If, Invoke, Node, Repeat, Send, Use

NOTATIONS = ("submachines", "operations", "activities", "objects", "implicit")
POINTS = ("entryPoint", "exitPoint")


def rewritten(dice, design, notations):
    """A copy, and for each of its transitions the design's own, unless it is a new one."""
    transitions = [transition for cls in design.classes for transition in cls.transitions]
    design, copies = deepcopy((design, transitions))
    for cls in design.classes:
        if "submachines" in notations:
            for state in reversed(cls.states):
                _make_submachine(dice, cls, state)
        if kinds := [kind for kind in ("operations", "activities") if kind in notations]:
            _move_behaviors(dice, design, cls, kinds)
        if cls.activity and "calls" in notations:
            _call_actions(dice, cls, cls.activity)
        elif cls.activity and "objects" in notations:
            _pass_objects(dice, cls.activity)
        elif cls.activity and "implicit" in notations:
            _drop_control_nodes(dice, cls.activity)
    return design, dict(zip(copies, transitions, strict=True))


def _make_submachine(dice, cls, state):
    """Each transition across the state's border is cut in two at a connection point (14.2.3.4.7)."""
    if len(state.regions) != 1 or any(vertex.submachine for vertex in state.regions[0].descendants()):
        return
    [region] = state.regions
    inside = set(region.descendants())
    crossing = [t for t in cls.transitions if (t.source in inside) != (t.target in inside)]
    points = region.of_kind(*POINTS)
    crossing = [t for t in crossing if t.source not in points and t.target not in points]
    if any(t.kind != "external" or t.source.kind != "state" or t.target.kind != "state" for t in crossing):
        return
    state.submachine = dice.name("Sub")
    for transition in crossing:
        is_exit = transition.source in inside
        point = region.add(dice.name("Gate"), POINTS[is_exit])
        onward, transition.target = point.to(transition.target), point
        if is_exit:  # the effect follows the state's exit
            onward.effect, transition.effect = transition.effect, ()


def _move_behaviors(dice, design, cls, kinds):
    """Code becomes an operation's body, an operation's activity, or an activity of its own."""

    def moved(statements):
        if not (statements and all(map(_is_movable, statements)) and dice.chance(0.5)):
            return statements
        if isinstance(loop := statements[0], Repeat) and "operations" in kinds:
            name = dice.name("routine")
            cls.methods[name] = _activity_of(dice, loop.body, may_fork=True)
            return (Repeat(loop.times, (Invoke(name),)), *statements[1:])
        name = dice.name("routine")
        if dice.choice(kinds) == "activities":
            cls.behaviors[name] = _activity_of(dice, statements)
            return (Use(name),)
        cls.methods[name] = _activity_of(dice, statements) if dice.chance(0.5) else statements
        return (Invoke(name),)

    for transition in cls.transitions:
        if transition.trigger not in design.parameters:
            transition.effect = moved(transition.effect)
    for state in cls.states:
        state.entry, state.exit = moved(state.entry), moved(state.exit)
        if state.do and "activities" in kinds and all(isinstance(part, Assign) for part in state.do):
            name = dice.name("routine")
            cls.behaviors[name], state.do = _activity_of(dice, state.do), (Use(name),)


def _is_movable(statement):
    return isinstance(statement, Assign | Send | If | Repeat | Assert)


def _activity_of(dice, statements, may_fork=False):
    activity = Activity()

    def then(end, kind, effect=()):
        activity.nodes.append(node := Node(dice.name("Part"), kind, effect))
        activity.flows.append(Flow(end[0], node, end[1]))
        return node, None

    def block(end, statements):
        for statement in statements:
            if isinstance(statement, If):
                decision, _ = then(end, "decision")
                end = then(block((decision, statement.condition), statement.then), "merge")
                last, guard = block((decision, ELSE), statement.otherwise)
                activity.flows.append(Flow(last, end[0], guard))
            else:
                end = then(end, "sendSignal" if isinstance(statement, Send) else "action", (statement,))
        return end

    activity.nodes.append(Node("", "initial"))
    start = activity.nodes[0], None
    if may_fork and dice.chance(0.5):  # beside a branch that does nothing
        start = then(start, "fork")
        then(start, "flowFinal")
    then(block(start, statements), dice.choice(("final", "flowFinal")))
    return activity


def _call_actions(dice, cls, activity):
    """The return may be a step of its own. That only stutters, if the next node takes a step anyway."""
    flows = [flow for flow in activity.flows if flow.target.kind in ("action", "decision")]
    readers = [flow.target for flow in activity.flows if flow.source.kind == "accept"]  # of its parameter
    sources = [flow.source for flow in flows if flow.source.kind == "action" and not flow.interrupts]
    sources = [node for node in sources if node not in readers and not node.is_interruptible]
    for node in dice.some(sources, 1, 3):
        node.kind, node.callee = "procedure", dice.name("Callee")
        line = Node("", "initial"), Node(dice.name("Part"), "action", node.effect), Node("", "final")
        cls.behaviors[node.callee] = Activity([*line], [Flow(*ends) for ends in pairwise(line)])


def _pass_objects(dice, activity):
    """A token goes from one action to the next through an object node, or from pin to pin."""
    for flow in list(activity.flows):
        source, target = flow.source, flow.target
        if source.kind == target.kind == "action" and not (source.is_interruptible or flow.interrupts):
            if dice.chance(0.5):
                flow.target = Node(dice.name("Thing"), "object")
                activity.nodes.append(flow.target)
                activity.flows.append(Flow(flow.target, target))
            else:
                flow.source = Node(dice.name("Pin"), "outputPin")
                flow.target = Node(dice.name("Pin"), "inputPin")
                source.pins += (flow.source,)
                target.pins += (flow.target,)


def _drop_control_nodes(dice, activity):
    """An action forks, joins and decides by itself; or, as in a flow chart, a loop merges at it."""
    heads = [flow.target for flow in activity.flows if _is_backward(activity, flow)]
    for node in heads[:1] if heads and dice.chance(0.7) else list(activity.nodes):
        incoming = [flow for flow in activity.flows if flow.target is node]
        outgoing = [flow for flow in activity.flows if flow.source is node]
        if node.is_interruptible or any(flow.interrupts for flow in incoming):
            continue
        is_meeting = node.kind == "join" or heads == [node] and not _has_forks(activity)
        if is_meeting and outgoing[0].target.kind == "action":
            activity.flows.remove(outgoing[0])
            for flow in incoming:
                flow.target = outgoing[0].target
        elif node.kind in ("fork", "decision") and incoming[0].source.kind == "action":
            is_alone = sum(flow.source is incoming[0].source for flow in activity.flows) == 1
            if not is_alone or (node.kind == "fork" and any(flow.guard for flow in outgoing)):
                continue
            activity.flows.remove(incoming[0])
            for flow in outgoing:
                flow.source = incoming[0].source
        else:
            continue
        activity.nodes.remove(node)


def _is_backward(activity, flow):
    order = activity.nodes.index
    return flow.source.kind == "decision" and order(flow.target) < order(flow.source)


def _has_forks(activity):
    sources = [flow.source for flow in activity.flows if flow.source.kind != "decision"]
    return len(set(sources)) < len(sources)
