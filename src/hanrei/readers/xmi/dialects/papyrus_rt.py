"""Papyrus-RT: UML-RT's protocols, service ports and history, told in plain UML."""

from functools import cache

from hanrei.readers.xmi.dialects.regrouping import region_of
from hanrei.readers.xmi.tree import Document, Node

RUNTIME_LIBRARY = "UMLRT-RTS"


def normalise(document: Document) -> None:
    _messages_to_signals(document)
    for trigger in document.nodes("Trigger"):
        _read_timeout(trigger)
    for port in document.nodes("Port"):
        if _is_system_port(port):
            port.remove()  # Calls on it, such as log.show(), reach no other capsule.
    _resolve_replication(document)
    _passive_classes_to_values(document)
    for capsule in document.nodes("Class"):
        _wire_services(capsule)
    transitions = document.nodes("Transition")
    sources = {each.target("source") for each in transitions}
    history_of = cache(_deep_history)
    for transition in transitions:
        state = _entered(transition, sources)
        if state and (history := history_of(state)):
            transition.point("target", history)
            transition.guess("implicit-history", f"it enters '{state.name}' by deep history, as UML-RT does")


def _messages_to_signals(document: Document) -> None:
    """A protocol's messages are stored as operations, but are asynchronous."""
    for interface in document.nodes("Interface"):
        if interface.parent and document.application(interface, "RTMessageSet"):
            for message in interface.owned("ownedOperation"):
                message.type = "Signal"
                interface.parent.adopt(message, "packagedElement")
                for parameter in message.owned("ownedParameter"):
                    parameter.role, parameter.type = "ownedAttribute", "Property"
    for event in document.nodes("CallEvent"):
        if (signal := event.target("operation")) and signal.type == "Signal":
            event.type = "SignalEvent"
            event.clear("operation")
            event.point("signal", signal)


def _is_system_port(port: Node) -> bool:
    type = port.target("type")
    return type is not None and RUNTIME_LIBRARY in type.text("href")


def _read_timeout(trigger: Node) -> None:
    ports = trigger.targets("port")
    if ports and all(map(_is_system_port, ports)):
        timers = ", ".join(port.name for port in ports)
        trigger.clear("port")
        trigger.clear("event")
        event = trigger.add("event", "SignalEvent", name=f"{timers}_timeout")
        # A time event comes once for each entry into its state, but a timer can be set again and again.
        owner = trigger.parent
        is_guarded = owner and (owner.has("guard") or owner.has("ownedRule"))
        if owner and owner.text("kind") in ("", "external") and not is_guarded:
            event.type, event.attributes["isRelative"] = "TimeEvent", "true"
            event.add("when", "OpaqueExpression", body=timers)
        text = f"'{timers}' may time out in this state, whether or not it was set or cancelled"
        trigger.guess("timer", text)


def _passive_classes_to_values(document: Document) -> None:
    """Capsules share nothing: each holds its own copy of a passive class, and messages copy it."""
    for each in document.nodes("Class"):
        has_machine = any(behavior.type == "StateMachine" for behavior in each.owned("ownedBehavior"))
        features = each.owned("ownedAttribute")
        has_structure = any(p.type == "Port" or document.application(p, "CapsulePart") for p in features)
        if not (document.application(each, "Capsule") or has_machine or has_structure):
            each.type = "DataType"


def _resolve_replication(document: Document) -> None:
    """A replication factor may name a constant."""
    properties = document.nodes("Property", "Port")
    constants = {
        each.name: value.text("value") for each in properties if (value := each.child("defaultValue"))
    }
    for each in properties:
        for bound in each.owned("lowerValue", "upperValue"):
            if number := constants.get(bound.text("body").rpartition("::")[2].strip()):
                bound.type, bound.attributes = "LiteralInteger", {"value": number}
        lower = each.child("lowerValue")
        is_optional = lower and lower.type == "LiteralInteger" and lower.text("value") in ("", "0")
        if is_optional and document.application(each, "CapsulePart"):
            each.guess("optional-part", "it is created at run time, but is taken to exist from the start")


def _wire_services(capsule: Node) -> None:
    """Unwired ports find each other by name at run time: one publishes, the others subscribe."""
    services: dict[tuple[str, Node | None], tuple[list[tuple[Node, Node]], list[tuple[Node, Node]]]] = {}
    for part in capsule.owned("ownedAttribute"):
        type = part.target("type") if capsule.document.application(part, "CapsulePart") else None
        for port in type.owned("ownedAttribute") if type else ():
            marks = capsule.document.application(port, "RTPort")
            if marks and marks.text("isWired") == "false":
                key = (marks.text("registrationOverride").strip('"') or port.name, port.target("type"))
                services.setdefault(key, ([], []))[marks.flag("isPublish")].append((part, port))
    for (name, _), (subscribers, publishers) in services.items():
        for pair in ((publisher, each) for publisher in publishers for each in subscribers):
            connector = capsule.add("ownedConnector", "Connector", name=name)
            text = f"the unwired ports named '{name}' are taken to be bound at the start"
            connector.guess("service-port", text)
            for part, port in pair:
                end = connector.add("end", "ConnectorEnd")
                end.point("partWithPort", part)
                end.point("role", port)


def _entered(transition: Node, sources: set[Node | None]) -> Node | None:
    """The state on whose border a transition ends."""
    state = transition.target("target")
    if state and state.text("kind") == "entryPoint" and state not in sources:
        state = state.parent
    return state if state and state.type == "State" and transition.text("kind") != "internal" else None


def _deep_history(state: Node) -> Node | None:
    """In UML-RT a transition that ends on the border of a composite state returns to this."""
    if not any(region.has("subvertex") for region in state.owned("region")):
        return None
    region = region_of(state)
    histories = (each for each in region.owned("subvertex") if each.text("kind") == "deepHistory")
    return next(histories, None) or region.add("subvertex", "Pseudostate", kind="deepHistory")
