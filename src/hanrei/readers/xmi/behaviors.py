"""The behaviours that packages and classes declare, and the classes that own them."""

from hanrei.metamodels import uml
from hanrei.readers.xmi import features, machines, overriding
from hanrei.readers.xmi.reading import XmiReading
from hanrei.readers.xmi.tree import Node

TYPES = {*machines.MACHINES, "Activity", "OpaqueBehavior", "FunctionBehavior"}


def read_member_behavior(reading: XmiReading, node: Node) -> None:
    """A behaviour that a package, a class or another behaviour declares."""
    if node in reading.made:
        return
    owner = _context(reading, node)
    behavior = machines.read_behavior(reading, node)
    if owner is None and node.owned(*features.ROLES):
        # In UML a behaviour is a class too, and is its own context where no class owns it.
        owner = reading.new(uml.Class, node, id="", isActive=True)
        reading.model.classifiers.append(owner)
        owner.classifierBehavior = behavior
    if owner is None:
        reading.model.behaviors.append(behavior)
    else:
        owner.behaviors.append(behavior)
        features.read_features(reading, node, owner)
    if node.has("specification"):
        reading.later(_read_specification, reading, node)


def _context(reading: XmiReading, node: Node) -> uml.Class | None:
    for ancestor in node.ancestors():
        element = reading.made.get(ancestor)
        if isinstance(element, uml.Behavior):
            element = element.eContainer()
        if isinstance(element, uml.Class):
            return element
    return None


def _read_specification(reading: XmiReading, node: Node) -> None:
    for target in reading.targets(node, "specification"):
        operation = reading.element(target)
        if isinstance(operation, uml.Operation):
            reading.last(overriding.set_method, reading, operation, node)
