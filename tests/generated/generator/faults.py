"""Plants a fault where the fewest runs meet it, or just beside them, where none does."""

from collections import Counter, defaultdict
from itertools import product

from generated.design import NOISE, Assert, Assign, Attribute, If, Send
from generated.oracle.compound import is_join
from generated.oracle.world import World


def plant(dice, design, space):
    """Returns whether the design has a place for it."""
    candidates = [cls for cls in design.classes if cls.machine]
    if not candidates:
        return False
    cls = dice.choice(candidates[:1] * 2 + candidates)
    names = [name for name, attribute in cls.attributes.items() if _is_plain(attribute)]
    names += [f"{name}.x" for name in ("hub", "boss") if name in cls.attributes]
    seen = _values_before(space, cls, names)
    if not seen:
        return False
    transition = min(dice.some(seen, 1, 2), key=lambda t: min(seen[t].values()))
    unseen = [values for values in product(range(3), repeat=len(names)) if values not in seen[transition]]
    values = (
        dice.choice(unseen)
        if unseen and dice.chance(0.5)
        else min(seen[transition], key=seen[transition].get)
    )
    condition = " && ".join(f"{name} == {value}" for name, value in zip(names, values, strict=True))
    kind = dice.choice(("assert", "invariant", "range", "range", "division", "trap", "spin", "spin", "flood"))
    if "orthogonal" in design.features and kind in ("range", "division", "flood"):
        kind = "assert"  # the oracle searches no other order of regions once one has failed
    if kind == "invariant" and not (design.features & {"calls", "queue"}):
        transition.source.invariant = f"!({condition})"
    elif kind == "range":
        cls.attributes["z"] = Attribute(range=(0, 2))
        transition.effect = (
            If(condition, (Assign("z", dice.choice(("z + 3", "z - 1"))),)),
            *transition.effect,
        )
    elif kind == "division":
        cls.attributes["z"] = Attribute()
        transition.effect = (If(condition, (Assign("z", "1 / z"),)), *transition.effect)
    elif kind in ("trap", "spin", "flood"):
        trap = cls.machine.add("Trap")
        transition.source.to(trap, transition.trigger, condition)
        is_flood = kind == "flood" and "queue" not in design.semantics and "wait" not in design.features
        if kind != "trap":
            trap.to(trap, effect=[Send(NOISE, "self")] * is_flood)
    else:
        transition.effect = (Assert(f"!({condition})"), *transition.effect)
    design.features.add(kind)
    return True


def _is_plain(attribute):
    return attribute.type == "Integer" and attribute.cap is None and attribute.value is not None


def _values_before(space, cls, names):
    """For each transition from a state, how many of its firings find each list of values."""
    seen = defaultdict(Counter)
    transitions = [t for t in cls.transitions if t.source.kind == "state" and not is_join(t.target)]
    for world, edges in zip(space.worlds, space.edges, strict=True):
        for edge in edges:
            for transition in transitions:
                if transition in edge.events:
                    view = World(space, world.actors, edge.owner)
                    seen[transition][tuple(map(view.value, names))] += 1
    return seen
