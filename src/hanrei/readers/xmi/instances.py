"""Objects, their slots, and the links between them."""

from functools import partial

from hanrei.metamodels import uml
from hanrei.readers.xmi import behaviors, classifiers
from hanrei.readers.xmi.features import association_ends
from hanrei.readers.xmi.reading import Reading
from hanrei.readers.xmi.tree import Node
from hanrei.readers.xmi.types import classifier_of
from hanrei.readers.xmi.values import read_values

CLASSES = (classifiers.CLASSES | behaviors.TYPES) - {"AssociationClass", "Interaction"}


def is_object(reading: Reading, node: Node) -> bool:
    """Whether an instance specification has a class, unlike a link, a data value or a mere box."""
    return any(each.is_reference or each.type in CLASSES for each in reading.targets(node, "classifier"))


def read_instance(reading: Reading, node: Node) -> None:
    types = reading.targets(node, "classifier")
    if not is_object(reading, node) and (types or node.has("specification")):
        return
    instance = reading.make(uml.Instance, node)
    reading.model.instances.append(instance)
    reading.later(partial(_read_classifier, reading, node, instance))
    for child in node.owned("slot"):
        reading.later(partial(_read_slot, reading, child, instance))


def _read_classifier(reading: Reading, node: Node, instance: uml.Instance) -> None:
    targets = reading.targets(node, "classifier")
    for target in targets:
        if target.is_reference:
            reading.missing(instance, target)
    found = [classifier_of(reading, target) for target in targets if not target.is_reference]
    classes = [each for each in found if isinstance(each, uml.Class)]
    if len(classes) > 1:
        instance.unsupported = "it has several classes"
    if not classes:
        classes = [reading.new(uml.Class, node, id="")]
        reading.model.classifiers.extend(classes)
    instance.classifier = classes[0]


def _read_slot(reading: Reading, node: Node, instance: uml.Instance) -> None:
    slot = reading.make(uml.Slot, node)
    defining = reading.target(node, "definingFeature")
    feature = defining and reading.element(defining)
    if defining and defining.is_reference:
        reading.missing(instance, defining)
    elif isinstance(feature, uml.Property):
        slot.feature = feature
        # After the feature's own type has been read.
        reading.later(lambda: _fill(instance, slot, read_values(reading, node.owned("value"), feature.type)))
    elif node.owned("value"):
        reading.guess(instance, "slot", f"the slot at line {node.line} is for no attribute and is left out")


def _fill(instance: uml.Instance, slot: uml.Slot, values: list[uml.Value]) -> None:
    """A link may repeat what a slot says, so the slots for one feature are merged."""
    if not values:
        return
    existing = next((each for each in instance.slots if each.feature is slot.feature), None)
    if existing is None:
        instance.slots.append(slot)
        slot.values.extend(values)
    else:
        held = {value.element for value in existing.values}
        existing.values.extend([each for each in values if each.element is None or each.element not in held])


def read_link(reading: Reading, node: Node) -> None:
    ends = _link_ends(reading, node)
    if len(ends) != 2:
        return
    for (end, objects), (_, holders) in (ends, ends[::-1]):
        feature = reading.element(end)
        if not isinstance(feature, uml.Property):
            continue
        for holder in map(reading.element, holders):
            if isinstance(holder, uml.Instance):
                found = [each for each in map(reading.element, objects) if each]
                values = [reading.new(uml.Value, node, id="", name="", element=each) for each in found]
                _fill(holder, reading.new(uml.Slot, node, name="", feature=feature), values)
    for reference in (each for _, objects in ends for each in objects if each.is_reference):
        reading.missing(reading.new(uml.Instance, node, name=node.name or "(link)"), reference)


def _link_ends(reading: Reading, node: Node) -> list[tuple[Node, list[Node]]]:
    """Each end of a link, with the objects at it."""
    ends = [
        (end, [each for value in slot.owned("value") for each in reading.targets(value, "instance")])
        for slot in node.owned("slot")
        if (end := reading.target(slot, "definingFeature"))
    ]
    if len(ends) == 2 and all(objects for _, objects in ends):
        is_end = all(end.has("association") or end.role == "ownedEnd" for end, _ in ends)
        kinds = {each.type for each in reading.targets(node, "classifier")}
        return ends if is_end or kinds & {"Association", "AssociationClass"} else []
    # Papyrus keeps the ends of a link that has no slots in an annotation.
    joined = [
        each
        for annotation in node.owned("eAnnotations")
        if annotation.text("source") == "InstanceEnd"
        for each in reading.targets(annotation, "references")
    ]
    association = reading.target(node, "classifier")
    members = association_ends(reading, association) if association else []
    if len(joined) == len(members) == 2:
        if reading.target(members[0], "type") is not reading.target(joined[0], "classifier"):
            joined.reverse()
        return [(member, [each]) for member, each in zip(members, joined, strict=True)]
    if len(joined) == 2 and isinstance(first := reading.element(joined[0]), uml.Instance):
        reading.guess(first, "link", f"its link to '{joined[1].name}' has no association and is left out")
    return []
