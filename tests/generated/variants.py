"""Ways to put a design to hanrei that must not change what is true of it."""

from dataclasses import dataclass, field

from generated.formulas import CTL, REACHABILITY, counts_steps, operators, spelt
from generated.notations import NOTATIONS
from generated.oracle.patterns import is_event
from generated.oracle.verdicts import FINDINGS, HOLDS, VIOLATED

from hanrei.engine.strategy import Strategy

REDUCTIONS = ("slicing", "ranges", "partial-order", "symmetry")


@dataclass
class Variant:
    checker: str = "builtin"
    checks: list[str] = field(default_factory=list)  # all of them, with the findings, if it is empty
    strategy: dict = field(default_factory=dict)  # the fields of a Strategy
    without: list[str] = field(default_factory=list)
    abstract: dict = field(default_factory=dict)
    abstract_classes: dict = field(default_factory=dict)
    team: str | None = None  # of `adversaries.py`
    has_little_room: bool = False  # a queue is first guessed to need room for one signal
    cannot_grow: bool = False  # a guessed bound is raised at most once
    careless: str | None = (
        None  # what the range analysis wrongly leaves out: a "step", or the "low" or "high" values
    )
    constraints: list[str] = field(default_factory=list)  # the properties that are written in the model
    notations: list[str] = field(default_factory=list)
    is_shuffled: bool = False
    is_renamed: bool = False
    has_namesakes: bool = False  # two states have one name, and are told apart by those around them
    has_bystander: bool = False

    def __str__(self):
        plain = vars(Variant())
        return ", ".join(f"{name}={value}" for name, value in vars(self).items() if value != plain[name])


def of_whole(dice, space, expected, external_checkers):
    """One with all checks and findings. The others have few, which lets the reductions go further."""
    whole = _disguised(dice, space.design)
    whole.notations = [name for name in whole.notations if name != "loose"]  # it leaves out transitions
    whole.strategy["reduces_at_once"] = dice.chance(0.3)
    features = space.design.features
    number = 2 if "crowd" in features else 1 if "activity" in features else int(dice.chance(0.3))
    narrow = [_narrow(dice, space, expected, external_checkers) for _ in range(number)]
    is_rare = VIOLATED in map(expected.get, ("deadlock", "stuck", "value-range"))
    is_lied_to = dice.chance(0.6 if is_rare else 0.15) and not space.design.assumption
    return [whole, *narrow, *[_lied_to(space, expected)] * is_lied_to]


def of_drill(dice, space, expected):
    """It has no findings and no challenge, to be quick."""
    variant = Variant(checks=list(expected), strategy={"challenge_steps": 0}, is_shuffled=dice.chance(0.5))
    variant.notations = _notations(dice, space.design)
    variant.has_namesakes = not {"loose", "submachines"}.intersection(variant.notations)
    return variant


def of_tour(dice, design):
    """Its notations keep every step."""
    design.properties = {"steps": ("X", ("&&",))}
    return Variant(notations=_notations(dice, design) * dice.chance(0.8), is_shuffled=dice.chance(0.5))


def of_quiz(dice, space, expected):
    variant = Variant(
        checks=[*expected, "vacuous-property"], strategy={"challenge_steps": dice.choice((0, 100))}
    )
    variant.constraints = dice.some(expected, 0, 2)
    return variant


def awkward(dice, space, expected):
    for _ in range(4):
        variant = Variant("auto", team=dice.choice(("awkward", "awkward", "relay")))
        variant.checks = dice.some(expected, 2, 5) + ([] if space.faults else dice.some(FINDINGS, 0, 2))
        variant.has_little_room = dice.chance(0.5) and "flood" not in space.design.features
        variant.cannot_grow = dice.chance(0.3) and "flood" not in space.design.features
        variant.strategy = {
            "seconds_before_racing": 0.0,
            "seconds_before_reducing": 0.0,
            "challenge_steps": 0,
        }
        variant.strategy["reduces_at_once"] = dice.chance(0.5)
        yield variant
    for _ in range(2 * ("pile" not in space.design.features)):
        variant = Variant(strategy={"challenge_steps": 0})
        variant.checks = dice.some(expected, 2, 4) + ["queue-overflow"] + dice.some(FINDINGS[:3], 0, 1)
        _abstract(dice, space, variant)
        yield variant


def lied_to(dice, space, expected):
    """For a design with one run. Checks are mostly asked alone, so that each must be overruled by itself."""
    design = space.design
    is_endless = "endless counter" in design.features
    refuted = [name for name in expected if expected[name] != HOLDS or name == "p2"]
    refuted = [name for name in refuted if not (is_endless and name == "stuck")]
    for name in dice.some(refuted, 4, 4):
        yield Variant("auto", [name], team="liar")
    if space.faults or "burst" in design.features:
        yield Variant("auto", ["deadlock", "p1"], team="fibber")
    if expected["deadlock"] == VIOLATED:
        design.properties["p0"], expected["p0"] = ("always", "m.state == S1 || m.state != S1"), HOLDS
        yield Variant("auto", dice.sample(["deadlock", "p0"], 2), team="liar")
    for kind in ("unreachable-state", "lost-event", "livelock") * (not space.faults and not is_endless):
        yield Variant("auto", [kind], team="liar")
    values = [world.read("m", "x") for world in space.worlds]
    slips = ["step", *["low"] * (min(values) < values[0]), *["high"] * (max(values) > values[0])]
    if not space.faults:
        design.properties["p9"], expected["p9"] = ("always", "m.x < 3"), HOLDS
        yield Variant(checks=["p9"], careless=dice.choice(slips))


def reduced(checks):
    """A search of every order, and then each check alone with partial order and symmetry."""
    yield Variant(checks=checks, strategy={"challenge_steps": 400})
    for name in checks:
        yield Variant(
            checks=[name], strategy={"challenge_steps": 200 * (name == "deadlock"), "reduces_at_once": True}
        )


