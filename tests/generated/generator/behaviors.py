"""Each function gives a `Chart` an activity, or another object to work with."""

from generated.design import Assign, Attribute, Call, Class, If, Object, Region, Return, Send, Use
from generated.generator.flows import Flows

SHAPES = (
    "decision",
    "fork",
    "unjoined",
    "guarded",
    "interrupt",
    "flowFinal",
    "final",
    "procedure",
    "starters",
)


def _activity(chart, shapes, triggers):
    flows = Flows(
        chart.dice, [*chart.dice.some(shapes, 1, 2), *["procedure"] * chart.dice.chance(0.4)], others=()
    )
    flows.triggers = triggers
    flows.draw(blocks=1)
    chart.cls.behaviors = {"Inner": flows.activity, **flows.cls.behaviors}
    chart.result.rare += [node for node in flows.activity.nodes if node.effect or node.triggers]
    return (Use("Inner"),)


def do_activity(chart):
    """It may wait for events that the machine takes or defers too."""
    dice, state = chart.dice, chart.dice.choice(chart.cls.states)
    events = [event for event in chart.events if event not in chart.result.parameters]
    state.do = _activity(chart, (*SHAPES, "loop"), dice.some(events, 0, 2))
    if all(transition.trigger for transition in state.outgoing):
        state.to(dice.choice(chart.zone(state)), effect=chart.behavior())


def inner_activity(chart):
    """It runs to its end within a step."""
    shapes = ("counted",) if chart.dice.chance(0.15) else (*SHAPES, "waiting", "datastore", "optional")
    dice, used = chart.dice, _activity(chart, shapes, [])
    if dice.chance(0.5):
        setattr(dice.choice(chart.cls.states), dice.choice(("entry", "exit")), used)
    else:
        dice.choice(chart.plain_transitions() or chart.cls.transitions[-1:]).effect = used


def _mate(chart):
    mate = Class("Mate", {"boss": Attribute("Chart", "m"), "y": Attribute()}, machine=Region("Reply"))
    chart.cls.attributes["mate"] = Attribute("Mate", "mate")
    chart.result.objects[0].slots["mate"] = "mate"
    chart.result.objects.append(Object("mate", mate, {"boss": "m"}))
    idle = mate.machine.add("Idle", is_rest=True)
    mate.machine.add("Start", "initial").to(idle)
    return mate, idle


def calls(chart):
    """The callee looks at the state that its suspended caller shows."""
    dice, (mate, idle) = chart.dice, _mate(chart)
    mate.operations = ("ask",)
    chart.result.parameters["ask"] = ("v", "Integer")
    test = f"boss.state == {dice.choice(chart.cls.states).name}"
    idle.to(idle, "ask", effect=(If(test, (Assign("y", "(y + 1) % 3"),)), Return("(y + v) % 3")))
    for transition in dice.some(chart.plain_transitions(), 1, 2):
        call = (Call("ask", "mate", "x", "x"), chart.fold())
        if dice.chance(0.3):
            transition.source.exit = call
        else:
            transition.effect += call
        chart.result.rare.append(transition)


def served(chart):
    """Another object is at rest for good, so the machine's own rest decides a deadlock. Its sends to that
    object are progress only in a state that nothing leaves."""
    dice, (_, idle) = chart.dice, _mate(chart)
    idle.to(idle, "note", kind="internal")
    source = dice.choice(chart.cls.machine.of_kind("state"))
    if dice.chance(0.4) and not source.is_implied:
        last, send = chart.cls.machine.add(dice.name("S")), (Send("note", "mate"),)
        source.to(last, chart.events[-1])
        last.entry = send * dice.chance(0.3)
        last.to(last, chart.events[0], None, send * dice.chance(0.7), dice.choice(("internal", "external")))


def state_tests(chart):
    """Behaviours ask whether the states that their own transition leaves and enters are active."""
    dice = chart.dice
    for transition in dice.some(chart.plain_transitions(), 1, 3):
        ends = transition.source, transition.target
        around = [state for end in ends for state in end.lineage[:2] if not state.is_implied]
        test = (If(f"self.state == {dice.choice(around).name}", (chart.fold(),)),)
        holder, part = dice.choice(
            ((transition, "effect"), (transition, "effect"), (ends[0], "exit"), (ends[1], "entry"))
        )
        if not any(isinstance(each, Use) for each in getattr(holder, part)):
            setattr(holder, part, getattr(holder, part) + test)


def invariant(chart):
    for state in chart.dice.some(chart.cls.states, 1, 1 + 3 * ("large" in chart.features)):
        state.invariant = chart.guard()


ADDITIONS = {
    "do-activity": do_activity,
    "inner activity": inner_activity,
    "calls": calls,
    "state tests": state_tests,
    "served": served,
    "invariant": invariant,
}
