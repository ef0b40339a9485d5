"""A design as rules see it: elements of a few kinds, with their stereotypes and typed tag values."""

from __future__ import annotations

from collections import defaultdict
from difflib import get_close_matches
from typing import Any

from hanrei.errors import InputError, Problem, refusal, suggestion
from hanrei.mappings.domain import Rulebook
from hanrei.mappings.elements import containers, contents, copy
from hanrei.mappings.evaluation import EvaluationError
from hanrei.mappings.forward.navigation import MEMBERS
from hanrei.mappings.forward.objects import make_objects
from hanrei.mappings.forward.tags import TagReader
from hanrei.mappings.kinds import kind_of, kinds_drawn_as
from hanrei.mappings.typed import read_typed
from hanrei.metamodels import uml
from hanrei.readers.project import Project
from hanrei.transforms.forward.structure.behaviors import Behaviors
from hanrei.transforms.forward.structure.features import lineage


class Design:
    """Rules read this and write a copy of it, so what one rule sees does not depend on another."""

    def __init__(self, model: uml.Model, book: Rulebook, project: Project) -> None:
        self.model, self.book = copy(model), book
        self.problems: list[Problem] = []
        self._read_typed_names()
        self._drop_foreign()
        make_objects(self.model, project, self.is_ours, self._is_for_links)
        self.numbers: dict[uml.Element, int] = {
            each: number for number, each in enumerate(self.model.eAllContents())
        }
        self._objects: dict[uml.Classifier, list[uml.Instance]] = defaultdict(list)
        for instance in self.model.instances:
            for classifier in lineage(instance.classifier):
                self._objects[classifier].append(instance)
        behaviors = Behaviors(self.model)
        self._runners = {  # for the behaviours that no class contains
            each: owner
            for owner in reversed(behaviors.classes)
            if owner.classifierBehavior
            for each in behaviors.inside(owner.classifierBehavior)
            if each.eContainer() is self.model
        }
        self._applied = {each: self._applied_to(each) for each in self.numbers}
        reader = TagReader(self)
        self.tags = {each: reader.read(each, applied) for each, applied in self._applied.items() if applied}
        reader.remove_what_was_read()
        if self.problems:
            raise InputError(*dict.fromkeys(self.problems))
        self.elements: dict[str, list[uml.Element]] = defaultdict(list)
        for element in (self.model, *self.model.eAllContents()):
            self.elements[kind_of(element)].append(element)

    def refuse(self, element: uml.Element, cause: str) -> None:
        self.problems += refusal(element, cause).problems

    def objects_of(self, classifier: uml.Classifier | None) -> list[uml.Instance]:
        return self._objects.get(classifier, []) if classifier else []

    def class_of(self, element: uml.Element) -> uml.Class | None:
        """An object's class, or the class that an element is part of."""
        for each in containers(element):
            if isinstance(each, uml.Instance):
                return each.classifier
            if isinstance(each, uml.Class):
                return each
            if each in self._runners:
                return self._runners[each]
        return None

    def stereotypes(self, element: uml.Element) -> list[str]:
        return list(self._applied.get(element, ()))

    def has(self, element: uml.Element, stereotype: str) -> bool:
        """A class has what all its objects have, and an attribute what its type has."""
        if stereotype in self._applied.get(element, ()):
            return True
        if isinstance(element, uml.Property):
            return isinstance(element.type, uml.Class) and self.has(element.type, stereotype)
        objects = self.objects_of(element) if isinstance(element, uml.Class) else []
        return bool(objects) and all(self.has(each, stereotype) for each in objects)

    def objects_with(self, stereotype: str) -> list[uml.Instance]:
        return [each for each in self.model.instances if self.has(each, stereotype)]

    def member(self, element: uml.Element, name: str, preferred: str = "") -> Any:
        tags = self.tags.get(element, {})
        for values in (tags.get(preferred, {}), *tags.values()):
            if name in values:
                return values[name]
        if name in MEMBERS:
            return MEMBERS[name](self, element)
        if any(tag.name == name for each in self.book.stereotypes.values() for tag in each.tags):
            return None
        raise EvaluationError(f"'{element.name}' has no '{name}'")

    def is_ours(self, stereotype: uml.Element) -> bool:
        return stereotype.name in self.book.stereotypes and stereotype not in self._foreign

    def _is_for_links(self, stereotype: uml.Stereotype) -> bool:
        kinds = self.book.stereotypes[stereotype.name].kinds if self.is_ours(stereotype) else []
        return "Link" in kinds and kind_of(stereotype.eContainer()) not in set(kinds) - {"Link"}

    def _read_typed_names(self) -> None:
        for element in list(self.model.eAllContents()):
            stereotypes, rest = read_typed(element)
            if any(self._resembles_ours(each.name) for each in stereotypes):
                element.stereotypes.extend(stereotypes)
                element.name = rest

    def _resembles_ours(self, name: str) -> bool:
        return bool(get_close_matches(name.lower(), map(str.lower, self.book.stereotypes), cutoff=0.85))

    def _drop_foreign(self) -> None:
        """Another profile may use one of our names. A near miss with no profile is taken as a slip."""
        applied, known = contents(self.model, uml.Stereotype), self.book.stereotypes
        others = {each.profile for each in applied if each.name not in known} - self.book.profiles - {""}
        is_in_profile = any(each.profile in self.book.profiles for each in applied)
        self._foreign = {each for each in applied if each.profile in others and is_in_profile}
        for each in applied:
            element, is_certain = each.eContainer(), each.profile in self.book.profiles
            if each.name not in known:
                if is_certain or (not each.profile and self._resembles_ours(each.name)):
                    self.refuse(element, f"the domain has no «{each.name}»{suggestion(each.name, known)}")
            elif self.is_ours(each) and not kinds_drawn_as(element) & set(known[each.name].kinds):
                self._foreign.add(each)
                if is_certain or not isinstance(element, uml.Operation):  # such as «get» on an accessor
                    self.refuse(element, f"«{each.name}» goes on: {', '.join(known[each.name].kinds)}")

    def _applied_to(self, element: uml.Element) -> dict[str, list[uml.Stereotype]]:
        """By name, the applications that hold for an element, the most particular first."""
        kind, holders = kind_of(element), [element]
        if isinstance(element, uml.Instance):
            holders += lineage(element.classifier)
        elif isinstance(element, uml.Class):
            holders += lineage(element)[1:]
        elif isinstance(element, uml.Slot):
            holders.append(element.feature)
        applied: dict[str, list[uml.Stereotype]] = {}
        for each in (each for holder in holders for each in holder.stereotypes if self.is_ours(each)):
            kinds = self.book.stereotypes[each.name].kinds
            if kind in kinds or (kind == "Object" and "Class" in kinds):
                applied.setdefault(each.name, []).append(each)
        return applied
