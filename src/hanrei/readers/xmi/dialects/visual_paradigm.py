"""Visual Paradigm, which stores symbols where they were created and all arrows in one synthetic behaviour."""

import re

from hanrei.metamodels import uml
from hanrei.readers.xmi.dialects import regrouping
from hanrei.readers.xmi.parsing import Xml, line_of, local
from hanrei.readers.xmi.tree import Document, Node

# The first child of a pseudostate's extension says what it really is.
REAL_TYPES = {f"{kind}Node": f"{kind[0].upper()}{kind[1:]}Node" for kind in uml.CONTROL_NODE_KINDS}
VERTICES = ("State", "FinalState", "Pseudostate")
ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")


def normalise(document: Document) -> None:
    document.is_excerpt = True
    for node in document.nodes():
        for key in ("name", "body", "value", "effect"):
            if "\\u" in node.attributes.get(key, ""):
                node.attributes[key] = ESCAPES.sub(_unescape, node.attributes[key])
        _correct(node)
        _read_stereotypes(document, node)
    diagrams = _diagrams(document)
    _regroup_machines(document, diagrams)
    regrouping.regroup_activities(document, diagrams)
    regrouping.sort_bars(document)


def _unescape(escapes: re.Match[str]) -> str:
    return bytes.fromhex(escapes[0].replace("\\u", "")).decode("utf-16-be", "replace")


def _value(extension: Xml) -> str:
    return next((str(value) for name, value in extension.items() if local(name) in ("value", "idref")), "")


def _correct(node: Node) -> None:
    if node.type == "Pseudostate":
        marks = [local(xml.tag) for xml in node.extensions("*")]
        node.type = next((REAL_TYPES[mark] for mark in marks if mark in REAL_TYPES), node.type)
        if "terminate" in marks:
            node.attributes["kind"] = "terminate"
        elif node.type == "Pseudostate" and node.text("kind") == "final":
            node.type = "FinalState"
    elif node.type == "CallBehaviorAction" and node.text("effect"):
        node.attributes["body"] = node.text("effect")
    elif node.type == "TimeEvent":
        node.attributes["isRelative"] = "true"
    elif node.type == "AnyReceiveEvent" and node.name.strip():
        # The trigger of an accept event action; only the extension knows a time event from others.
        is_time = any("TimeEvent" in str(xml.attrib) for xml in node.extensions("eventType"))
        node.type = "TimeEvent" if is_time else "SignalEvent"
        node.attributes["isRelative"] = "true"
    elif node.type == "InstanceSpecification" and (
        ends := [*node.extensions("from"), *node.extensions("to")]
    ):
        regrouping.join_objects(node, [node.document.ids.get(_value(end)) for end in ends])
    elif (lower := node.child("lowerValue")) and not node.has("upperValue"):
        node.add("upperValue", lower.type, **lower.attributes)
    elif node.role == "submachine" and node.parent:
        # It wraps the machine, and sits inside the state that uses it.
        state, machine = node.parent, node.child("ownedBehavior") or node
        node.document.packages[0].adopt(machine, "packagedElement")
        state.point("submachine", machine)


def _read_stereotypes(document: Document, node: Node) -> None:
    for extension in node.extensions("appliedStereotype"):
        id = _value(extension)
        document.apply(node, document.ids[id].name if id in document.ids else id.removesuffix("_id"))
    if node.type == "TaggedValue" and node.parent and node.text("value"):
        document.tag(node.parent, node.text("tag"), node.text("value"))


def _diagrams(document: Document) -> dict[Node, Node]:
    """For each element, the first state or activity diagram that shows it."""
    shown: dict[Node, Node] = {}
    for xml in document.xml.iterchildren("{*}Diagram"):
        if xml.get("diagramType") in ("StateDiagram", "ActivityDiagram"):
            diagram = Node(document, "diagram", "Diagram", line_of(xml))
            diagram.attributes["name"] = ESCAPES.sub(_unescape, xml.get("name", ""))
            for symbol in xml.iter("{*}DiagramElement"):
                if subject := document.ids.get(symbol.get("subject", "")):
                    shown.setdefault(subject, diagram)
    return shown


def _regroup_machines(document: Document, diagrams: dict[Node, Node]) -> None:
    for vertex in document.nodes(*VERTICES):
        if vertex.role == "ownedMember" and vertex.parent and vertex.parent.type in ("State", "Region"):
            is_region = vertex.parent.type == "Region"
            (vertex.parent if is_region else regrouping.region_of(vertex.parent)).adopt(vertex, "subvertex")
    vertices = document.nodes(*VERTICES)
    tops = [vertex for vertex in vertices if _top(vertex) is vertex]
    transitions = document.nodes("Transition")
    ties: list[list[Node | None]] = [[arrow, *map(_top, regrouping.ends_of(arrow))] for arrow in transitions]
    ties += [[top, diagrams.get(top) or top.parent] for top in tops]
    synthetic = dict.fromkeys(machine for machine in document.nodes("StateMachine") if not machine.name)
    for group in regrouping.components([*tops, *transitions], ties):
        first = group[0]
        if first.type == "Transition":
            continue
        region = first.parent
        if not (region and region.role == "region" and region.parent not in synthetic):
            name = next((diagrams[each].name for each in group if each in diagrams), "")
            region = regrouping.region_of(regrouping.new_behavior("StateMachine", name, first))
        for each in group:
            if each.type == "Transition" or each.parent is not region:
                region.adopt(each, "transition" if each.type == "Transition" else "subvertex")
    for machine in synthetic:
        if not any(node.role in ("subvertex", "transition") for node in machine.walk()):
            machine.remove()


def _top(vertex: Node) -> Node:
    """The outermost state around a vertex."""
    for each in vertex.ancestors():
        if each.type == "StateMachine":
            break
        vertex = each if each.type == "State" else vertex
    return vertex
