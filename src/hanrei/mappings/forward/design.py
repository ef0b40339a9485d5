"""A copy of a design with its objects made explicit, and the stereotypes that hold for each element."""

from collections import defaultdict

from hanrei.mappings.domain import Rulebook
from hanrei.mappings.effort import RuleEffort
from hanrei.mappings.elements import problem_at
from hanrei.mappings.forward.marks import Marks
from hanrei.mappings.forward.objects import make_objects
from hanrei.mappings.kinds import kind_of
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import all_contents, containers, copy, lineage
from hanrei.readers.project import Project
from hanrei.transforms.forward.structure.behaviors import Behaviors


class StereotypedDesign:
    def __init__(self, model: uml.Model, book: Rulebook, project: Project) -> None:
        self.model, self.book, self._values = copy(model), book, project.values
        self.marks = Marks(self.model, book)
        self.problems = self.marks.problems
        self.assigned = make_objects(self.model, project, self.marks)
        self.numbers = {element: number for number, element in enumerate(all_contents(self.model))}
        self.effort = RuleEffort(len(self.numbers))
        self._objects: dict[uml.Classifier | None, list[uml.Instance]] = defaultdict(list)
        for instance in self.model.instances:
            for classifier in lineage(instance.classifier):
                self._objects[classifier].append(instance)
        behaviors = Behaviors(self.model)
        self._runners = {  # for the behaviours that no class contains
            behavior: owner
            for owner in reversed(behaviors.classes)
            if owner.classifierBehavior
            for behavior in behaviors.inside(owner.classifierBehavior)
            if behavior.eContainer() is self.model
        }
        self._applied = {element: self._applied_to(element) for element in self.numbers}

    def refuse(self, element: uml.Element, cause: str) -> None:
        self.problems.append(problem_at(element, cause))

    def objects_of(self, classifier: uml.Classifier | None) -> list[uml.Instance]:
        return self._objects.get(classifier, [])

    def given_values(self, owner: uml.Class | None, attribute: str) -> set[object]:
        """What the project's [values] give to the objects of a class, with None for any that gets nothing."""
        found: set[object] = set()
        for instance in self.objects_of(owner):
            keys = (f"{holder.name}.{attribute}" for holder in (instance, *lineage(instance.classifier)))
            found.add(next((self._values[key] for key in keys if key in self._values), None))
        return found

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
        for each in (each for holder in holders for each in holder.stereotypes if self.marks.is_ours(each)):
            kinds = self.book.stereotypes[each.name].kinds
            if kind in kinds or (kind == "Object" and "Class" in kinds):
                applied.setdefault(each.name, []).append(each)
        return applied
