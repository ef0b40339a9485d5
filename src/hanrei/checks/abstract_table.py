"""The project file's `[abstract]` table, in terms of one system's variables and queues."""

from collections import defaultdict
from itertools import pairwise

from hanrei.errors import InputError
from hanrei.reductions.abstraction.evaluation import Classes
from hanrei.reductions.abstraction.system import Abstraction, TooManyOutcomes
from hanrei.steps.system import System, Variable
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.world import World


def abstraction_of(world: World, system: System) -> Abstraction:
    wishes, variables = world.project.abstract, {variable.name: variable for variable in system.variables}
    owners = {owner.name for name in wishes.get("objects", ()) for owner in _objects(world, name)}
    classes: dict[str, Classes] = {}  # the first entry for a variable counts
    for variable in system.variables:
        if variable.owner in owners and variable.name not in world.temporaries:
            classes[variable.name] = [[(variable.low, variable.high)]]
    for name, codes in _state_codes(world, wishes.get("states", [])).items():
        if name in variables:
            classes.setdefault(name, _merged(variables[name], codes))
    for key, cuts in wishes.get("classes", {}).items():
        for name in _attributes(world, key):
            if name in variables:
                classes.setdefault(name, _between(variables[name], cuts))
    events = wishes.get("events", ())
    known = {event.name for box in world.mailboxes.values() for event in box.codes}
    for name in set(events) - known:
        raise world.project.unknown_name("abstract", "event that the model sends", name, known)
    loose = {}
    for queue in system.queues:
        is_whole = queue.owner in owners
        loose[queue.name] = [kind for kind, name in queue.kind_names.items() if is_whole or name in events]
    try:
        return Abstraction(system, classes, loose, owners)
    except TooManyOutcomes as step:
        cause = f"it leaves too many outcomes open for one step ({step}); abstract less"
        raise InputError(world.project.problem("abstract", "", cause)) from None


def _objects(world: World, name: str) -> list[Object]:
    """Those of that name, or of that class."""
    if found := [owner for owner in world.population.objects if name in owner.titles]:
        return found
    known = [title for owner in world.population.objects for title in owner.titles]
    raise world.project.unknown_name("abstract", "object or class", name, known)


def _state_codes(world: World, entries: list[str]) -> dict[str, set[int]]:
    """By variable, the values that stand for the states named."""
    codes: dict[str, set[int]] = defaultdict(set)
    for entry in entries:
        name, _, state = entry.rpartition(".")
        known = []
        for behavior in (world.behaviors[owner] for owner in _objects(world, name) if owner.behavior):
            for variable, places in behavior.locations.items():
                known += [f"{name}.{place.name}" for place in places.values()]
                for code in (code for code, place in places.items() if place.name == state):
                    for alike in behavior.variables_behind(variable):
                        codes[alike.name].add(code)
        if entry not in known:
            raise world.project.unknown_name("abstract", "state", entry, known)
    return codes


def _attributes(world: World, key: str) -> list[str]:
    name, _, attribute = key.rpartition(".")
    titles = {f"{owner.name}.{attribute}" for owner in _objects(world, name)}
    if found := [variable for variable, title in world.titles.items() if title in titles]:
        return found
    known = [f"{name}.{title.rpartition('.')[2]}" for title in world.titles.values()]
    raise world.project.unknown_name("abstract", "attribute that changes", key, known)


def _merged(variable: Variable, codes: set[int]) -> Classes:
    """The codes make one class, and each other value its own."""
    others = (value for value in range(variable.low, variable.high + 1) if value not in codes)
    return [*([(value, value)] for value in others), [(code, code) for code in sorted(codes)]]


def _between(variable: Variable, cuts: list[int]) -> Classes:
    """Each cut starts a class."""
    starts = sorted({variable.low, *(cut for cut in cuts if variable.low < cut <= variable.high)})
    return [[(low, following - 1)] for low, following in pairwise([*starts, variable.high + 1])]
