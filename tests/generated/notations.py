"""Rewrites a design in other notations of UML that must mean the same. The oracle never sees the result."""

import re
from copy import deepcopy
from itertools import pairwise

from generated.activity_notations import as_flow_chart, draw_messages, drop_control_nodes, pass_objects
from generated.design import ELSE, POINTS, Activity, Assert, Assign, Flow, If, Invoke, Node, Repeat, Send, Use
from generated.formulas import counts_steps
from generated.loose_notations import draw_loosely
from generated.printing import code

NOTATIONS = ("submachines", "operations", "activities", "objects", "implicit", "flow chart", "loose")


def rewritten(dice, design, notations):
    """A copy, and for each of its transitions the design's own, unless it is a new one."""
    transitions = [transition for cls in design.classes for transition in cls.transitions]
    design, copies = deepcopy((design, transitions))
    for cls in design.classes:
        own = cls.activities
        if "submachines" in notations:
            for state in reversed(cls.states):
                _make_submachine(dice, cls, state)
        if kinds := [kind for kind in ("operations", "activities") if kind in notations]:
            _move_behaviors(dice, cls, kinds)
        for activity in own:
            if "calls" in notations:
                _call_actions(dice, cls, activity)
            elif "flow chart" in notations and as_flow_chart(activity):
                continue
            elif "implicit" in notations:
                drop_control_nodes(activity, not counts_steps(design))  # an action's own join is no step
            elif "objects" in notations:
                pass_objects(dice, activity)
            if "activities" in notations:
                draw_messages(activity)
        if "loose" in notations:
            draw_loosely(dice, design, cls)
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
    is_local = any(t.kind == "local" and state in (t.source, t.target) for t in cls.transitions)
    if is_local or not region.of_kind("initial"):
        return
    if any(t.kind != "external" or t.source.kind != "state" or t.target.kind != "state" for t in crossing):
        return
    # A gate makes the state's exit come first, where another region's could have gone before it.
    around = [outer for outer in state.lineage[1:] if outer.regions[1:]]
    if any(t.source in inside and outer not in t.target.lineage[1:] for t in crossing for outer in around):
        return
    state.submachine = dice.name("Sub")
    state.is_done_by_submachine = not (crossing or points or state.do) and dice.chance(0.5)
    for transition in crossing:
        is_exit = transition.source in inside
        point = region.add(dice.name("Gate"), POINTS[is_exit])
        onward, transition.target = point.to(transition.target), point
        if is_exit:  # the effect follows the state's exit
            onward.effect, transition.effect = transition.effect, ()


def _move_behaviors(dice, cls, kinds):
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
        transition.effect = moved(transition.effect)
    for state in cls.states:
        state.entry, state.exit = moved(state.entry), moved(state.exit)
        if state.do and "activities" in kinds and all(isinstance(part, Assign) for part in state.do):
            name = dice.name("routine")
            cls.behaviors[name], state.do = _activity_of(dice, state.do), (Use(name),)


def _is_movable(statement):
    """An event's parameter cannot be read in another behaviour."""
    is_plain = isinstance(statement, Assign | Send | If | Repeat | Assert)
    return is_plain and not re.search(r"\b(v|who)\b", code([statement]))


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
    sources = [node for node in sources if node not in readers and not node.zone]
    for node in dice.some(sources, 1, 3):
        node.kind, node.callee = "procedure", dice.name("Callee")
        line = Node("", "initial"), Node(dice.name("Part"), "action", node.effect), Node("", "final")
        cls.behaviors[node.callee] = Activity([*line], [Flow(*ends) for ends in pairwise(line)])
