"""Tells what was read of a design, and what had to be assumed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from hanrei.design import Design
from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.results import Assumption, BehaviorUse, Inspection
from hanrei.transforms.forward.structure.behaviors import Behaviors
from hanrei.transforms.forward.structure.features import contents

COUNTED = {
    "state_machines": uml.StateMachine,
    "states": uml.State,
    "transitions": uml.Transition,
    "activities": uml.Activity,
}


def inspect_design(design: Design) -> Inspection:
    world = design.lowered.world
    assemblies = [design.assembly(scope) for scope in design.systems]
    actors = [actor for assembly in assemblies for actor in assembly.actors.values()]
    outside = {actor.object.name: [event.name for event in actor.inflow.outside] for actor in actors}
    return Inspection(
        model=design.path,
        tool=design.specification.tool,
        counts=_counts(design),
        domains=[domain.name for domain in design.domains],
        systems=[{each.name: each.class_name for each in assembly.objects} for assembly in assemblies],
        behaviors=list(_uses(design)),
        outside_events={name: list(dict.fromkeys(events)) for name, events in outside.items() if events},
        assumptions=[*_guesses(design), *world.assumptions.all],
        rules=design.expansion.log,
    )


def _counts(design: Design) -> dict[str, int]:
    """Of the file itself, without those that it refers to."""
    model = design.specification
    behaviors = design.lowered.world.population.behaviors if model is design.generic else Behaviors(model)
    drawn = {element for behavior in behaviors.all for element in behaviors.inside(behavior)}
    kinds = Counter(type(element) for element in drawn if element.file == model.file)
    return {
        name: sum(n for kind, n in kinds.items() if issubclass(kind, base)) for name, base in COUNTED.items()
    }


def _uses(design: Design) -> Iterator[BehaviorUse]:
    population = design.lowered.world.population
    checked, users = {name for scope in design.systems for name in scope}, defaultdict(list)
    for each in population.objects:
        if each.behavior and each.name in checked:
            for element in population.behaviors.inside(each.behavior):
                users[element].append(each.name)
            for target, operation in (
                key for thread in design.lowered.actors[each.name].conduct.threads for key in thread.methods
            ):
                for element in contents(operation.method):
                    users[element].append(target.name)
    for behavior in population.behaviors.all:
        if isinstance(behavior, uml.StateMachine | uml.Activity) and not behavior.rule:
            reason = population.behaviors.skipped.get(behavior, "no object that is checked has it")
            objects = tuple(dict.fromkeys(users[behavior]))
            yield BehaviorUse(describe(behavior), objects, None if objects else reason)


def _guesses(design: Design) -> Iterator[Assumption]:
    """The reader's and the rules', but for those about behaviours that are not checked."""
    population = design.lowered.world.population
    running = {
        element
        for each in population.objects
        if each.behavior
        for element in population.behaviors.inside(each.behavior)
    }
    for guess in design.generic.guesses:
        owner = guess.subject
        while owner is not None and not isinstance(owner, uml.StateMachine | uml.Activity):
            owner = owner.eContainer()
        if owner is None or owner in running or owner in population.behaviors.methods:
            element, place = describe(guess.subject) if guess.subject else guess.name, guess.subject or guess
            yield Assumption(
                guess.kind,
                element or "the model",
                guess.text,
                guess.file or place.file,
                guess.line or place.line,
            )
