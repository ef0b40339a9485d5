"""Behaviours of every kind, and the classes that own them."""

from collections.abc import Callable
from functools import cache, partial

from hanrei.metamodels import uml
from hanrei.readers.xmi import activities, features, machines
from hanrei.readers.xmi.reading import Reading
from hanrei.readers.xmi.tree import Node
from hanrei.readers.xmi.values import body_of

MACHINES = {"StateMachine", "ProtocolStateMachine"}
TYPES = {*MACHINES, "Activity", "OpaqueBehavior", "FunctionBehavior"}


def read_member_behavior(reading: Reading, node: Node) -> None:
    """A behaviour that a package, a class or another behaviour declares."""
    if node in reading.made:
        return
    owner = _context(reading, node)
    behavior = read_behavior(reading, node)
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
        reading.later(partial(_read_specification, reading, node, behavior))


def _context(reading: Reading, node: Node) -> uml.Class | None:
    for ancestor in node.ancestors():
        element = reading.made.get(ancestor)
        if isinstance(element, uml.Behavior):
            element = element.eContainer()
        if isinstance(element, uml.Class):
            return element
    return None


def _read_specification(reading: Reading, node: Node, behavior: uml.Behavior) -> None:
    for target in reading.targets(node, "specification"):
        operation = reading.element(target)
        if isinstance(operation, uml.Operation) and operation.method is None:
            operation.method = behavior


def read_behavior(reading: Reading, node: Node) -> uml.Behavior:
    behavior: uml.Behavior
    if node.type in MACHINES:
        behavior = machines.read_machine(reading, node)
    elif node.type == "Activity" and activities.is_drawn(node):
        behavior = activities.read_activity(reading, node)
    else:
        body, language = body_of(node)
        behavior = reading.make(uml.OpaqueBehavior, node, body=body, language=language)
        if node.type == "Interaction" and node.owned("message"):
            behavior.unsupported = "an interaction cannot be run as a behaviour"
    if node.setting("isClosed"):
        behavior.isClosed = True
    return behavior


def read_part(reading: Reading, node: Node, role: str, owner: uml.Element) -> None:
    """Sets an effect, or an entry, exit or do behaviour."""
    parts = reading.targets(node, role)
    if not parts:
        return
    part = parts[0]
    if part.is_reference:
        reading.missing(owner, part)
    elif len(parts) > 1:
        setattr(owner, role, _joined(reading, parts))
    elif part.parent is node:
        setattr(owner, role, read_behavior(reading, part))
    else:
        setattr(owner, role, _borrowed(reading, part))


def _is_diagram(reading: Reading) -> Callable[[Node], bool]:
    return cache(lambda node: node.type in MACHINES or activities.is_drawn(node))


def _joined(reading: Reading, parts: list[Node]) -> uml.Behavior:
    """UML allows one behaviour where some tools allow a list, whose members run in order."""
    texts = [(body_of(part)[0] or part.name).strip() for part in parts]
    body = "\n".join(text if text.endswith((";", "}")) else f"{text};" for text in texts if text)
    behavior = reading.make(uml.OpaqueBehavior, parts[0], body=body)
    if any(map(reading.shared(_is_diagram), parts)):
        behavior.unsupported = f"it is one of {len(parts)} behaviours, and only texts can be joined"
    return behavior


def _borrowed(reading: Reading, node: Node) -> uml.Behavior:
    """Stands for a behaviour that is declared elsewhere."""
    if reading.shared(_is_diagram)(node):
        call = reading.new(uml.CallBehaviorAction, node, id="")
        reading.point(call, "behavior", node, uml.Behavior)
        return reading.new(uml.Activity, node, id="", nodes=[call])
    body, language = body_of(node)
    return reading.new(uml.OpaqueBehavior, node, body=body, language=language)
