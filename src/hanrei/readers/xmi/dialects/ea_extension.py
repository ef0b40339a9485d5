"""What Enterprise Architect keeps outside the model: stereotypes, tags, run states and primitive types."""

import re

from hanrei.readers.xmi.dialects.regrouping import join_objects
from hanrei.readers.xmi.parsing import Xml, qualified
from hanrei.readers.xmi.tree import Document, Node
from hanrei.readers.xmi.xmi2 import to_node

RUN_STATE = re.compile(r"Variable=(?>(.*?);Value=)(?>(.*?);(?=Note=|Op=)).*Op==;@ENDVAR;", re.DOTALL)
GUID = re.compile(r"\{([0-9A-Fa-f-]{36})\}")


def normalise(document: Document) -> None:
    for xml in document.xml.iterfind("{*}Extension/primitivetypes/*"):
        to_node(xml, document)
    for applied in document.applied.values():
        for application in applied:
            application.role = application.attributes.pop("__EAStereoName", application.role)
    run_states = {}
    for path in ("elements/element", "elements/element/attributes/attribute", "connectors/connector"):
        for xml in document.xml.iterfind(f"{{*}}Extension/{path}"):
            if node := document.ids.get(qualified(xml, "idref") or xml.get("idref", "")):
                _read_stereotypes(node, xml)
                _read_lost_triggers(node, _property(xml, "extendedProperties", "privatedata1"))
                run_states[node] = _property(xml, "extendedProperties", "runstate")
                for constraint in xml.iterfind("constraints/constraint"):
                    if node.type != "Transition":
                        node.add("ownedRule", "Constraint", name=constraint.get("name", ""))
    for node in document.nodes("InstanceSpecification", "Artifact"):
        if node.owned("ownedAttribute") and node.target("classifier") in (node, None):
            _read_system(node)
    for node in document.nodes("Association"):
        _read_link(node)
    for node, text in run_states.items():
        if text:
            _read_run_state(node, text)


def _property(xml: Xml, child: str, name: str) -> str:
    return next((each.get(name, "") for each in xml.iterchildren(child)), "")


def _read_stereotypes(node: Node, xml: Xml) -> None:
    document = node.document
    written = xml.iterfind("tags/tag")
    tags = {tag.get("name", ""): tag.get("value", "").partition("#NOTES#")[0] for tag in written}
    name = _property(xml, "properties", "stereotype") or _property(xml, "stereotype", "stereotype")
    if node in document.applied:  # A tagged value of no profile is written as a stereotype of its own.
        applied = document.applied[node]
        document.applied[node] = [each for each in applied if each.role not in tags or each.role == name]
    if name and not document.application(node, name):
        document.apply(node, name)
    for tag, value in tags.items():
        if guid := GUID.fullmatch(value):
            id = "EAID_" + guid[1].replace("-", "_")
            value = id if id in document.ids else value
        document.tag(node, tag, value)


def _read_lost_triggers(node: Node, names: str) -> None:
    """Triggers that lie outside the exported package leave only their names."""
    if node.type == "Transition" and names.strip():
        triggers = node.targets("trigger")
        if not triggers or any(each.is_reference for each in triggers):
            node.clear("trigger")
            for name in names.split(","):
                node.add("trigger", "Trigger", name=name.strip())


def _read_system(node: Node) -> None:
    """An executable state machine is an artifact whose parts are the objects to run."""
    ends = [end for connector in node.owned("ownedConnector") for end in connector.owned("end")]
    if any(end.has("partWithPort") for end in ends):
        node.type = "Class"
        return
    for part in node.owned("ownedAttribute"):
        if type := part.target("type"):
            part.type, part.role = "InstanceSpecification", "packagedElement"
            part.point("classifier", type)
    for connector in node.owned("ownedConnector"):
        connector.role = "packagedElement"
        join_objects(connector, [end.target("role") for end in connector.owned("end")])
    node.type = "Package"


def _read_link(association: Node) -> None:
    """A link is written as an association between objects."""
    ends = association.targets("memberEnd")
    objects = [end.target("type") for end in ends]
    if len(ends) == 2 and all(each and each.type == "InstanceSpecification" for each in objects):
        join_objects(association, objects, [end.name for end in ends])


def _read_run_state(node: Node, text: str) -> None:
    owners = [owner for type in node.targets("classifier") for owner in type.lineage()]
    features = {each.name: each for owner in owners[::-1] for each in owner.owned("ownedAttribute")[::-1]}
    filled = {slot.target("definingFeature") for slot in node.owned("slot")}
    for entry in text.split("@VAR;")[1:]:
        setting = RUN_STATE.match(entry)
        feature = features.get(setting[1]) if setting else None
        if setting is None or feature is None:
            said = f"{setting[1]} = {setting[2]}" if setting else f"'{entry.partition(';@ENDVAR')[0]}'"
            node.guess("slot", f"its run state {said} is not used")
        elif feature not in filled:
            filled.add(feature)
            slot = node.add("slot", "Slot")
            slot.point("definingFeature", feature)
            slot.add("value", "LiteralString", value=setting[2])
