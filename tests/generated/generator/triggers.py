"""Each function gives some transitions of a `Chart` a rare kind of trigger or guard."""

from generated.design import ANY, DELAYS, ELSE, PROSE, Assign
from generated.generator import behaviors


def _by_signal(chart):
    return [t for t in chart.plain_transitions() if t.trigger in chart.events]


def otherwise(chart):
    for state in chart.dice.some(chart.cls.states, 2, 3):
        for event in (*chart.events, *DELAYS, None):
            rivals = [transition for transition in state.outgoing if transition.trigger == event]
            if len(rivals) == 1 and rivals[0] in chart.plain_transitions():
                rivals[0].guard = chart.guard()
                state.to(chart.dice.choice(chart.zone(state)), event, ELSE, chart.behavior())
                break


def prose(chart):
    """Never where the guards of one place are taken to cover every case, unless one is `else`."""
    dice = chart.dice
    branches = [
        t for t in chart.cls.transitions if t.guard and any(o.guard == ELSE for o in t.source.outgoing)
    ]
    candidates = dict.fromkeys([*_by_signal(chart), *(t for t in branches if t.guard != ELSE)])
    candidates = [t for t in candidates if t.trigger or t.target is not t.source]  # or a cycle may never end
    for transition, text in zip(dice.some(candidates, 2, 2), PROSE, strict=False):
        transition.guard = text
        chart.result.rare.append(transition)
        is_alone = sum(other.trigger == transition.trigger for other in transition.source.outgoing) == 1
        if is_alone and dice.chance(0.4) and not chart.features & {"second trigger", "any", "general"}:
            target = dice.choice(chart.zone(transition.source))
            transition.source.to(target, transition.trigger, ELSE, chart.behavior())


def second_trigger(chart):
    for transition in chart.dice.some(_by_signal(chart), 2, 3):
        others = [*chart.events, *DELAYS[: "time" in chart.features]]
        transition.second = chart.dice.choice([other for other in others if other != transition.trigger])


def any_receive(chart):
    """With no private event, since it would take those too."""
    for transition in chart.dice.some(_by_signal(chart), 1, 2) * (not chart.private_events):
        transition.trigger, transition.second = ANY, None
        chart.result.rare.append(transition)


def general(chart):
    chart.result.general["e2"] = "e1"


def arguments(chart):
    """The parameter of e1 is read by guards and effects, also past a pseudostate, and by a state."""
    dice, top = chart.dice, chart.cls.machine
    receiving = [t for t in chart.cls.transitions if t.triggers == ["e1"]]
    if not receiving or chart.features & {"general", "second trigger", "any", "top regions"}:
        return
    chart.result.parameters["e1"] = ("v", "Integer")
    for transition in receiving:
        if dice.chance(0.4) and transition.guard not in (ELSE, *PROSE):
            transition.guard = dice.choice(("v == x", "v > 0", "v != 1"))
        elif dice.chance(0.6):
            transition.effect += (Assign("x", "v"),)
    later = {
        "failing guard",
        "loose fork",
        *behaviors.ADDITIONS,
    }  # they might lead to the state by another event
    if dice.chance(0.6) and not chart.features & later:
        source, target = (dice.choice(chart.states_in(top)) for _ in range(2))
        point = top.add(dice.name("Branch"), dice.choice(("choice", "junction")))
        reader = top.add(dice.name("S"), entry=(chart.fold(" + v"),), exit=(chart.fold(" + v"),))
        source.lineage[-1].to(point, "e1")
        point.to(reader, guard="v > 0", effect=(chart.fold(" + v"),))
        point.to(target, guard=ELSE, effect=(Assign("x", "v"),))
        reader.to(target, "e1")


def failing_guard(chart):
    """It divides by zero. The transition before it has no rival, which might spare it being read."""
    dice, source = chart.dice, chart.dice.choice(chart.cls.states)
    failing = f"6 / ({dice.choice(('x', '2 - x', 'h % 3', '(h + 1) % 5'))}) > {dice.choice((0, 3))}"
    junctions = [vertex for vertex in chart.cls.vertices if vertex.kind == "junction"]
    if "initial junction" in chart.features and junctions:
        point = dice.choice(junctions)
        point.outgoing[0].guard = failing
        point.outgoing[1:] = [branch for branch in point.outgoing[1:] if branch.guard == ELSE]
        return
    point = source.region.add(dice.name("Branch"), dice.choice(("junction", "choice")))
    is_first = dice.chance(0.3)
    source.to(point, chart.private_event(), failing if is_first else None, chart.behavior())
    for guard in [chart.guard() if is_first else failing, ELSE][
        : 1 + (point.kind == "choice" or dice.chance(0.5))
    ]:
        point.to(dice.choice(chart.zone(source)), guard=guard)


ADDITIONS = {
    "else": otherwise,
    "prose": prose,
    "second trigger": second_trigger,
    "any": any_receive,
    "general": general,
    "arguments": arguments,
    "failing guard": failing_guard,
}
