"""Rebuilds behaviours from their arrows, for tools that store the symbols of a diagram anywhere."""

from collections.abc import Iterable, Mapping

from hanrei.readers.xmi.tree import Document, Node, arrows_by
from hanrei.steps.graphs import grouped

EDGES = ("ControlFlow", "ObjectFlow", "InterruptFlow")
THINGS = {"InstanceSpecification", "Class", "Artifact", "Object", "DataType", "ObjectNode", "InformationItem"}


def ends_of(arrow: Node) -> list[Node]:
    return [end for role in ("source", "target") if (end := arrow.target(role)) and not end.is_reference]


def components(nodes: Iterable[Node], ties: Iterable[Iterable[object]]) -> list[list[Node]]:
    """The nodes, grouped by what ties them together."""
    leader: dict[object, object] = {}

    def find(member: object) -> object:
        while (above := leader.setdefault(member, member)) != member:
            leader[member] = leader[above]
            member = leader[above]
        return member

    for first, *others in filter(None, map(list, ties)):
        for other in others:
            leader[find(other)] = find(first)
    return list(grouped(dict.fromkeys(nodes), find).values())


def is_activity_node(node: Node) -> bool:
    is_node = node.type.endswith(("Action", "Node")) and node.type not in ("Node", "StateNode")
    return is_node or node.type == "ExpansionRegion"


def machine_of(node: Node) -> Node | None:
    return next((each for each in node.ancestors() if each.type.endswith("StateMachine")), None)


def region_of(owner: Node) -> Node:
    return owner.child("region") or owner.add("region", "Region")


def new_behavior(kind: str, name: str, near: Node) -> Node:
    """A behaviour of the nearest class or package around a node."""
    holder = near.enclosing("Class", "Package") or [near, *near.ancestors()][-1]
    role = "ownedBehavior" if holder.type == "Class" else "packagedElement"
    return holder.add(role, kind, near.line, name=name or holder.name)


def regroup_activities(document: Document, diagrams: Mapping[Node, Node]) -> None:
    """Puts the nodes and flows that are joined, or drawn on one diagram, into one activity."""
    edges = document.nodes(*EDGES)
    stand_ins: dict[Node, Node] = {}
    ties: list[list[Node]] = []
    for edge in edges:
        ends = [_holder(end) for end in ends_of(edge)]
        for role in ("source", "target"):
            end = edge.target(role)
            if end and not end.is_reference and not is_activity_node(_holder(end)):
                stand_ins[end] = stand_ins.get(end) or _stand_in(end)
                edge.point(role, stand_ins[end])
        ties.append([edge, *(stand_ins.get(end, end) for end in ends)])
    nodes = [node for node in document.nodes() if is_activity_node(node) and node.role != "fromAction"]
    loose = [node for node in nodes if _activity_of(node) is None]
    ties += [[node, activity] for node in nodes if (activity := _activity_of(node))]
    ties += [[node, diagrams[node]] for node in loose if node in diagrams]
    partitions = [lane for lane in document.nodes("ActivityPartition") if _activity_of(lane) is None]
    ties += [[lane, *lane.targets("node"), *lane.targets("containedNode")] for lane in partitions]
    for group in components([*nodes, *edges, *partitions], ties):
        members = [each for each in group if is_activity_node(each)]
        activity = next(filter(None, map(_activity_of, members)), None)
        if activity is None and members and any(each.type in EDGES for each in group):
            name = next((diagrams[each].name for each in members if each in diagrams), "")
            activity = new_behavior("Activity", name, members[0])
        for each in group if activity else ():
            if activity and _activity_of(each) is not activity:
                role = "edge" if each.type in EDGES else "node" if is_activity_node(each) else "group"
                activity.adopt(each, role)
            elif each.type in EDGES:
                each.role = "edge"


def _holder(end: Node) -> Node:
    return end.parent if end.parent and (end.type.endswith("Pin") or end.type == "ExpansionNode") else end


def _activity_of(node: Node) -> Node | None:
    if node.role in ("packagedElement", "ownedMember", "nestedClassifier") and node.parent:
        if node.parent.type != "Activity":
            return None
        node.role = "node" if is_activity_node(node) else "group"
    return node.enclosing("Activity")


def _stand_in(symbol: Node) -> Node:
    """The node meant by an activity, object or other symbol that a flow is attached to."""
    node = (symbol.parent or symbol).add("ownedMember", "OpaqueAction", name=symbol.name)
    node.line, node.id = symbol.line, symbol.id
    if symbol in symbol.document.applied:
        symbol.document.applied[node] = symbol.document.applied[symbol]
    if symbol.type in THINGS:
        node.type = "CentralBufferNode"
        if symbol.type == "InstanceSpecification":
            symbol.clear("classifier")  # It is a token, not an object of the system.
    elif symbol.type == "Activity":
        node.type = "CallBehaviorAction"
        node.point("behavior", symbol)
    else:
        text = f"a flow is attached to this {symbol.type}, so it is read as an action"
        node.guess("symbol-as-action", text)
    return node


def sort_bars(document: Document) -> None:
    """Where one symbol serves for fork and join, or for decision and merge, its arrows tell which it is."""
    arrows = document.nodes("Transition", *EDGES)
    entering, leaving = arrows_by("target", arrows), arrows_by("source", arrows)
    for node in document.nodes("Pseudostate", "ForkNode", "JoinNode", "DecisionNode", "MergeNode"):
        gathers, spreads = len(entering.get(node, ())) > 1, len(leaving.get(node, ())) > 1
        if node.type == "Pseudostate":
            if node.text("kind") in ("fork", "join") and gathers != spreads:
                node.attributes["kind"] = "join" if gathers else "fork"
        elif node.type in ("DecisionNode", "MergeNode"):
            node.type = "DecisionNode" if spreads else "MergeNode" if gathers else node.type
        elif gathers and spreads and node.parent:
            node.type = "JoinNode"
            fork = node.parent.add("node", "ForkNode", node.line, name=node.name)
            for arrow in leaving[node]:
                arrow.point("source", fork)
            connect(node.parent.add("edge", "ControlFlow"), node, fork)
        elif gathers or spreads:
            node.type = "JoinNode" if gathers else "ForkNode"


def connect(arrow: Node, source: Node, target: Node) -> None:
    arrow.point("source", source)
    arrow.point("target", target)


def join_objects(link: Node, objects: Iterable[Node | None], roles: Iterable[str] = ()) -> None:
    """Makes a node a link in the form that Papyrus uses, with the names of its ends if it has any."""
    link.type = "InstanceSpecification"
    link.add("eAnnotations", source="InstanceEnd").point("references", *filter(None, objects))
    for role in roles:
        link.settle("end", role)
