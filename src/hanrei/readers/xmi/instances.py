"""Objects and their slots."""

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
    reading.later(_read_classifier, reading, node, instance)
    for child in node.owned("slot"):
        reading.later(_read_slot, reading, child, instance)


def _read_classifier(reading: XmiReading, node: Node, instance: uml.Instance) -> None:
    targets = reading.targets(node, "classifier")
    for target in targets:
        if target.is_reference:
            reading.missing(instance, target)
    found = [classifier_of(reading, target) for target in targets if not target.is_reference]
    classes = [each for each in found if isinstance(each, uml.Class)]
    if len(classes) > 1:
        instance.unsupported = "it has several classes"  # This refuses it only if one has a behaviour.
        text = "it has the features of all its classes; where they clash, those of the class first by name"
        reading.guess(instance, "several-classes", text)
    if len(classes) != 1:
        classes.sort(key=lambda each: (each.name, each.id))
        name = "_".join(each.name for each in classes) or node.name
        classes = [reading.new(uml.Class, node, id="", name=name, generals=classes)]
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
        values = node.owned("value")  # They are read after the feature's own type.
        reading.later(lambda: reading.slots.fill(instance, slot, read_values(reading, values, feature.type)))
    elif node.owned("value"):
        reading.guess(instance, "slot", f"the slot at line {node.line} is for no attribute and is left out")
