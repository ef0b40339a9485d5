"""Tiny flat machines that are asked many properties, for the breadth of what a property can say."""

import re
from contextlib import suppress
from dataclasses import replace

from generated.design import TIME, Assign, Attribute, Class, Design, Object, Region, Send
from generated.formulas import CONSTANT, OPEN, operators, spelt
from generated.generator.claims import BRANCHING, Claims
from generated.generator.dice import Dice
from generated.generator.fairness import choose_fairness
from generated.generator.faults import plant
from generated.oracle.space import Space
from generated.oracle.verdicts import HOLDS, UNKNOWN, VIOLATED, deadlocks, logic_of, verdicts
from generated.oracle.world import TooLarge

FEWEST_STATES, MOST_STATES = 4, 24


def quiz(number):
    """The oracle's state space, and the properties' verdicts."""
    for draft in range(1000):
        dice = Dice(f"quiz {number}/{draft}")
        with suppress(TooLarge):
            design = players(dice)
            if number % 6 == 5:
                design.objects.append(_lone(dice))
            space = Space(design, MOST_STATES)
            if len(space.worlds) >= FEWEST_STATES:
                return space, _ask(dice, space)
    raise AssertionError(f"no draft of quiz {number} has a useful size")


def faulty_quiz(number):
    """One that often has a run that is cut short, with all its verdicts."""
    for draft in range(1000):
        dice = Dice(f"faulty quiz {number}/{draft}")
        with suppress(TooLarge):
            space = Space(design := players(dice), MOST_STATES)
            if len(space.worlds) >= FEWEST_STATES and plant(dice, design, space):
                space = Space(design, 2 * MOST_STATES)
                if space.faults or number % 2:
                    Claims(dice, space).add()
                    return space, verdicts(space)
    raise AssertionError(f"no draft of faulty quiz {number} has a useful size")


def players(dice, is_open=True):
    """One to three objects that may signal each other, and one with no behaviour."""
    names = dice.choice((["a"], ["a", "b"], ["a", "b"], ["a", "a2"], ["a", "a2", "b"]))
    classes = {name: _player(dice, name, "b" in names, is_open) for name in ("a", "b")}
    peers = {"a": "b" if "b" in names else "a", "a2": "b" if "b" in names else "a2", "b": "a"}
    objects = [Object(name, classes[name[0]], {"peer": peers[name], "log": "log"}) for name in names]
    design = Design([*objects, Object("log", Class("Log"))], {"quiz"})
    for instance in objects:  # the link alone would leave like objects as separate systems
        instance.type.attributes["peer"].type = classes[peers[instance.name][0]].name
    if dice.chance(0.3) and any(t.trigger == "ping" for cls in design.classes for t in cls.transitions):
        design.general["pong"] = "ping"
    triggers = {transition.trigger for cls in design.classes for transition in cls.transitions}
    design.outside = {event: (None,) for event in ("go", "quit") if event in triggers}
    return design


def _player(dice, name, has_peer, is_open):
    region = Region(dice.name("Region"))
    attributes = {"x": Attribute(), "u": Attribute(value=None), "peer": Attribute("Player", "peer")}
    cls = Class(
        f"Kind{name.upper()}", attributes | {"log": Attribute("Log", "log")}, machine=region, general="Player"
    )
    states = [region.add(dice.name("S"), is_rest=dice.chance(0.3)) for _ in range(dice.randint(2, 3))]
    start = region.add(dice.name("Start"), "initial").to(states[0])
    if dice.chance(0.3):  # it can start in two ways
        start.target = region.add(dice.name("Branch"), "choice")
        for state in dice.sample(states, 2):
            start.target.to(state, guard="x == 0", effect=[Assign("x", "1")] * dice.chance(0.3))
    targets = states + [region.add(dice.name("End"), "end")] if dice.chance(0.2) else states
    ways = [
        *zip(states, targets[1:], strict=False),
        *((dice.choice(states), dice.choice(targets)) for _ in range(2)),
    ]
    for source, target in ways:
        trigger = dice.choice(
            (None, None, None, *["go", "go", "quit"] * is_open, TIME, *["ping", "pong"] * has_peer)
        )
        sends = Send("note", "log"), *(Send(signal, "peer") for signal in ("ping", "pong") if has_peer)
        effect = [Assign("x", dice.choice(("1 - x", "1", "0")))] * dice.chance(0.3) + dice.some(sends, 0, 1)
        source.to(target, trigger, dice.choice(("x == 0", "x == 1")) if dice.chance(0.15) else None, effect)
    dice.choice(states).defers = ("ping", "pong") * (has_peer and dice.chance(0.3))
    return cls


