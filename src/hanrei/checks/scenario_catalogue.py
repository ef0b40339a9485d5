"""The checks that a design's sequence diagrams and observers make. Each is imported only when it is made."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from hanrei.checks.analyses import Check
from hanrei.checks.properties.sources import PropertySource, sources
from hanrei.checks.scenarios.claims import DiagramClaim, Mood, claim_of, own_claims, titles
from hanrei.design import Design
from hanrei.errors import InputError, suggestion

Makers = dict[str, Callable[[], Check]]


def scenario_checks(
    design: Design, formulas: Sequence[str], names: Sequence[str], reserved: Collection[str]
) -> Makers:
    """By name. Those that a property asks for have that property's name; `names` are those picked."""
    diagrams, makers = titles(design.specification.interactions), Makers()
    claimed: dict[tuple[str, str], Mood] = {}  # by the property's name and the diagram's
    stated = sources(design, formulas, reserved)
    for name, source in stated.items():
        found = None if source.sentence else claim_of(name, source.text, diagrams)
        if found and found[0] in diagrams:
            makers[name] = partial(
                _diagram_check, design, name, DiagramClaim(diagrams[found[0]], found[1]), True
            )
            claimed[name, found[0]] = found[1]
        elif found and source.element is None:
            makers[name] = partial(_refuse, design, source, found[0], diagrams)
    taken = {*reserved, *stated}
    for title, diagram in diagrams.items():
        is_claimed = any(title == about for _, about in claimed)
        for name, claim in own_claims(title, diagram, claimed.get((title, title))).items():
            if (name, title) in claimed or (is_claimed and claim.mood == "unmarked" and name not in names):
                continue
            name = _free(name, taken)
            makers[name] = partial(
                _diagram_check, design, name, claim, claim.mood != "unmarked" or name in names
            )
    for name in design.lowered.world.population.observers:
        title = _free(name, taken)
        makers[title] = partial(_observer_check, design, title, name)
    return makers


def _free(stem: str, taken: set[str]) -> str:
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}"
    taken.add(name)
    return name


def _diagram_check(design: Design, name: str, claim: DiagramClaim, is_wanted: bool) -> Check:
    from hanrei.checks.scenarios.checks import DiagramCheck, unmarked_check

    return DiagramCheck(design, name, claim) if is_wanted else unmarked_check(design, name, claim)


def _observer_check(design: Design, name: str, observer: str) -> Check:
    from hanrei.checks.scenarios.observers.checks import ObserverCheck

    return ObserverCheck(design, name, observer)


def _refuse(design: Design, source: PropertySource, title: str, known: Collection[str]) -> Check:
    cause = f"the model has no sequence diagram '{title}'{suggestion(title, known)}"
    raise InputError(source.problem(design.project, cause))
