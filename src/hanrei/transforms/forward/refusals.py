"""Behaviours that cannot be given a meaning, and the objects that cannot be checked without them."""

from collections.abc import Iterator
from dataclasses import dataclass

from hanrei.errors import Problem
from hanrei.languages import syntax as s
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.transforms.forward.structure.features import classes_of
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.world import World


@dataclass(frozen=True)
class Refusal:
    behavior: uml.Behavior
    problems: tuple[Problem, ...]


def unsupported_parts(world: World, owner: Object) -> list[Problem]:
    assert owner.behavior
    elements = [owner.element, *classes_of(owner.classifier)]
    for element in world.population.behaviors.inside(owner.behavior):
        parts = (part for role in ("edges", "pins", "connections") for part in getattr(element, role, ()))
        elements += [element, *parts]
    refused = (refusal(element, element.unsupported) for element in elements if element.unsupported)
    return [problem for error in refused for problem in error.problems]


def likely_contacts(world: World, refused: dict[Object, Refusal]) -> Iterator[tuple[str, str]]:
    """Whom a behaviour that was not lowered may deal with, by the names in its text and in theirs."""
    if not refused:
        return
    uses, offers = {}, {}
    for owner in world.population.objects:
        behavior = refused[owner].behavior if owner in refused else owner.behavior
        inside = world.population.behaviors.inside(behavior) if behavior else []
        uses[owner] = {name for element in inside for name in _names_used(world, element)}
        offers[owner] = {owner.name, *(each.name.strip() for each in inside if isinstance(each, uml.Trigger))}
    for one in refused:
        for other in uses:
            if uses[one] & offers[other] or uses[other] & offers[one]:
                yield one.name, other.name


def _names_used(world: World, element: uml.Element) -> Iterator[str]:
    sent = getattr(element, "signal", None) or getattr(element, "operation", None)
    if sent and isinstance(element, uml.InvocationAction):
        yield sent.name
    for node in s.nodes(world.texts.trees(element)):
        match node:
            case s.Send(name) | s.Call(s.Member(_, name)) | s.Evaluation(s.Member(_, name)):
                yield name
            case s.Name(name) if name in world.population.named:
                yield name
