"""SysML 1, in any tool: the directions of ports, and item flows that are drawn in place of connectors."""

from hanrei.readers.xmi.tree import Document, Node

OPPOSITE = {"in": "out", "out": "in"}


def normalise(document: Document) -> None:
    for port in document.nodes("Port"):
        if direction := _direction(port):
            port.settle("direction", direction)
    for connector in document.nodes("Connector"):
        for end in connector.owned("end"):
            nested = document.application(end, "NestedConnectorEnd")
            if nested and len(path := nested.targets("propertyPath")) > 1:
                _relay(connector, end, path)
    _connect_flows(document)


def _relay(connector: Node, end: Node, path: list[Node]) -> None:
    """UML's connectors stop at a part's border, so one that reaches deeper gets a port at each border."""
    port = end.target("role")
    blocks = [type for part in path[:-1] if (type := part.target("type")) and not type.is_reference]
    if (
        not port
        or port.type != "Port"
        or len(blocks) < len(path) - 1
        or any(each.type == "Port" for each in path)
    ):
        connector.settle(
            "unsupported", f"it reaches through '{path[0].name}' to something that is no part's port"
        )
        return
    for block, part in zip(reversed(blocks), reversed(path), strict=False):
        name = f"{part.name}_{port.name}"
        relay = next(
            (each for each in block.owned("ownedAttribute") if each.setting("relay") == [name]), None
        )
        if relay is None:
            relay = block.add("ownedAttribute", "Port", name=name)
            relay.settle("relay", name)
            relay.point("type", *port.targets("type"))
            for direction in port.setting("direction"):
                relay.settle("direction", direction)
            delegation = block.add("ownedConnector", "Connector")
            delegation.add("end").point("role", relay)
            inner = delegation.add("end")
            inner.point("role", port)
            inner.point("partWithPort", part)
        port = relay
    end.point("role", port)
    end.point("partWithPort", path[0])


def _direction(port: Node) -> str:
    document, type = port.document, port.target("type")
    marks = (
        [document.application(each, "FlowProperty") for each in type.owned("ownedAttribute")] if type else []
    )
    directions = {each.text("direction") for each in marks if each}
    if not directions and (flow_port := document.application(port, "FlowPort")):
        directions = {flow_port.text("direction")}
    if len(directions) != 1 or (direction := directions.pop()) not in OPPOSITE:
        return ""
    return OPPOSITE[direction] if port.flag("isConjugated") else direction


def _has_behavior(block: Node | None) -> bool:
    return block is not None and any(each.type in ("StateMachine", "Activity") for each in block.walk())


def _connect_flows(document: Document) -> None:
    """A block definition diagram has no connectors, so people nest blocks and join them by item flows."""
    joined = {
        frozenset(end.target("role") for end in connector.owned("end"))
        for connector in document.nodes("Connector")
    }
    flows = [
        (flow, source, target)
        for flow in document.nodes("InformationFlow")
        for source in flow.targets("informationSource")
        for target in flow.targets("informationTarget")
        if source.role == target.role == "ownedAttribute" and frozenset((source, target)) not in joined
    ]
    # What a block without behaviour gives, such as the result of an equation, is left to the environment.
    computed = [source for _, source, _ in flows if not _has_behavior(source.parent)]
    onward: dict[Node, list[Node]] = {}
    for _, source, target in flows:
        onward.setdefault(source, []).append(target)
    for port in computed:
        computed += onward.pop(port, ())
    left_open = set(computed)
    for flow, source, target in flows:
        if source in left_open and target.parent and target.parent.has("ownedBehavior"):
            target.guess(
                "item-flow", f"it is fed by '{source.name}', whose equation or source is not evaluated"
            )
        elif source not in left_open and _has_behavior(target.parent):
            _connect(flow, source, target)


def _connect(flow: Node, source: Node, target: Node) -> None:
    blocks = [end.parent for end in (source, target) if end.parent]
    wholes = [[each for each in (block, block.parent) if each] for block in blocks]
    whole = next((each for each in wholes[0] if each in wholes[1]), None)
    if whole is None:
        target.guess(
            "item-flow", f"the item flow from '{source.name}' crosses several blocks and is left out"
        )
        return
    if whole.type != "Class":
        systems = (each for each in whole.owned("packagedElement") if each.setting("isSystem"))
        whole = next(systems, None) or whole.add("packagedElement", "Class", name=whole.name)
        whole.settle("isSystem", "true")
    connector = whole.add("ownedConnector", "Connector", name=flow.name)
    connector.line, connector.id = flow.line, flow.id
    connector.guess(
        "item-flow", f"the item flow from '{source.name}' to '{target.name}' is read as a connector"
    )
    for port, block in zip((source, target), blocks, strict=True):
        end = connector.add("end", "ConnectorEnd")
        end.point("role", port)
        if block is not whole:
            end.point("partWithPort", _part(whole, block))


def _part(whole: Node, block: Node) -> Node:
    for attribute in whole.owned("ownedAttribute"):
        if attribute.type != "Port" and attribute.target("type") is block:
            return attribute
    for end in whole.document.nodes("Property"):  # the end of a composition that the association owns
        if end.role == "ownedEnd" and end.parent and end.target("type") is block:
            others = [each.target("type") for each in end.parent.targets("memberEnd") if each is not end]
            if others == [whole] and end.text("aggregation") == "composite":
                whole.adopt(end, "ownedAttribute")
                return end
    part = whole.add("ownedAttribute", "Property", aggregation="composite")
    part.line = block.line
    part.point("type", block)
    return part
