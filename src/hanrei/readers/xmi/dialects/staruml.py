"""StarUML."""

from hanrei.readers.xmi.dialects.regrouping import join_objects, machine_of, sort_bars
from hanrei.readers.xmi.tree import Document, Node


def normalise(document: Document) -> None:
    document.is_excerpt = True
    for node in document.nodes():
        if node.role == "trigger" and node.type != "Trigger":
            node.remove()  # Each event is written once more, as if it were a trigger.
        elif node.type == "AnyReceiveEvent" and node.name.strip().lower() not in ("", "all", "any", "*"):
            _name_event(node)
        elif node.role == "groups":
            node.role = "group"
        elif node.type == "Connector" and node.parent:
            _move_connector(node)
        _read_extensions(document, node)
    sort_bars(document)


def _name_event(event: Node) -> None:
    """Any-receive is the kind that a new event has, and the diagram shows only the name."""
    event.type = "SignalEvent"
    machine = machine_of(event)
    if machine and machine not in event.document.guesses:
        machine.guess("named-any-event", "its events are of the kind any-receive, but are told apart by name")


def _move_connector(connector: Node) -> None:
    """A connector is stored in the part or port at which it starts."""
    roles = [role for end in connector.owned("end") if (role := end.target("role")) and role.parent]
    owners = [role.parent for role in roles if role.parent and role.type != "Port"]
    owners += [each for each in connector.ancestors() if not each.role.startswith("ownedA")]
    if owners:
        owners[0].adopt(connector, "ownedConnector")


def _read_extensions(document: Document, node: Node) -> None:
    for extension in node.extensions("stereotype"):
        name = extension.get("value", "")
        if name:
            document.apply(node, document.ids[name].name if name in document.ids else name)
    for extension in node.extensions("tag"):
        for key, value in extension.items():
            document.tag(node, str(key), str(value))
    if ends := [*node.extensions("linkEnd1"), *node.extensions("linkEnd2")]:
        join_objects(node, [document.ids.get(end.get("value", "")) for end in ends])
