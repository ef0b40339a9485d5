"""What a rule can read of an element: its tags and members. One that does not apply is null or empty."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from hanrei.errors import InputError
from hanrei.languages import strings
from hanrei.languages.actions import parse_expression
from hanrei.mappings.domain import Rulebook
from hanrei.mappings.elements import behavior_of, code_of, contents, has_threads
from hanrei.mappings.evaluation import EvaluationError, quoted
from hanrei.mappings.forward import code
from hanrei.mappings.forward.design import StereotypedDesign
from hanrei.mappings.forward.tags import TagReader
from hanrei.mappings.kinds import kind_of
from hanrei.metamodels import describe, uml
from hanrei.metamodels.traversal import all_contents, enclosing
from hanrei.readers.project import Project
from hanrei.steps.graphs import grouped
from hanrei.transforms.forward.data.texts import written
from hanrei.transforms.forward.structure.features import attributes_of

ZEROS = {"integer": "0", "boolean": "false"}


class RuleDesign(StereotypedDesign):
    """Rules read this and write a copy of it, so what one rule sees does not depend on another."""

    def __init__(self, model: uml.Model, book: Rulebook, project: Project) -> None:
        super().__init__(model, book, project)
        reader = TagReader(self)
        self.tags = {each: reader.read(each, applied) for each, applied in self._applied.items() if applied}
        reader.remove_what_was_read()
        if self.problems:
            raise InputError(*dict.fromkeys(self.problems))
        by_kind: dict[str, list[uml.Element]] = grouped((self.model, *all_contents(self.model)), kind_of)
        self.elements = defaultdict(list, by_kind)

    def member(self, element: uml.Element, name: str) -> Any:
        for values in self.tags.get(element, {}).values():
            if name in values:
                return values[name]
        if name in MEMBERS:
            return MEMBERS[name](self, element)
        if any(tag.name == name for each in self.book.stereotypes.values() for tag in each.tags):
            return None
        raise EvaluationError(f"'{element.name}' has no '{name}'")


def _inside(kind: Any, design: RuleDesign, element: uml.Element) -> list[Any]:
    if isinstance(element, uml.Class | uml.Instance):
        return [each for each in code.code_holders(design.class_of(element)) if isinstance(each, kind)]
    return contents(element, kind)


def _arrows(end: str, design: RuleDesign, element: uml.Element) -> list[uml.Element]:
    inside = contents(enclosing(element, uml.Behavior), uml.Element)
    arrows = (arrow for arrow in inside if isinstance(arrow, uml.Transition | uml.ActivityEdge))
    return [arrow for arrow in arrows if getattr(arrow, end) is element]


def _code(role: str, design: RuleDesign, element: uml.Element) -> str:
    part = getattr(element, role, None)
    if isinstance(part, uml.Activity | uml.StateMachine):
        raise EvaluationError(f"its {role} must be written as text, not as a diagram")
    return code_of(part)


def _default(design: RuleDesign, element: uml.Element) -> str | None:
    """An attribute's first value, as code; null where objects differ or it has several."""
    if not isinstance(element, uml.Property) or element.upper != 1:
        return None
    if (given := design.given_values(design.class_of(element.origin or element), element.name)) - {None}:
        return _as_code(given.pop(), element.type) if len(given) == 1 else None
    if any(slot.feature is element for each in design.model.instances for slot in each.slots):
        return None
    if element.defaults:
        return element.defaults[0].text or None
    if isinstance(element.type, uml.Enumeration):
        return f"`{element.type.literals[0]}`" if element.type.literals else None
    return "null" if isinstance(element.type, uml.Class) else ZEROS.get(getattr(element.type, "kind", ""))


def _as_code(value: object, kind: uml.Classifier | None) -> str:
    if getattr(kind, "kind", "") == "string":
        return strings.quoted(strings.unquoted(str(value)))
    if value in getattr(kind, "literals", ()):
        return quoted(str(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _raised_by_default(design: RuleDesign, field: uml.Element) -> list[str]:
    """The conditions of its objects' change events that assigning its default may turn true."""
    objects, first = _objects(design, field.origin or field), parse_expression(_default(design, field) or "")
    triggers = [trigger for instance in objects for trigger in _inside(uml.Trigger, design, instance)]
    texts = {written(trigger) for trigger in triggers if trigger.kind == "change"}
    return sorted(text for text in texts if code.may_turn_true(parse_expression(text), field, first))


def _is_threaded(design: RuleDesign, element: uml.Element) -> bool:
    """Whether something else of the class may run beside one of its actions, and so cut it short."""
    parts = list(code.code_holders(design.class_of(element)))
    if any(getattr(part, "doActivity", None) or getattr(part, "pins", None) for part in parts):
        return True
    return any(map(has_threads, {part.eContainer() for part in parts if isinstance(part, uml.ActivityNode)}))


def _referents(design: RuleDesign, instance: uml.Element) -> list[uml.Instance]:
    """What the tags in an object's behaviours may name. An attribute that nothing assigns keeps its link."""
    parts = code.code_holders(design.class_of(instance))
    applications = (tags for part in parts for tags in design.tags.get(part, {}).values())
    values = [value for tags in applications for value in tags.values()]
    links = {slot.feature: slot.values for slot in contents(instance, uml.Slot) if kind_of(slot) == "Link"}
    found: list[uml.Element | None] = [value for value in values if isinstance(value, uml.Instance)]
    for field in (value for value in values if isinstance(value, uml.Property)):
        is_fixed = field in links and field.name not in design.assigned
        found += [value.element for value in links[field]] if is_fixed else design.objects_of(field.type)
    return [each for each in dict.fromkeys(found) if isinstance(each, uml.Instance)]


def _attributes(design: RuleDesign, element: uml.Element) -> list[uml.Property]:
    owner = element if isinstance(element, uml.Classifier) else design.class_of(element)
    return list(attributes_of(owner).values())


def _objects(design: RuleDesign, element: uml.Element) -> list[uml.Instance]:
    if isinstance(element, uml.Model):
        return list(element.instances)
    return design.objects_of(design.class_of(element))


MEMBERS: dict[str, Callable[[RuleDesign, uml.Element], Any]] = {
    "name": lambda _, element: element.feature.name if isinstance(element, uml.Slot) else element.name,
    "number": lambda design, element: design.numbers.get(element, -1),
    "kind": lambda _, element: describe.kind_of(element),
    "class": lambda design, element: design.class_of(element),
    "objects": _objects,
    "attributes": _attributes,
    "variables": code.variables_of,
    "links": lambda design, owner: [link for link in design.elements["Link"] if link.eContainer() is owner],
    "behavior": lambda design, element: behavior_of(design.class_of(element)),
    "states": partial(_inside, uml.State),
    "transitions": partial(_inside, uml.Transition),
    "actions": partial(_inside, uml.Action),
    "nodes": partial(_inside, uml.ActivityNode | uml.Vertex),
    "threaded": _is_threaded,
    "referents": _referents,
    "incoming": partial(_arrows, "target"),
    "outgoing": partial(_arrows, "source"),
    "source": lambda _, end: end.eContainer() if isinstance(end, uml.Slot) else getattr(end, "source", None),
    "target": code.target_of,
    "events": lambda _, element: [each.name for each in getattr(element, "triggers", ())],
    **{role: partial(_code, role) for role in ("guard", "effect", "entry", "exit")},
    "type": lambda _, element: getattr(element, "type", None),
    "default": _default,
    "raises": _raised_by_default,
    "signals": code.signals_over,
    "calls": code.calls_of,
}
