"""The checks that a design's sequence diagrams and observers make. Each is imported only when it is made."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from hanrei.checks.accepting.naming import unused_name
from hanrei.checks.analyses import Check
from hanrei.checks.properties.sources import PropertySource
from hanrei.checks.scenarios.claims import DiagramClaim, Mood, claim_of, own_claims
from hanrei.design import Design
from hanrei.errors import InputError, suggestion

Makers = dict[str, Callable[[], Check]]


def scenario_checks(
    design: Design, stated: Mapping[str, PropertySource], names: Sequence[str], reserved: Collection[str]
) -> Makers:
    """By name. Those that a property asks for have that property's name; `names` are those picked."""
    titles, makers = set[str](), Makers()
    named = ((" ".join(each.name.split()) or "scenario", each) for each in design.specification.interactions)
    diagrams = {unused_name(name, titles): diagram for name, diagram in named}
    claimed: dict[tuple[str, str], Mood] = {}  # by the property's name and the diagram's
    for name, source in stated.items():
        if source.origin == "domain" or not (found := claim_of(name, source.text, diagrams)):
            continue
        title, mood = found
        if title in diagrams:
            makers[name] = partial(_diagram_check, design, name, DiagramClaim(diagrams[title], mood), True)
            claimed[name, title] = mood
        elif source.element is None:
            makers[name] = partial(_refuse, design, source, title, diagrams)
    taken = {*reserved, *stated}
    for title, diagram in diagrams.items():
        is_claimed = any(title == about for _, about in claimed)
        for name, claim in own_claims(title, diagram, claimed.get((title, title))).items():
            if (name, title) in claimed or (is_claimed and claim.mood == "unmarked" and name not in names):
                continue
            name = unused_name(name, taken)
            makers[name] = partial(_diagram_check, design, name, claim, name in names)
    for name in design.lowered.world.population.observers:
        title = unused_name(name, taken)
        makers[title] = partial(_observer_check, design, title, name)
    return makers


def _diagram_check(design: Design, name: str, claim: DiagramClaim, is_picked: bool) -> Check:
    from hanrei.checks.scenarios.checks import DiagramCheck, unmarked_check

    return (DiagramCheck if is_picked or claim.mood != "unmarked" else unmarked_check)(design, name, claim)


def _observer_check(design: Design, name: str, observer: str) -> Check:
    from hanrei.checks.scenarios.observers.checks import ObserverCheck

    return ObserverCheck(design, name, observer)


def _refuse(design: Design, source: PropertySource, title: str, known: Collection[str]) -> Check:
    cause = f"the model has no sequence diagram '{title}'{suggestion(title, known)}"
    raise InputError(source.problem(design.project, cause))
