"""The project file's `[abstract]` table, in terms of one system's variables and queues."""

from __future__ import annotations

from itertools import pairwise

from hanrei.errors import InputError
from hanrei.reductions.abstraction.evaluation import Classes
from hanrei.reductions.abstraction.system import Abstraction, TooManyOutcomes
from hanrei.steps.intervals import Interval
from hanrei.steps.system import System, Variable
from hanrei.transforms.forward.world import World


def abstraction_of(world: World, system: System) -> Abstraction:
    table = _Table(world, system)
    try:
        return Abstraction(system, table.classes, table.loose, table.owners)
    except TooManyOutcomes as step:
        cause = f"it leaves too many outcomes open for one step ({step}); abstract less"
        raise InputError(world.project.problem("abstract", "", cause)) from None


class _Table:
    def __init__(self, world: World, system: System) -> None:
        self._world, wishes = world, world.project.abstract
        self._variables = {variable.name: variable for variable in system.variables}
        self.classes: dict[str, Classes] = {}
        self.owners = {owner for name in wishes.get("objects", ()) for owner in self._owners(name)}
        for variable in system.variables:
            if variable.owner in self.owners and variable.name not in world.temporaries:
                self.classes[variable.name] = [[(variable.low, variable.high)]]
        self._merge_states(wishes.get("states", []))
        for key, cuts in wishes.get("classes", {}).items():
            self._cut(key, cuts)
        known = {event.name for box in world.mailboxes.values() for event in box.codes}
        for name in set(wishes.get("events", ())) - known:
            raise world.project.unknown_name("abstract", "event that the model sends", name, known)
        self.loose = {
            queue.name: [
                kind
                for kind, name in queue.kind_names.items()
                if name in wishes.get("events", ()) or queue.owner in self.owners
            ]
            for queue in system.queues
        }

    def _owners(self, name: str) -> list[str]:
        """The objects of that name, or of that class."""
        titles = {owner.name: owner.titles for owner in self._world.population.objects}
        if found := [owner for owner, known in titles.items() if name in known]:
            return found
        raise self._world.project.unknown_name(
            "abstract", "object or class", name, [t for ts in titles.values() for t in ts]
        )

    def _merge_states(self, entries: list[str]) -> None:
        merged: dict[str, set[int]] = {}
        for entry in entries:
            name, _, state = entry.rpartition(".")
            owners = [self._world.population.named[owner] for owner in self._owners(name)]
            places = [
                (alike, each)
                for o in owners
                if o.behavior
                for v, each in self._world.behaviors[o].locations.items()
                for alike in self._world.behaviors[o].variables_behind(v)
            ]
            codes = [
                (v.name, code) for v, each in places for code, place in each.items() if place.name == state
            ]
            if not codes:
                known = [f"{name}.{place.name}" for _, each in places for place in each.values()]
                raise self._world.project.unknown_name("abstract", "state", entry, known)
            for variable, code in codes:
                if variable in self._variables:
                    merged.setdefault(variable, set()).add(code)
        for name, inside in merged.items():
            values = range(self._variables[name].low, self._variables[name].high + 1)
            single: list[list[Interval]] = [[(value, value)] for value in values if value not in inside]
            self.classes.setdefault(name, [*single, [(value, value) for value in sorted(inside)]])

    def _cut(self, key: str, cuts: list[int]) -> None:
        name, _, attribute = key.rpartition(".")
        titles = [f"{owner}.{attribute}" for owner in self._owners(name)]
        if not any(title in self._world.variables for title in titles):
            known = [
                f"{name}.{each.rpartition('.')[2]}"
                for each in self._world.variables.keys() - self._world.temporaries
            ]
            raise self._world.project.unknown_name("abstract", "attribute that changes", key, known)
        for title in (title for title in titles if title in self._variables):
            self.classes.setdefault(title, _between(self._variables[title], cuts))


def _between(variable: Variable, cuts: list[int]) -> Classes:
    """Each cut starts a class."""
    starts = sorted({variable.low, *(cut for cut in cuts if variable.low < cut <= variable.high)})
    return [[(low, following - 1)] for low, following in pairwise([*starts, variable.high + 1])]
