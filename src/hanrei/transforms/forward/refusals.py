"""Behaviours that cannot be given a meaning, and the objects that cannot be checked without them."""

from __future__ import annotations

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
    for each in world.population.behaviors.inside(owner.behavior):
        elements += [each, *(x for role in ("edges", "pins", "connections") for x in getattr(each, role, ()))]
    return [
        problem
        for each in elements
        if each.unsupported
        for problem in refusal(each, each.unsupported).problems
    ]


def likely_contacts(world: World, refused: dict[Object, Refusal]) -> Iterator[tuple[str, str]]:
    """Whom a behaviour that was not lowered may deal with, by the names in its text and in theirs."""
    if not refused:
        return
    behaviors = {each: each.behavior for each in world.population.objects}
    behaviors |= {each: refusal.behavior for each, refusal in refused.items()}
    uses = {each: _names_used(world, behavior) for each, behavior in behaviors.items()}
    offers = {each: _names_offered(world, each, behavior) for each, behavior in behaviors.items()}
    for one in refused:
        for other in behaviors:
            if uses[one] & offers[other] or uses[other] & offers[one]:
                yield one.name, other.name


def _names_used(world: World, behavior: uml.Behavior | None) -> set[str]:
    found = set()
    for element in world.population.behaviors.inside(behavior) if behavior else ():
        if sent := getattr(element, "signal", None) or getattr(element, "operation", None):
            found |= {sent.name} if isinstance(element, uml.InvocationAction) else set()
        for node in s.nodes(world.texts.trees(element)):
            match node:
                case s.Send(name) | s.Name(name) if (
                    not isinstance(node, s.Name) or name in world.population.named
                ):
                    found.add(name)
                case s.Call(s.Member(_, name)) | s.Evaluation(s.Member(_, name)):
                    found.add(name)
    return found


def _names_offered(world: World, owner: Object, behavior: uml.Behavior | None) -> set[str]:
    inside = world.population.behaviors.inside(behavior) if behavior else ()
    return {owner.name, *(each.name.strip() for each in inside if isinstance(each, uml.Trigger))}
