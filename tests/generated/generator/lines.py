"""Designs with a single run. A walk cannot miss it, so the challenge must overrule every lie about them."""

from contextlib import suppress

from generated.design import Assign, Attribute, Class, Design, Object, Region, Send
from generated.generator.claims import Claims
from generated.generator.dice import Dice
from generated.generator.faults import plant
from generated.oracle.space import Space
from generated.oracle.verdicts import verdicts
from generated.oracle.world import TooLarge

MOST_STATES = 40
SAFETY = "never", "always", "precedes", "once", "twice", "chain precedes"


def line(number):
    """The oracle's state space and verdicts."""
    for draft in range(1000):
        dice = Dice(f"line {number}/{draft}")
        with suppress(TooLarge):
            space = Space(design := _line(dice), MOST_STATES)
            if dice.chance(0.4) and plant(dice, design, space):
                space = Space(design, MOST_STATES)
            if all(len(edges) + (n in space.cut) < 2 for n, edges in enumerate(space.edges)):
                _ask(dice, space)
                return space, verdicts(space)
    raise AssertionError(f"no draft of line {number} has a single run")


def _line(dice):
    region, features = Region("Top"), {"line", *dice.some(("endless counter", "burst", "stimulus", ""), 1, 1)}
    states = [region.add(dice.name("S")) for _ in range(dice.randint(2, 5))]
    last = dice.choice((*states, states[0], region.add("Last", is_rest=dice.chance(0.3))))
    region.add("Start", "initial").to(states[0], effect=[Send("next", "self")] * 8 * ("burst" in features))
    for source, target in zip(states, [*states[1:], last], strict=True):
        effect = [Assign("x", dice.choice(("(x + 1) % 3", "2 - x")))] * dice.chance(0.6)
        effect += [Assign("junk", "junk + 1")] * ("endless counter" in features)
        source.to(target, "next" if "burst" in features else None, None, effect)
    if "stimulus" in features:
        states[0].outgoing[0].trigger = "go"
    cls = Class("Line", {"x": Attribute(value=dice.randrange(3)), "junk": Attribute(cap=0)}, machine=region)
    return Design([Object("m", cls)], features, outside={"go": (None,)} if "stimulus" in features else {})


def _ask(dice, space):
    """Only safety, if no walk closes a loop or the run may stand still."""
    claims, design = Claims(dice, space), space.design
    formulas = [("never", claims.atom()), ("reachable", claims.condition())]
    formulas += [] if space.faults else [claims.pattern(claims.atom) for _ in range(6)]
    if design.features & {"endless counter", "stimulus"}:
        formulas = [formula for formula in formulas if formula[0] in (*SAFETY, "reachable")]
    design.properties = {f"p{number}": formula for number, formula in enumerate(formulas, 1)}
