"""A design on its way forward: as it was read, as generic UML, and lowered."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from copy import copy
from pathlib import Path

from hanrei import mappings
from hanrei.errors import InputError, Problem, suggestion
from hanrei.readers import read_model
from hanrei.readers.project import read_project
from hanrei.steps.system import System
from hanrei.transforms.forward.assembly import Assembly, separate_systems
from hanrei.transforms.forward.lowering import lower

Scope = tuple[str, ...]  # the names of the objects of one or more separate systems
# The assembly's system with what watches it added, and the same step ids. Equal ones share their searches.
Instrument = Callable[[Assembly], System]


def _instrumented(plain: Assembly, instrument: Instrument) -> Assembly:
    watched = copy(plain)
    watched.system = instrument(plain)
    return watched


class Design:
    def __init__(self, path: Path, config: Path | None = None, only: str | None = None) -> None:
        self.path = path
        project = read_project(path, config)
        self.specification = read_model(path, [project.folder / folder for folder in project.search_path])
        self.domains = mappings.find_domains(self.specification, project.domain, project.folder)
        self.expansion = mappings.expand(self.specification, self.domains, project)
        self.generic, self.project = self.expansion.model, self.expansion.project
        self.lowered = lower(self.generic, self.project)
        self.all_systems: list[Scope] = [tuple(names) for names in separate_systems(self.lowered)]
        self.systems = self._select(only) if only else self.all_systems
        self._assemblies: dict[Scope, Assembly] = {}
        self._instrumented: dict[tuple[Scope, Instrument], Assembly] = {}

    def assembly(
        self, scope: Scope, growth: Mapping[str, int] | None = None, instrument: Instrument | None = None
    ) -> Assembly:
        """`growth` raises the guessed bounds by these factors; names and labels stay the same."""
        if instrument and growth:
            return _instrumented(self.assembly(scope, growth), instrument)
        if instrument:
            if (scope, instrument) not in self._instrumented:
                self._instrumented[scope, instrument] = _instrumented(self.assembly(scope), instrument)
            return self._instrumented[scope, instrument]
        if growth:
            return Assembly(lower(self.generic, self.project, growth), set(scope))
        if scope not in self._assemblies:
            self._assemblies[scope] = Assembly(self.lowered, set(scope))
        return self._assemblies[scope]

    def scope_of(self, names: Collection[str]) -> Scope:
        """The systems that hold any of the objects, or every system if none does."""
        chosen = [system for system in self.all_systems if not set(system).isdisjoint(names)] or self.systems
        return tuple(dict.fromkeys([*(name for system in chosen for name in system), *sorted(names)]))

    def _select(self, only: str) -> list[Scope]:
        named = self.lowered.world.population.named

        def titles(system: Scope) -> list[str]:
            objects = [named[name] for name in system]
            wholes = [each.parent.name for each in objects if each.parent]
            behaviors = [each.behavior.name for each in objects if each.behavior]
            return [*system, *(each.class_name for each in objects), *wholes, *behaviors]

        if chosen := [system for system in self.all_systems if only in titles(system)]:
            return chosen
        known = [title for system in self.all_systems for title in titles(system) if title]
        cause = f"there is no object, class or behaviour '{only}' to check{suggestion(only, known)}"
        raise InputError(Problem(cause, str(self.path)))
