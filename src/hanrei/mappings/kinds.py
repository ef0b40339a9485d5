"""The kinds of element that stereotypes extend and rules match."""

from typing import Literal

from hanrei.metamodels import uml
from hanrei.metamodels.notation import ElementKind

RuleKind = ElementKind | Literal["Final", "Model"]

# Each kind with the UML metaclasses that a profile extends for it.
METACLASSES: dict[ElementKind, tuple[str, ...]] = {
    "Class": ("Class",),
    "Object": ("InstanceSpecification", "Property"),
    "Attribute": ("Property",),
    "Port": ("Port",),
    "Link": ("Connector", "Association", "InstanceSpecification", "Dependency"),
    "Signal": ("Signal",),
    "Operation": ("Operation",),
    "State": ("State",),
    "Transition": ("Transition",),
    "Action": ("Action",),
    "Other": ("Element",),
}
RULE_KINDS = (*METACLASSES, "Final", "Model")
DISPLAY_KINDS = ("lifeline", "message", "state", "value", "action", "wait", "end")

_TYPES: tuple[tuple[type, RuleKind], ...] = (
    (uml.Model, "Model"),
    (uml.Class, "Class"),
    (uml.Instance, "Object"),
    (uml.Port, "Port"),
    (uml.Parameter, "Other"),
    (uml.Property, "Attribute"),
    (uml.Signal, "Signal"),
    (uml.Operation, "Operation"),
    (uml.FinalState, "Final"),
    (uml.State, "State"),
    (uml.Transition, "Transition"),
    (uml.Action, "Action"),
)


def kind_for_metaclass(name: str) -> ElementKind | None:
    """The kind that a stereotype which extends this UML metaclass is on, if it has one of its own."""
    if name.endswith("Action"):
        return "Action"
    if name in ("Property", "Component", "Classifier", "Node"):
        return "Attribute" if name == "Property" else "Class"
    return next((kind for kind, names in METACLASSES.items() if name in (kind, *names)), None)


def kind_of(element: uml.Element) -> RuleKind:
    if isinstance(element, uml.Slot):
        return "Link" if any(isinstance(value.element, uml.Instance) for value in element.values) else "Other"
    if isinstance(element, uml.ControlNode):
        return "Final" if element.kind.endswith("Final") else "Other"
    return next((kind for type, kind in _TYPES if isinstance(element, type)), "Other")


def kinds_drawn_as(element: uml.Element) -> set[RuleKind]:
    """The kinds that a stereotype on this element can be meant for."""
    if isinstance(element, uml.Connector | uml.Dependency):
        return {"Link", "Other"}
    if isinstance(element, uml.Port) or (
        isinstance(element, uml.Property) and isinstance(element.type, uml.Class)
    ):
        return {kind_of(element), "Link", "Object"} if element.isComposite else {kind_of(element), "Link"}
    return {kind_of(element)}
