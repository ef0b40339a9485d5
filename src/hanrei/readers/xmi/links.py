"""Links, each of which becomes a slot in every object that can navigate it."""

from hanrei.metamodels import uml
from hanrei.metamodels.describe import default_role
from hanrei.metamodels.traversal import lineage
from hanrei.readers.xmi.features import association_ends, best_order
from hanrei.readers.xmi.reading import XmiReading
from hanrei.readers.xmi.stereotypes import read_stereotypes
from hanrei.readers.xmi.tree import Node


def read_link(reading: XmiReading, node: Node) -> None:
    """Reads an instance specification that has no class, if it is a link."""
    annotations = (note for note in node.owned("eAnnotations") if note.text("source") == "InstanceEnd")
    joined = [end for annotation in annotations for end in reading.targets(annotation, "references")]
    ends = _ends_by_slots(reading, node) or _ends_by_association(reading, node, joined)
    linked = [end for _, objects in ends for end in objects]
    for reference in [end for end in linked if end.is_reference][-1:]:
        for holder in _instances(reading, linked):
            reading.missing(holder, reference)
    if ends:
        for (end, objects), (_, holders) in (ends, ends[::-1]):
            if isinstance(feature := reading.element(end), uml.Property):
                for holder in _instances(reading, holders):
                    _hold(reading, node, holder, feature, _instances(reading, objects))
    elif len(joined) == 2 and all(end in reading.made for end in joined):
        reading.last(lambda: _read_bare_link(reading, node, _instances(reading, joined)))


def _instances(reading: XmiReading, nodes: list[Node]) -> list[uml.Instance]:
    return [each for each in map(reading.element, nodes) if isinstance(each, uml.Instance)]


def _hold(
    reading: XmiReading, node: Node, holder: uml.Instance, feature: uml.Property, held: list[uml.Instance]
) -> None:
    node.document.allowance.spend("model elements", len(held), node.document.path, node.line)
    values = [reading.new(uml.Value, node, id="", name="", element=each) for each in held]
    slot = reading.slots.fill(holder, reading.new(uml.Slot, node, name="", feature=feature), values)
    read_stereotypes(reading, node, slot)


def _ends_by_slots(reading: XmiReading, node: Node) -> list[tuple[Node, list[Node]]]:
    ends = [
        (end, [each for value in slot.owned("value") for each in reading.targets(value, "instance")])
        for slot in node.owned("slot")
        if (end := reading.target(slot, "definingFeature"))
    ]
    is_link = all(objects and (end.has("association") or end.role == "ownedEnd") for end, objects in ends)
    return ends if len(ends) == 2 and is_link else []


def _ends_by_association(
    reading: XmiReading, node: Node, joined: list[Node]
) -> list[tuple[Node, list[Node]]]:
    association = reading.target(node, "classifier")
    members = association_ends(reading, association) if association else []
    if not len(joined) == len(members) == 2:
        return []
    objects = best_order(reading, joined, "classifier", [reading.target(end, "type") for end in members])
    return [(end, [instance]) for end, instance in zip(members, objects, strict=True)]


def _read_bare_link(reading: XmiReading, node: Node, objects: list[uml.Instance]) -> None:
    """A line between two objects fills the attribute that has its end's name, or else the right type."""
    if len(objects) != 2:
        return
    roles = node.setting("end") or ["", ""]
    choices = []
    for holder, held, role in ((objects[0], objects[1], roles[-1]), (objects[1], objects[0], roles[0])):
        types = lineage(held.classifier)
        attributes = (attribute for owner in lineage(holder.classifier) for attribute in owner.attributes)
        fitting = [attribute for attribute in attributes if attribute.type in types]
        choices.append((holder, held, role, [each for each in fitting if each.name == role] or fitting))
    is_undeclared = not any(fitting for *_, fitting in choices)
    for holder, held, role, fitting in choices:
        if is_undeclared:
            name = role or default_role(held.classifier.name)
            fitting = [reading.new(uml.Property, node, id="", name=name, type=held.classifier, lower=0)]
            holder.classifier.attributes.append(fitting[0])
        is_held = reading.slots.holds(holder, held)
        free = [attribute for attribute in fitting if not reading.slots.is_full(holder, attribute)]
        if free and not (is_held and not role):
            _hold(reading, node, holder, free[0], [held])
            if free[0].name != role and len(fitting) > 1:
                reading.guess(holder, "link", f"its link to '{held.name}' is taken to fill '{free[0].name}'")
        elif fitting and not is_held:
            text = f"no attribute has room for its link to '{held.name}', which is left out"
            reading.guess(holder, "link", text)