def _ask(dice, space):
    design = space.design
    choose_fairness(dice, design, zeal=2)
    claims = Claims(dice, space)
    formulas = (
        [claims.temporal() for _ in range(3)]
        + list(claims.close_calls())
        + [_quantified(dice, claims) for _ in range(2)]
    )
    formulas += [(dice.choice(("again", "eventually")), claims.atom()) for _ in range(2)]
    formulas += [(dice.choice(("never", "reachable")), event) for event in dice.some(_events(space), 3, 3)]
    formulas += [(dice.choice(("EF", "AF", "EG")), claims.condition())]
    formulas += [("never", f"a.queue.length == {length}") for length in (1, 2)]
    formulas += [("never", "deadlock")] * (deadlocks(space, True) == deadlocks(space, False))
    formulas += [("&&", ("reachable", claims.condition()), ("always reachable", claims.condition()))]
    formulas += _perhaps_vacuous(dice, claims)
    if "lone" in space.types:
        # The first ties the two systems together, so the second bears on the properties of either.
        apart = dice.choice(("eventually", "again", "never")), "lone.state == There"
        design.assumptions = dice.sample([("never", ("&&", "lone.state == There", "a.x == 1")), apart], 2)
        formulas = [formula for formula in formulas if "deadlock" not in str(formula)]
        formulas += [(pattern, "a.x == 0") for pattern in ("eventually", "again")]
    elif dice.chance(0.2):
        patterns = dice.some(("again", "eventually", "never"), 1, 2)
        design.assumptions = [(pattern, claims.atom()) for pattern in patterns]
    for assumed in design.assumptions:
        formulas += [assumed, ("reachable", assumed[1])]
    if design.assumption:
        formulas = [formula for formula in formulas if formula and not BRANCHING & set(operators(formula))]
    else:
        formulas += [_open(dice, claims) for _ in range(2)]
    design.properties = {f"p{number}": formula for number, formula in enumerate(filter(None, formulas), 1)}
    expected = {name: verdict for name, verdict in verdicts(space).items() if name in design.properties}
    design.properties["p0"], expected["p0"] = _undecidable(space, claims)
    return expected | ({} if design.assumption else _observe(dice, space, claims) | _set_apart(dice, space))


def _undecidable(space, claims):
    """A formula that the manual leaves `unknown` under an assumption, or with several initial states."""
    if space.design.assumption:
        return ("always reachable", claims.condition()), UNKNOWN
    goal, claim = ("reachable", claims.condition()), ("never", claims.condition())
    is_true = not logic_of(space).holds(goal) or logic_of(space).holds(claim)
    is_open = len({edge.target for edge in space.starts}) > 1
    return ("->", goal, claim), UNKNOWN if is_open else HOLDS if is_true else VIOLATED


def _events(space):
    """Those that may be asked about, whether or not any run has them."""
    design, names = space.design, list(space.types)
    signals = [signal for signal in ("note", "ping", "pong") if f"{signal} is sent" in space.events]
    verbs = "sends", "receives", "loses"
    events = [f"{name} {verb} {signal}" for name in names for verb in verbs for signal in signals]
    events += [f"{one} sends {signal} to {other}" for one in names for other in names for signal in signals]
    events += [f"{name} receives {event}" for name in names for event in design.outside]
    return events + [f"{o.name} enters {state.name}" for o in design.objects for state in o.type.states]


def _quantified(dice, claims):
    kind, word = dice.choice(("Player", "KindA")), dice.choice(("all", "some"))
    atoms = [f"p.x == {value}" for value in "01"] + ["p.finished", "p.peer.x == 1"]
    atoms += [f"p {event[2:]}" for event in claims.events if re.fullmatch(r"a (sends|receives) \w+", event)]
    if dice.chance(0.3):
        return word, ("p", "q"), kind, (dice.choice(("never", "again")), "p != q && p.x == 1 && q.x == 0")
    return word, ("p",), kind, dice.choice((("leads", *dice.sample(atoms, 2)), ("again", dice.choice(atoms))))


