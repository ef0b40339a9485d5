"""SysML 1, in any tool: the directions of ports, and item flows that are drawn in place of connectors."""

from functools import cache

from hanrei.readers.xmi.limits import MAX_DEPTH, too_deep
from hanrei.readers.xmi.tree import Document, Node
from hanrei.steps.graphs import grouped

OPPOSITE = {"in": "out", "out": "in"}


def normalise(document: Document) -> None:
    flows_of = cache(_flow_directions)
    for port in document.nodes("Port"):
        if direction := _direction(port, flows_of(port.target("type"))):
            port.settle("direction", direction)
    relays: dict[tuple[Node, str], Node] = {}
    for connector in document.nodes("Connector"):
        for end in connector.owned("end"):
            nested = document.application(end, "NestedConnectorEnd")
            if nested and len(path := nested.targets("propertyPath")) > 1:
                _relay(connector, end, path, relays)
    _connect_flows(document)


def _relay(connector: Node, end: Node, path: list[Node], relays: dict[tuple[Node, str], Node]) -> None:
    """UML's connectors stop at a part's border, so one that reaches deeper gets a port at each border."""
    if len(path) > MAX_DEPTH:
        raise too_deep(end.document.path, end.line)
    port = end.target("role")
    blocks = [type for part in path[:-1] if (type := part.target("type")) and not type.is_reference]
    is_through_parts = len(blocks) == len(path) - 1 and all(part.type != "Port" for part in path)
    if not (port and port.type == "Port" and is_through_parts):
        cause = f"it reaches through '{path[0].name}' to something that is no part's port"
        connector.settle("unsupported", cause)
        return
    for block, part in zip(reversed(blocks), reversed(path), strict=False):
        name = f"{part.name}_{port.name}"
        relay = relays.get((block, name))
        if relay is None:
            relay = relays[block, name] = block.add("ownedAttribute", "Port", name=name)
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


def _flow_directions(type: Node | None) -> set[str]:
    attributes = type.owned("ownedAttribute") if type else []
    marks = (attribute.document.application(attribute, "FlowProperty") for attribute in attributes)
    return {mark.text("direction") for mark in marks if mark}


def _direction(port: Node, directions: set[str]) -> str:
    if not directions and (flow_port := port.document.application(port, "FlowPort")):
        directions = {flow_port.text("direction")}
    if len(directions) != 1 or (direction := min(directions)) not in OPPOSITE:
        return ""
    return OPPOSITE[direction] if port.flag("isConjugated") else direction


def _has_behavior(block: Node | None) -> bool:
    return block is not None and any(each.type in ("StateMachine", "Activity") for each in block.walk())


def _connect_flows(document: Document) -> None:
    """A block definition diagram has no connectors, so people nest blocks and join them by item flows."""
    connectors = document.nodes("Connector")
    joined = {frozenset(end.target("role") for end in connector.owned("end")) for connector in connectors}
    flows = [
        (flow, source, target)
        for flow in document.nodes("InformationFlow")
        for source in flow.targets("informationSource")
        for target in flow.targets("informationTarget")
        if source.role == target.role == "ownedAttribute" and frozenset((source, target)) not in joined
    ]
    # What a block without behaviour gives, such as the result of an equation, is left to the environment.
    has_behavior = cache(_has_behavior)
    computed = [source for _, source, _ in flows if not has_behavior(source.parent)]
    leaving = grouped(flows, lambda flow: flow[1])
    for port in computed:
        computed += [target for _, _, target in leaving.pop(port, ())]
    left_open, parts = set(computed), _Parts(document)
    for flow, source, target in flows:
        if source in left_open and target.parent and target.parent.has("ownedBehavior"):
            text = f"it is fed by '{source.name}', whose equation or source is not evaluated"
            target.guess("item-flow", text)
        elif source not in left_open and has_behavior(target.parent):
            _connect(flow, source, target, parts)


def _connect(flow: Node, source: Node, target: Node, parts: "_Parts") -> None:
    blocks = [end.parent for end in (source, target) if end.parent]
    wholes = [[each for each in (block, block.parent) if each] for block in blocks]
    whole = next((each for each in wholes[0] if each in wholes[1]), None)
    if whole is None:
        text = f"the item flow from '{source.name}' crosses several blocks and is left out"
        target.guess("item-flow", text)
        return
    whole = parts.class_for(whole)
    connector = whole.add("ownedConnector", "Connector", name=flow.name)
    connector.line, connector.id = flow.line, flow.id
    text = f"the item flow from '{source.name}' to '{target.name}' is read as a connector"
    connector.guess("item-flow", text)
    for port, block in zip((source, target), blocks, strict=True):
        end = connector.add("end", "ConnectorEnd")
        end.point("role", port)
        if block is not whole:
            end.point("partWithPort", parts.part(whole, block))


class _Parts:
    """Finds or makes the part by which a whole holds a block."""

    def __init__(self, document: Document) -> None:
        self._systems: dict[Node, Node] = {}
        self._parts: dict[tuple[Node | None, Node | None], Node] = {}
        ends = []
        for node in document.nodes():
            if node.role == "ownedAttribute" and node.type != "Port":
                self._parts.setdefault((node.parent, node.target("type")), node)
            elif node.role == "ownedEnd" and node.parent and node.text("aggregation") == "composite":
                ends.append((node, [each for each in node.parent.targets("memberEnd") if each is not node]))
        for end, others in ends:  # of a composition that the association owns
            if len(others) == 1:
                self._parts.setdefault((others[0].target("type"), end.target("type")), end)

    def class_for(self, whole: Node) -> Node:
        """A package cannot have parts, so it is given a class that does."""
        if whole.type != "Class" and whole not in self._systems:
            self._systems[whole] = whole.add("packagedElement", "Class", name=whole.name)
        return self._systems.get(whole, whole)

    def part(self, whole: Node, block: Node) -> Node:
        part = self._parts.get((whole, block))
        if part is None:
            part = whole.add("ownedAttribute", "Property", block.line, aggregation="composite")
            self._parts[whole, block] = part
            part.point("type", block)
        return whole.adopt(part, "ownedAttribute") if part.role == "ownedEnd" else part
