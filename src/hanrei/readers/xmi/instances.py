"""Objects and their slots."""

from functools import partial

from hanrei.metamodels import uml
from hanrei.readers.xmi import behaviors, classifiers
from hanrei.readers.xmi.reading import XmiReading
from hanrei.readers.xmi.tree import Node
from hanrei.readers.xmi.types import classifier_of
from hanrei.readers.xmi.values import read_values

CLASSES = (classifiers.CLASSES | behaviors.TYPES) - {"AssociationClass"}


def is_object(reading: XmiReading, node: Node) -> bool:
    """Whether an instance specification has a class, unlike a link, a data value or a mere box."""
    return any(each.is_reference or each.type in CLASSES for each in reading.targets(node, "classifier"))


def read_instance(reading: XmiReading, node: Node) -> None:
    types = reading.targets(node, "classifier")
    if not is_object(reading, node) and (types or node.has("specification")):
        return
    instance = reading.make(uml.Instance, node)
    reading.model.instances.append(instance)
    reading.later(partial(_read_classifier, reading, node, instance))
    for child in node.owned("slot"):
        reading.later(partial(_read_slot, reading, child, instance))


def _read_classifier(reading: XmiReading, node: Node, instance: uml.Instance) -> None:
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


def _read_slot(reading: XmiReading, node: Node, instance: uml.Instance) -> None:
    slot = reading.make(uml.Slot, node)
    del reading.made[node]  # It may yet be merged or left out, so nothing may refer to it.
    defining = reading.target(node, "definingFeature")
    feature = defining and reading.element(defining)
    if defining and defining.is_reference:
        reading.missing(instance, defining)
    elif isinstance(feature, uml.Property):
        slot.feature = feature
        # After the feature's own type has been read.
        reading.later(
            lambda: reading.shared(Slots).fill(
                instance, slot, read_values(reading, node.owned("value"), feature.type)
            )
        )
    elif node.owned("value"):
        reading.guess(instance, "slot", f"the slot at line {node.line} is for no attribute and is left out")


class Slots:
    """A link may repeat what a slot says, so an object's slots for one feature are merged."""

    def __init__(self, reading: XmiReading) -> None:
        self._slots: dict[tuple[uml.Instance, uml.Property], uml.Slot] = {}
        self._values: set[tuple[uml.Slot | uml.Instance, uml.Element]] = set()

    def fill(self, instance: uml.Instance, slot: uml.Slot, values: list[uml.Value]) -> uml.Slot:
        if not values:
            return slot
        if (instance, slot.feature) not in self._slots:
            instance.slots.append(slot)
        slot = self._slots.setdefault((instance, slot.feature), slot)
        slot.values.extend([each for each in values if (slot, each.element) not in self._values])
        self._values.update(
            (key, each.element) for each in values if each.element for key in (slot, instance)
        )
        return slot

    def is_full(self, instance: uml.Instance, feature: uml.Property) -> bool:
        slot = self._slots.get((instance, feature))
        return slot is not None and 0 < feature.upper <= len(slot.values)

    def holds(self, instance: uml.Instance, other: uml.Instance) -> bool:
        return (instance, other) in self._values
