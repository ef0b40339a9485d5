"""A machine that has every run, and is asked whether a pattern in a scope means what the oracle says."""

from itertools import product

from generated.design import Assign, Attribute, Class, Design, Object, Region
from generated.formulas import PATTERNS, SCOPES
from generated.oracle.patterns import expanded

# Longer chains in a scope with two ends take too long.
CASES = [
    (pattern, scope)
    for scope, pattern in product((*SCOPES, None), PATTERNS)
    if not (pattern == "again" and scope in ("before", "between"))
    and not (PATTERNS[pattern].count("{}") > 2 and scope in ("between", "after until"))
]


def equivalence(dice, number):
    """Each condition is a bit of the latest argument. Past the first state, any can follow any."""
    pattern, scope = CASES[number * 37 % len(CASES)]
    arity = PATTERNS[pattern].count("{}")
    bits = arity + (SCOPES[scope].count("{}") - 1 if scope else 0)
    atoms = [f"m.x / {2**bit} % 2 == 1" for bit in range(bits)]
    region = Region("Top")
    state = region.add("Free")
    region.add("Start", "initial").to(state)
    events = ["set", "put"][: 1 + (arity == 1 and dice.chance(0.5))]
    for event in events:
        state.to(state, event, effect=[Assign("x", "v")], kind="internal")
    atoms[0] = "m receives put" if events[1:] else atoms[0]
    design = Design([Object("m", Class("Any", {"x": Attribute()}, machine=region))], {"equivalence"})
    design.parameters = dict.fromkeys(events, ("v", "Integer"))
    design.outside = dict.fromkeys(events, tuple(range(2**bits)))
    formula = (pattern, *atoms[:arity])
    formula = (scope, formula, *atoms[arity:]) if scope else formula
    design.properties = {"p1": ("X", ("<->", formula, expanded(formula, {})))}
    return design
