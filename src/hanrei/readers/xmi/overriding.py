"""In the model a feature overrides the inherited one of its name. UML has two more ways to say so."""

from hanrei.metamodels import uml
from hanrei.metamodels.traversal import copy, lineage
from hanrei.readers.xmi.reading import XmiReading
from hanrei.readers.xmi.tree import Node


def set_method(reading: XmiReading, operation: uml.Operation, node: Node) -> None:
    """An operation has a method for each class (13.2.3.5), so that of a subclass overrides it there."""
    if method := reading.referent(operation, node, "method", uml.Behavior):
        if _inherits(owner := method.eContainer(), operation):
            operation = _override(owner, operation)
        operation.method = operation.method or method


def read_redefinitions(reading: XmiReading, node: Node, feature: uml.Property | uml.Operation) -> None:
    """Call this through `reading.last`, so that the checks that it queues run after every `set_method`."""
    for role in ("redefinedProperty", "redefinedPort", "redefinedOperation"):
        for target in reading.targets(node, role):
            reading.last(_refuse_old_name, reading, feature, target)


def _refuse_old_name(reading: XmiReading, new: uml.Property | uml.Operation, target: Node) -> None:
    """Code that uses the old name is refused. The guess is for slots, connectors and triggers."""
    owner, old = new.eContainer(), reading.made.get(target)
    if old is None or old.name.strip() == new.name.strip() or not _inherits(owner, old):
        return
    cause = f"'{owner.name}' redefines '{old.name}' as '{new.name}'"
    reading.guess(new, "redefinition", f"{cause}, but the two are kept apart")
    refused = {"id": "", "name": old.name, "unsupported": f"{cause}, and a change of name is not supported"}
    if isinstance(old, uml.Operation) and isinstance(new, uml.Operation):
        if (old.method or new.method) and not (hiding := _override(owner, old)).method:
            hiding.method = reading.new(uml.OpaqueBehavior, target, **refused)
            owner.behaviors.append(hiding.method)
    elif type(old) is uml.Property and all(each.name != old.name for each in owner.attributes):
        owner.attributes.append(reading.new(uml.Property, target, **refused))


def _inherits(owner: uml.Classifier | None, feature: uml.Element) -> bool:
    return isinstance(owner, uml.Classifier) and feature.eContainer() in lineage(owner)[1:]


def _override(owner: uml.Class, inherited: uml.Operation) -> uml.Operation:
    """The class's own operation with that signature, which is added if there is none."""
    types = [each.type for each in inherited.parameters]
    for own in owner.operations:
        if own.name == inherited.name and [each.type for each in own.parameters] == types:
            return own
    added = copy(inherited)
    added.id, added.method = "", None
    owner.operations.append(added)
    return added
