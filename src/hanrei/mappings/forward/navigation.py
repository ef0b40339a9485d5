"""What a rule can read of an element, besides its tags. A member that does not apply is null or empty."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hanrei.mappings.elements import behavior_of, code_of, containers, contents
from hanrei.mappings.evaluation import EvaluationError
from hanrei.mappings.forward.code import calls_of, code_holders, signals_over, target_of, variables_of
from hanrei.metamodels import describe, uml
from hanrei.transforms.forward.structure.features import attributes_of

if TYPE_CHECKING:
    from hanrei.mappings.forward.design import Design

ZEROS = {"integer": "0", "boolean": "false"}


def _behavior(design: Design, element: uml.Element) -> uml.Behavior | None:
    owner = design.class_of(element)
    return behavior_of(owner) if owner else None


def _inside(kind: type[uml.Element]) -> Callable[[Design, uml.Element], list[uml.Element]]:
    def find(design: Design, element: uml.Element) -> list[uml.Element]:
        if isinstance(element, uml.Class | uml.Instance):
            return [each for each in code_holders(design.class_of(element)) if isinstance(each, kind)]
        return list(contents(element, kind))

    return find


def _arrows(end: str) -> Callable[[Design, uml.Element], list[uml.Element]]:
    def find(design: Design, element: uml.Element) -> list[uml.Element]:
        behavior = next((each for each in containers(element) if isinstance(each, uml.Behavior)), None)
        arrows: list[uml.Element] = [
            *contents(behavior, uml.Transition),
            *contents(behavior, uml.ActivityEdge),
        ]
        return [each for each in arrows if getattr(each, end) is element]

    return find


def _source(design: Design, element: uml.Element) -> Any:
    return element.eContainer() if isinstance(element, uml.Slot) else getattr(element, "source", None)


def _code(role: str) -> Callable[[Design, uml.Element], str]:
    def read(design: Design, element: uml.Element) -> str:
        part = getattr(element, role, None)
        if isinstance(part, uml.Activity | uml.StateMachine):
            raise EvaluationError(f"its {role} must be written as text, not as a diagram")
        return code_of(part)

    return read


def _default(design: Design, element: uml.Element) -> str | None:
    """An attribute's first value, as code; null where objects differ or it has several."""
    if not isinstance(element, uml.Property) or element.upper != 1:
        return None
    if any(slot.feature is element for each in design.model.instances for slot in each.slots):
        return None
    if element.defaults:
        return element.defaults[0].text or None
    if isinstance(element.type, uml.Enumeration):
        return f"`{element.type.literals[0]}`" if element.type.literals else None
    return ZEROS.get(
        getattr(element.type, "kind", ""), "null" if isinstance(element.type, uml.Class) else None
    )


def _attributes(design: Design, element: uml.Element) -> list[uml.Property]:
    owner = element if isinstance(element, uml.Classifier) else design.class_of(element)
    return list(attributes_of(owner).values()) if owner else []


def _objects(design: Design, element: uml.Element) -> list[uml.Instance]:
    if isinstance(element, uml.Model):
        return list(element.instances)
    return design.objects_of(design.class_of(element))


MEMBERS: dict[str, Callable[[Design, uml.Element], Any]] = {
    "name": lambda _, element: element.feature.name if isinstance(element, uml.Slot) else element.name,
    "number": lambda design, element: design.numbers.get(element, -1),
    "kind": lambda _, element: describe.kind_of(element),
    "class": lambda design, element: design.class_of(element),
    "objects": _objects,
    "attributes": _attributes,
    "variables": variables_of,
    "links": lambda design, element: [
        each for each in design.elements["Link"] if each.eContainer() is element
    ],
    "behavior": _behavior,
    "states": _inside(uml.State),
    "transitions": _inside(uml.Transition),
    "actions": _inside(uml.Action),
    "nodes": lambda design, element: [
        each for kind in (uml.ActivityNode, uml.Vertex) for each in _inside(kind)(design, element)
    ],
    "incoming": _arrows("target"),
    "outgoing": _arrows("source"),
    "source": _source,
    "target": target_of,
    "events": lambda _, element: [each.name for each in getattr(element, "triggers", ())],
    "guard": _code("guard"),
    "effect": _code("effect"),
    "entry": _code("entry"),
    "exit": _code("exit"),
    "type": lambda _, element: getattr(element, "type", None),
    "default": _default,
    "signals": signals_over,
    "calls": calls_of,
}
