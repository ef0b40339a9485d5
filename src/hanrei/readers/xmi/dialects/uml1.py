"""XMI 1.x: its syntax, and UML 1's classes and objects. Its behaviours are in uml1_behaviors."""

from hanrei.readers.xmi.dialects import uml1_behaviors
from hanrei.readers.xmi.dialects.regrouping import join_objects
from hanrei.readers.xmi.parsing import Xml, line_of, local
from hanrei.readers.xmi.tree import Document, Node

TYPES = {
    **{"Attribute": "Property", "AssociationEnd": "Property", "Primitive": "PrimitiveType"},
    **{"Object": "InstanceSpecification", "AttributeLink": "Slot", "Subsystem": "Package"},
    **{"PseudoState": "Pseudostate", "Event": "SignalEvent", "Exception": "Signal"},
}
ROLES = {
    **{"ownedElement": "packagedElement", "parameter": "ownedParameter", "literal": "ownedLiteral"},
    **{"initialValue": "defaultValue", "participant": "type", "substate": "subvertex"},
    **{"supertype": "parent", "subtype": "child"},
}
FEATURES = {"Property": "ownedAttribute", "Operation": "ownedOperation"}
# Enterprise Architect stores its own data among the user's tagged values.
EA_MARK = ("ea_stype", "ea_type", "ea_guid", "ea_localid")


def fill(document: Document) -> None:
    document.is_excerpt = True
    for content in document.xml.iterchildren("XMI.content"):
        tops = [xml for xml in content.iterchildren("*") if _last(xml) != "Diagram"]
        nodes = [_to_node(xml, "packagedElement", document) for xml in tops]
        if model := next((node for node in nodes if node.type in ("Model", "Package")), None):
            document.packages.append(model)
            for node in nodes:
                if node is not model:
                    model.adopt(node)
    _read_stereotypes(document)
    for node in document.nodes():
        _translate(node)
    for association in document.nodes("Association", "AssociationClass"):
        _read_association(association)
    uml1_behaviors.translate(document)


def _last(xml: Xml) -> str:
    """XMI 1.0 spells out the package and class before each name."""
    return local(xml.tag).rpartition(":")[2].rpartition(".")[2]


def _to_node(xml: Xml, role: str, document: Document) -> Node:
    node = document.new_node(role, TYPES.get(_last(xml), _last(xml)), line_of(xml), xml.get("xmi.id", ""))
    node.attributes = {ROLES.get(str(name), str(name)): str(value) for name, value in xml.items()}
    if "xmi.idref" in node.attributes:
        node.attributes["idref"] = node.attributes["xmi.idref"]
    elif node.id:
        document.register(node)
    for feature in xml.iterchildren("*"):
        name = ROLES.get(_last(feature), _last(feature))
        if name == "extension":
            continue
        if feature.get("xmi.id"):  # Umbrello leaves the wrapper out around a literal.
            node.adopt(_to_node(feature, "ownedLiteral" if name == "EnumerationLiteral" else name, document))
        elif len(feature) == 0:
            node.attributes[name] = feature.get("xmi.value") or feature.text or ""
        else:
            for child in feature.iterchildren("*"):
                node.adopt(_to_node(child, name, document))
    return node


def _read_stereotypes(document: Document) -> None:
    nodes = document.nodes()
    for node in nodes:
        pairs = [(node, stereotype) for stereotype in node.targets("stereotype")]
        pairs += [(element, node) for element in node.targets("extendedElement")]
        for element, stereotype in pairs:
            name = stereotype.name or stereotype.text("idref")
            if name and not document.application(element, name):
                document.apply(element, name)
    for node in nodes:
        tags = [(_tag_name(tag), tag) for tag in node.owned("taggedValue")]
        if any(name in EA_MARK for name, _ in tags):
            node.attributes |= {f"ea:{name}": tag.text("value") for name, tag in tags}
            tags = []
        for name, tag in tags:
            if name and not name.startswith("jude."):
                references = " ".join(value.id for value in tag.targets("referenceValue"))
                document.tag(node, name, tag.text("value") or tag.text("dataValue") or references)
        if node.type == "TaggedValue" and node.role != "taggedValue":
            for element in node.targets("modelElement"):
                document.tag(element, _tag_name(node), node.text("value"))
        node.clear("taggedValue")


def _tag_name(tag: Node) -> str:
    definition = tag.target("type")
    return tag.text("tag") or (definition.name if definition else "")


def _translate(node: Node) -> None:
    if node.role == "feature":
        node.role = FEATURES.get(node.type, node.role)
    if node.type == "Parameter":
        node.attributes["direction"] = node.text("kind")
    elif node.type == "Property":
        _read_property(node)
    elif node.type == "Generalization" and (special := node.target("child")):
        special.add("generalization").point("general", *node.targets("parent"))
        node.remove()
    elif node.type == "Slot":
        node.point("definingFeature", *node.targets("attribute"))
        for value in node.targets("value")[:1]:
            node.clear("value")
            if value.type == "DataValue":
                node.add("value", "LiteralString", value=value.name)
            else:
                node.add("value", "InstanceValue").point("instance", value)
    elif node.type == "Link":
        ends = node.owned("connection")
        roles = [(end.target("associationEnd") or end).name for end in ends]
        join_objects(node, [end.target("instance") for end in ends], roles)
    elif node.type == "Constraint" and (body := node.child("body")):
        body.role = "specification"
    elif node.type == "Collaboration":
        node.type = "Package"  # It only holds the roles and objects of a diagram.


def _read_property(node: Node) -> None:
    if default := node.attributes.pop("defaultValue", ""):
        node.add("defaultValue", "LiteralString", value=default)
    multiplicity = node.target("multiplicity")
    limits = multiplicity.target("range") if multiplicity else None
    bounds = [limits.text("lower"), limits.text("upper")] if limits else node.text("multiplicity").split("..")
    node.attributes |= {"lower": bounds[0], "upper": bounds[-1]}
    # ArgoUML refers to the standard types by the ids that they have in its profile.
    type = node.child("type")
    if type and (name := ARGOUML_TYPES.get(type.text("href").rpartition(":")[2])):
        type.attributes["name"] = name


ARGOUML_TYPES = {"000000000000087C": "Integer", "000000000000087E": "String", "0000000000000880": "Boolean"}


def _read_association(association: Node) -> None:
    ends = association.owned("connection")
    marks = [end.text("aggregation") for end in ends]
    # UML 1 marks the end at the whole, UML 2 the end at the part.
    for end, mark in zip(ends, reversed(marks), strict=True):
        end.role = "ownedEnd"
        end.attributes["aggregation"] = mark