def _open(dice, claims):
    """With a condition that is not always known."""
    p, q = dice.choice(OPEN), claims.condition()
    simple = [(word, p) for word in ("never", "always", "eventually", "again")]
    simple += [("leads", p, q), ("leads", q, p), ("U", q, p)]
    branching = [("reachable", p), ("AG", ("EF", p)), ("!", ("EG", p)), ("AF", ("!", p))]
    return dice.choice(
        [*simple, *branching, ("!", dice.choice(simple)), ("->", dice.choice(simple), ("F", q))]
    )


def _observe(dice, space, claims):
    """Adds observer variables, and properties of them that say what a property of events says."""
    design, logic = space.design, logic_of(space)
    at_start = set().union(*(edge.events for edge in space.starts))
    events = [event for event in claims.events if event not in at_start and " is " not in event]
    if len(events) < 2:
        return {}
    first, second = dice.sample(events, 2)
    start, condition = dice.randint(0, 1), claims.condition()
    design.variables = {
        "v_seen": {"start": False, first: "true"},
        "v_echo": {"start": False, second: "v_seen"},
        "v_before": {"start": False, first: "v_seen"},
        "v_count": {"start": start, "range": [0, start + 2], first: "v_count + 1"},
    }
    meanings = {
        ("precedes", "v_seen", condition): ("precedes", first, condition),
        ("always", f"v_count <= {start + 1}"): ("once", first),
        ("always", "v_count < 9"): ("twice", first),  # or else it leaves its range
    }
    meanings["never", "v_before"] = "once", first
    if " enters " in second:
        design.variables["v_inside"] = {"start": False, second: second.replace(" enters ", ".state == ")}
        meanings["never", "v_inside"] = "never", second
    design.variables = dict(dice.sample(list(design.variables.items()), len(design.variables)))
    if not logic.holds(("reachable", ("&&", first, second))):
        meanings["never", "v_echo"] = "after", ("never", second), first
    expected = {}
    for formula, meaning in dice.some(meanings.items(), 2, 3):
        design.properties[name := f"p{len(design.properties) + 1}"] = formula
        expected[name] = HOLDS if logic.holds(meaning) else UNKNOWN if meaning[0] == "twice" else VIOLATED
    counting = [name for name in expected if "v_count" in str(design.properties[name])]
    for name in [name for name in expected if counting and name != counting[0]]:
        design.properties[name], expected[name] = (
            ("always", "a.x < 2"),
            HOLDS,
        )  # the count may end their search
    return expected


def _perhaps_vacuous(dice, claims):
    premise, goal = ("&&", claims.condition(), claims.condition()), claims.condition()
    shapes = ("leads", premise, goal), ("always", ("->", premise, goal)), ("precedes", goal, premise)
    shapes += (("G", ("->", premise, ("F", goal))), ("after", ("never", goal), premise))
    each = "all", ("p",), "Player", ("leads", dice.choice(("p.x == 1", "p.finished")), "p.x < 2")
    return [*dice.some(shapes, 2, 2), each, *dice.some(CONSTANT[: 1 + ("go" in claims.design.outside)], 0, 1)]


def _lone(dice):
    region = Region("Aside")
    here, there = region.add("Here"), region.add("There")
    region.add("Arrival", "initial").to(here)
    for source, target in (
        (here, there),
        (there, dice.choice((here, there))),
        *[(here, here)] * dice.chance(0.5),
    ):
        source.to(target)
    return Object("lone", Class("Lone", machine=region))


def _set_apart(dice, space):
    """Adds an object that is a system of its own, and properties that speak of both systems."""
    if len(space.worlds) > MOST_STATES // 2 or dice.chance(0.5):
        return {}
    design = space.design
    design.objects = [*design.objects, _lone(dice)]
    both = Space(replace(design, properties={}), 3 * MOST_STATES)
    claims, expected = Claims(dice, both), {}
    for formula in filter(None, (claims.temporal() for _ in range(4))):
        if "lone." in spelt(formula) and re.search(r"\b[ab]\.", spelt(formula)):
            design.properties[name := f"p{len(design.properties) + 1}"] = formula
            expected[name] = HOLDS if logic_of(both).holds(formula) else VIOLATED
    return expected
