"""The parsed text of each guard and effect, and what a look at all of them shows."""

from __future__ import annotations

import re

from hanrei.errors import InputError, suggestion
from hanrei.languages import syntax as s
from hanrei.languages.actions import parse_expression, parse_statements
from hanrei.languages.informal import parse_effect
from hanrei.metamodels import uml
from hanrei.readers.project import Project
from hanrei.transforms.forward.structure.behaviors import Behaviors

Coded = uml.OpaqueBehavior | uml.OpaqueAction


def one_line(text: str) -> str:
    return " ".join(text.split())


class Texts:
    def __init__(self, model: uml.Model, behaviors: Behaviors, project: Project) -> None:
        self._formal = {one_line(informal): text for informal, text in project.formal.items()}
        self._behaviors = behaviors
        self._seen: set[str] = set()
        self.assigned: set[str] = set()  # an attribute of any other name is a constant
        operations = [operation for owner in behaviors.classes for operation in owner.operations]
        self._with_outputs = {
            op.name for op in operations if any("out" in p.direction for p in op.parameters)
        }
        self.strings: dict[str, int] = {"": 0}
        self.events = {each.name for each in model.classifiers if isinstance(each, uml.Signal)}
        self.methods = {operation.name for operation in behaviors.methods.values()}
        for behavior in behaviors.all:
            for element in behaviors.inside(behavior):
                self._survey(self._trees(element))
                if isinstance(element, uml.Trigger):
                    self.events.add(element.name.strip())
        attributes = [attribute for classifier in model.classifiers for attribute in classifier.attributes]
        slots = [slot for instance in model.instances for slot in instance.slots]
        for value in [
            *(v for each in attributes for v in each.defaults),
            *(v for slot in slots for v in slot.values),
        ]:
            self.string(value.text)
            self.string(value.text.strip("\"'"))
        for given in project.values.values():
            self.string(str(given))
        self._check_formal(project)

    def string(self, text: str) -> int:
        return self.strings.setdefault(text, len(self.strings))

    def written(self, element: uml.Element) -> str:
        """The text as the designer typed it: the body, or else the name."""
        return str(getattr(element, "body", "")).strip() or element.name.strip()

    def code(self, text: str) -> str:
        self._seen.add(one_line(text))
        return self._formal.get(one_line(text), text)

    def effect(self, element: Coded | uml.Activity) -> s.Body:
        text = self.code(self.written(element))
        return parse_effect(text) if text else ()

    def condition(self, text: str) -> s.Expression | None:
        return parse_expression(self.code(text))

    def mentions(self, behavior: uml.Behavior, event: str) -> bool:
        """Whether any of the behaviour's code names the event, readably or not."""
        word, inside = re.compile(rf"(?<!\w){re.escape(event)}(?!\w)"), self._behaviors.inside(behavior)
        return any(word.search(self.code(self.written(each))) for each in inside if isinstance(each, Coded))

    def _trees(self, element: uml.Element) -> object:
        match element:
            case uml.OpaqueBehavior() | uml.OpaqueAction():
                return self.effect(element)
            case uml.Activity() if not element.nodes:
                return self.effect(element)
            case uml.Constraint():
                return self.condition(self.written(element))
            case uml.Trigger() if element.kind == "change":
                return self.condition(element.expression or element.name)
            case uml.InvocationAction():
                return tuple(map(parse_expression, element.arguments))
        return ()

    def _survey(self, trees: object) -> None:
        for node in s.nodes(trees):
            match node:
                case s.Literal(str() as text):
                    self.string(text)
                case s.Assignment(target):
                    self.assigned.add(s.last_name(target))
                case s.Declaration(_, name):
                    self.assigned.add(name)
                case s.Call(callee, arguments) if s.last_name(callee) in self._with_outputs:
                    self.assigned.update(map(s.last_name, arguments))
                case s.Informal(_, assigned):
                    self.assigned.update(map(s.last_name, assigned))

    def _check_formal(self, project: Project) -> None:
        for informal, text in project.formal.items():
            if one_line(informal) not in self._seen:
                cause = f"no guard or effect reads '{informal}'{suggestion(informal, self._seen)}"
                raise InputError(project.problem("formal", informal, cause))
            if parse_expression(text) is None and parse_statements(text) is None:
                raise InputError(
                    project.problem("formal", informal, f"'{text}' is neither a guard nor an effect")
                )
