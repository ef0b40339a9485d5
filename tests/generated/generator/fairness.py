"""Chooses a design's [fairness] table."""

from collections import Counter


def choose_fairness(dice, design, zeal=1.0):
    """`zeal` makes each entry likelier."""
    if design.outside and dice.chance(0.3 * zeal):
        takers = [(o.name, t.trigger) for o in design.objects for t in o.type.transitions]
        named = [*design.outside, *sorted({f"{name}.{e}" for name, e in takers if e in design.outside})]
        design.fairness["obliged"] = dice.choice((True, dice.some(named, 1, 2), dice.some(named, 1, 2)))
    is_timed = any((t.trigger or "").startswith("after") for cls in design.classes for t in cls.transitions)
    if dice.chance(0.1 * zeal) and not is_timed and "time" not in design.features:
        design.fairness["weak"] = False
    if dice.chance(0.2 * zeal) and "orthogonal" not in design.features:
        nameable = [
            (dice.choice((instance.name, instance.name, instance.type.name)), transition)
            for instance in design.objects
            for transition in _nameable(instance.type)
        ]
        design.strong = tuple(dice.some(nameable, 1, 3))


def _nameable(cls):
    """The transitions that their ends tell from all others, and that are a whole step."""
    ends = Counter((t.source, t.target) for t in cls.transitions)
    return [
        transition
        for transition in cls.transitions
        if transition.source.kind == transition.target.kind == "state"
        and ends[transition.source, transition.target] == 1
    ]
