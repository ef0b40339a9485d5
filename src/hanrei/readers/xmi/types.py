"""The types of attributes and parameters, which mostly lie in a library that we do not have."""

from hanrei.metamodels import uml
from hanrei.readers.primitives import kind_by_name
from hanrei.readers.xmi.reading import XmiReading
from hanrei.readers.xmi.tree import Node


def referent_name(reference: Node) -> str:
    """The best name for what a reference leads to, when only the reference is at hand."""
    fragment = reference.attributes.get("href", "").rpartition("#")[2] or reference.text("idref")
    fragment = fragment.rstrip("?").rpartition("?")[2].rpartition("/")[2]
    # Such as EAJava_int, int_id and _0-Integer.
    endings = (
        fragment,
        fragment.partition("_")[2],
        fragment.removesuffix("_id"),
        fragment.rpartition("-")[2],
    )
    return reference.name or next((each for each in endings if kind_by_name(each) != "other"), fragment)


def named_type(reading: XmiReading, reference: Node) -> uml.DataType:
    name, stand_ins = referent_name(reference), reading.stand_ins
    if name not in stand_ins:
        stand_in = reading.new(uml.DataType, reference, name=name, kind=kind_by_name(name))
        if stand_in.kind == "other" and reference.type not in ("PrimitiveType", "DataType"):
            subject = "the type" if reference.role == "type" else ""
            stand_in.unsupported = reading.why_missing(reference, subject)
        reading.model.classifiers.append(stand_in)
        stand_ins[name] = stand_in
    return stand_ins[name]


def classifier_of(reading: XmiReading, node: Node) -> uml.Classifier | None:
    if node.is_reference:
        return named_type(reading, node)
    element = reading.element(node)
    if isinstance(element, uml.Behavior) and isinstance(element.eContainer(), uml.Class):
        element = element.eContainer()
    return element if isinstance(element, uml.Classifier) else None


def read_type(reading: XmiReading, node: Node, element: uml.Property) -> None:
    target = reading.target(node, "type")
    if target is None:
        return
    element.type = classifier_of(reading, target)
    is_dangling = "idref" in target.attributes and element.type and element.type.unsupported
    if is_dangling and not node.document.is_excerpt and node.parent and node.parent.owns("ownedBehavior"):
        reading.missing(element, target)
