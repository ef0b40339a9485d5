"""Designs with many features and a hash that forgets little. They are toured, and never searched whole."""

from generated.design import Send
from generated.generator import charts, flows
from generated.generator.blocks import BLOCKS
from generated.generator.crowds import Crowd

MODULUS = 1009
OF_CHARTS = (
    *sorted({*charts.FEATURES, *charts.ADDITIONS}),
    *("top regions", "deep", "guards", "loops", "burst", "triggered join", "mixed join"),
    *("time", "completion", "final", "flat", "defer", "state tests"),
)
OF_FLOWS = (
    *sorted({*flows.FEATURES, *BLOCKS}),
    *(
        "starters",
        "listener",
        "server",
        "operation",
        "lanes",
        "prose",
        "implicit fork",
        "send",
        "free loop",
        "accept",
    ),
)
# Each brings out more of the features that it is listed under.
COMPANIONS = {
    "triggered join": ("join",),
    "mixed join": ("joining point",),
    "burst": ("change",),
    "calls": ("invariant",),
    "internal": ("time",),
    "history": ("final",),
    "history*": ("deep",),
    "failing guard": ("initial junction", "orthogonal"),
    "free loop": ("loop", "flow chart"),
    "loop": ("flow chart",),
    "interrupt": ("implicit",),
    "implicit fork": ("interrupt",),
    "listener": ("accept",),
    "server": ("mate",),
    "joined loop": ("flow chart",),
    "lanes": ("second mate",),
    "send": ("second mate",),
}


def large(dice, number):
    """The features take it in turn to lead, and a few others join in."""
    family, turn = number % 6, number // 6
    if family == 5 and turn % 2:
        return Crowd(dice).design()
    if family in (1, 3, 5):
        features = _features(dice, OF_FLOWS, 3 * turn + family // 2, 3)
        maker = flows.Flows(dice, features, others=())
    else:
        maker = charts.Chart(dice, ["large"], _features(dice, OF_CHARTS, 3 * turn + family // 2, 5))
    maker.modulus = MODULUS
    design = maker.design()
    if "chart" in design.features:
        _stir(dice, maker, design)
    return design


def _features(dice, choices, turn, others):
    leader = choices[turn % len(choices)]
    # Few other blocks can be drawn as a flow chart.
    chosen = [
        leader,
        *(["decision"] if "loop" in leader.split() else dice.some(choices, others - 1, others + 1)),
    ]
    return list(dict.fromkeys(each for feature in chosen for each in (feature, *COMPANIONS.get(feature, ()))))


def _stir(dice, chart, design):
    """Some effects send events that also come from outside, so that the queue is used."""
    events = [event for event in design.outside if event not in design.parameters]
    for transition in dice.some(chart.plain_transitions(), 1, 3) if events else ():
        if transition.trigger:
            transition.effect += tuple(Send(event, "self") for event in dice.some(events, 1, 2))
    if dice.chance(0.1) and not design.features & {"join", "joining point", "loose fork"}:
        design.features.add("wait")
        design.semantics["triggerless"] = "wait"