def _lied_to(space, expected):
    """Asks what a run violates, since only the challenge stands between that and a wrong `holds`."""
    properties = space.design.properties
    checks = [name for name in expected if name not in properties or _is_linear(properties[name])]
    checks = [name for name in checks if expected[name] == VIOLATED or name == "deadlock"]
    if "flood" in space.design.features:  # a walk cannot show that a queue grows for ever
        checks = []
    return Variant("auto", checks or ["deadlock"], team="liar")


def _is_linear(formula):
    return not {*CTL, *REACHABILITY}.intersection(operators(formula))


def _ignores_stuttering(formula):
    return formula[0] in ("never", "always", "reachable") and not is_event(spelt(formula))


def _narrow(dice, space, expected, external_checkers):
    """A faulty reduction mostly loses runs, so the checks that one run decides are asked most often."""
    design, variant = space.design, _disguised(dice, space.design)
    kinds = {name: design.properties.get(name, ("never",))[0] for name in expected}
    finite = [name for name, kind in kinds.items() if kind in ("never", "always", "reachable")]
    shown = [name for name in finite if expected[name] == (HOLDS if kinds[name] == "reachable" else VIOLATED)]
    surveys = [] if space.faults else FINDINGS
    variant.checks = dice.some(dice.choice((shown, shown, finite, expected, surveys)) or finite, 1, 2)
    variant.strategy["reduces_at_once"] = True
    variant.notations = [
        name for name in variant.notations if name != "loose" or variant.checks[0] not in FINDINGS
    ]
    if len(design.objects) == 1 and not (design.assumption or "unjoined" in design.features):
        formulas = [design.properties.get(name, ("never", "deadlock")) for name in variant.checks]
        variant.notations += ["calls"] * (
            all(map(_ignores_stuttering, formulas)) and not design.classes[0].behaviors
        )
    if variant.checks[0] not in FINDINGS and dice.chance(0.2):
        variant.notations = []
        _abstract(dice, space, variant)
    elif dice.chance(0.4):
        variant.checker, variant.team = "auto", dice.choice(("awkward", "awkward", "relay"))
        variant.checks = list(dict.fromkeys([*variant.checks, *dice.some(expected, 1, 2)]))
        variant.notations = [name for name in variant.notations if name not in ("calls", "loose")]
        variant.strategy |= {"seconds_before_racing": 0.0, "challenge_steps": 0}
        variant.strategy |= dice.choice(({}, {"reduces_at_once": False, "seconds_before_reducing": 0.0}))
    elif external_checkers and dice.chance(0.08):
        variant.checker = dice.choice(external_checkers)
        variant.strategy |= dice.choice(({}, {"reduces_at_once": False, "seconds_before_reducing": 0.0}))
        if variant.checker == "auto":
            variant.strategy["seconds_before_racing"] = 0.0
    return variant


def _notations(dice, design):
    return [name for name in NOTATIONS if name in design.features or dice.chance(0.3)]


def _disguised(dice, design):
    variant = Variant(is_shuffled=dice.chance(0.5), is_renamed=dice.chance(0.3))
    variant.notations = _notations(dice, design)
    variant.has_little_room = dice.chance(0.4) and "flood" not in design.features
    variant.has_bystander = dice.chance(0.1) and not counts_steps(design)
    if dice.chance(0.25):
        variant.without = dice.some(REDUCTIONS, 1, 2)
        if any(a.cap is not None for cls in design.classes for a in cls.attributes.values()):
            # Only slicing and ranges make a counter finite.
            variant.without = [name for name in variant.without if name not in ("slicing", "ranges")]
    if dice.chance(0.15) and "counter" not in design.features:
        variant.strategy["passes"] = tuple(dice.sample(Strategy().passes, len(Strategy().passes)))
    if dice.chance(0.15):
        variant.strategy["first_growth"] = dice.randint(2, 3)
    # Without the challenge, a wrong proof is seen as a wrong verdict. With it, it must raise no false alarm.
    variant.strategy["challenge_steps"] = dice.choice((0, 0, 200, 400))
    return variant


def _abstract(dice, space, variant):
    """Names only what hanrei lets one abstract: attributes that change, and signals that the model sends."""
    instance = dice.choice([each for each in space.design.objects if each.name != "log"])
    name, cls = instance.name, instance.type
    integers = [attribute for attribute in cls.attributes if cls.attributes[attribute].type == "Integer"]
    changing = [a for a in integers if len({world.read(name, a) for world in space.worlds}) > 1]
    triggers = sorted({transition.trigger for transition in cls.transitions} - {None, *cls.operations})
    triggers = [event for event in triggers if event not in space.design.general.values()]
    signals = [
        event for event in triggers if any(f"{name} sends {event}" in space.events for name in space.types)
    ]
    states = [state.name for state in cls.machine.of_kind("state")] if cls.machine else []
    kinds = {
        "objects": space.design.objects[1:],
        "events": signals,
        "states": states[1:],
        "classes": changing,
    }
    for kind in dice.some([kind for kind, is_possible in kinds.items() if is_possible], 1, 2):
        match kind:
            case "objects" if not variant.abstract and not variant.abstract_classes:
                variant.abstract["objects"] = [dice.choice((name, cls.name))]
                return
            case "events":
                variant.abstract["events"] = dice.some(signals, 1, 2)
            case "states":
                variant.abstract["states"] = [f"{name}.{state}" for state in dice.sample(states, 2)]
            case "classes":
                bounds = sorted(dice.some(range(1, 4), 1, 2))
                variant.abstract_classes[f"{cls.name}.{dice.choice(changing)}"] = bounds
