"""Properties whose verdict is a close call: a plausible misreading of them would give the other one."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from generated.design import Assign, Attribute, Class, Design, Object, Region
from generated.formulas import CTL
from generated.generator.claims import Claims
from generated.generator.dice import Dice
from generated.generator.fairness import choose_fairness
from generated.generator.quizzes import players
from generated.oracle.logic import Logic
from generated.oracle.space import Space
from generated.oracle.verdicts import HOLDS, VIOLATED, logic_of
from generated.oracle.world import TooLarge

MISREADINGS = ("weakly", "by default", "first entries", "last entries", "for all", "with weak fairness")
SHAPES = list(product((*CTL, "!", "&&", "||", "->", "<->"), CTL))
DRAFTS = 60


def _verdicts(space, formulas):
    space.design.properties = {f"p{number}": formula for number, formula in enumerate(formulas, 1)}
    holds = logic_of(space).holds
    return space, {name: HOLDS if holds(p) else VIOLATED for name, p in space.design.properties.items()}


def about_fairness(number):
    """The oracle's state space and verdicts. The seeds take the misreadings of [fairness] in turn."""
    for draft in range(1000):
        dice = Dice(f"fairness {number}/{draft}")
        design = players(dice, is_open=number // len(MISREADINGS) % 2 == 0)
        choose_fairness(dice, design, zeal=3.5)
        misread = _misread(design, MISREADINGS[number % len(MISREADINGS)] if draft < DRAFTS else "by default")
        if misread == "weakly" or (misread.fairness, misread.strong) != (design.fairness, design.strong):
            with suppress(TooLarge):
                if formulas := _telling(dice, space := Space(design, 16), misread):
                    return _verdicts(space, formulas)
    raise AssertionError(f"fairness decides nothing in any draft of {number}")


def _misread(design, how):
    obliged, fairness, strong = design.fairness.get("obliged", []), dict(design.fairness), design.strong
    match how:
        case "weakly":
            return how
        case "by default":
            fairness, strong = {}, ()
        case "first entries" | "last entries":
            part = slice(1) if how == "first entries" else slice(-1, None)
            fairness["obliged"], strong = obliged if obliged is True else obliged[part], strong[part]
        case "for all":
            types = {instance.name: instance.type.name for instance in design.objects}
            fairness["obliged"], strong = bool(obliged) or [], tuple((types.get(n, n), t) for n, t in strong)
        case _:
            fairness.pop("weak", None)
    return replace(
        design, fairness={key: value for key, value in fairness.items() if value != []}, strong=strong
    )


def _telling(dice, space, misread):
    claims, logic, rival = Claims(dice, space), logic_of(space), Logic(space, (), misread)
    conditions = list(dict.fromkeys(claims.condition() for _ in range(5)))
    candidates = [("again", atom) for atom in (*conditions, *dice.some(claims.events, 2, 2))]
    candidates += [("AG", ("AF", condition)) for condition in conditions[:1]]
    candidates += [("EF", ("EG", ("!", condition))) for condition in conditions[:3]]
    return [formula for formula in candidates if logic.holds(formula) != rival.holds(formula)]


def about_branching(number):
    """Nested CTL, asked in a state where it differs from the LTL that is left without the A's and E's."""
    dice = Dice(f"branching {number}")
    space = Space(_graph(dice), 100)
    logic, formulas = logic_of(space), []
    places = [f"m.state == {state.name}" for state in space.types["m"].states if state in space.events]
    for place in range(24):
        outer, inner = SHAPES[(number * 24 + place) * 37 % len(SHAPES)] if place % 2 else _universal(dice)
        formula = _nested(dice, outer, inner)
        claims = (
            (("AG", ("->", at, formula)), ("G", ("->", at, _linear(formula))))
            for at in dice.some(places, 9, 9)
        )
        with suppress(TooLarge):
            telling = (claim for claim, rival in claims if logic.holds(claim) != logic.holds(rival))
            formulas.append(next(telling, ("AG", ("->", dice.choice(places), formula))))
    return _verdicts(space, formulas)


def _universal(dice):
    return dice.choice(("AF", "AF", "AU", "AW", "AX", "||", "->", "!")), dice.choice(
        ("AG", "AG", "AX", "AF", "AU")
    )


def _graph(dice):
    """Most arrows lead on or stay, so that there are many futures to choose between."""
    region = Region("Top")
    states = [
        region.add(dice.name("S"), entry=(Assign("x", str(dice.choice((0, 1, 2, 3, 3)))),)) for _ in range(8)
    ]
    region.add("Start", "initial").to(states[0])
    for place, state in enumerate(states):
        onward = states[place + 1 : place + 2] + dice.some(states[place + 2 :], 0, 1)
        for target in (
            onward[:: dice.choice((1, -1))]
            + [state] * dice.chance(0.5)
            + dice.some(states, 0, dice.chance(0.2))
        ):
            state.to(target)
    return Design([Object("m", Class("Graph", {"x": Attribute()}, machine=region))], {"branching"})


def _nested(dice, outer, inner):
    def atom():
        return dice.choice(("m.x >= 2", "m.x % 2 == 1", "m.x != 0", "m.x != 1", "m.x == 3"))

    def claim():
        return inner, *(atom() for _ in range(CTL[inner].count("{}")))

    if outer == "!" or CTL.get(outer, "").count("{}") == 1:
        return outer, claim()
    return outer, *dice.choice(((claim(), claim()), (claim(), claim()), (atom(), claim()), (claim(), atom())))


def _linear(formula):
    if isinstance(formula, str):
        return formula
    return formula[0][1:] if formula[0] in CTL else formula[0], *map(_linear, formula[1:])
