"""The syntax of XMI 2: from XML to nodes."""

from functools import lru_cache

from hanrei.readers.xmi.parsing import Xml, line_of, local
from hanrei.readers.xmi.tree import Document, Node

# Diagrams and tools' private data: most of a large file, and they repeat the model's ids.
SKIPPED = {"Extension", "extension", "Diagram", "Documentation", "ownedDiagram", "contents", "ownedComment"}
# XMI leaves the type out where the feature implies it.
IMPLIED_TYPES = {
    "region": "Region",
    "transition": "Transition",
    "connectionPoint": "Pseudostate",
    "connection": "ConnectionPointReference",
    "trigger": "Trigger",
    "deferrableTrigger": "Trigger",
    "ownedAttribute": "Property",
    "ownedEnd": "Property",
    "ownedPort": "Port",
    "ownedOperation": "Operation",
    "ownedParameter": "Parameter",
    "ownedLiteral": "EnumerationLiteral",
    "ownedRule": "Constraint",
    "ownedConnector": "Connector",
    "partition": "ActivityPartition",
    "subpartition": "ActivityPartition",
    "structuredNode": "StructuredActivityNode",
}


@lru_cache(maxsize=4096)
def _attribute_name(name: str) -> str:
    if name[0] != "{":
        return name
    return "idref" if local(name) == "idref" else f"xmi:{local(name)}"


def _is_application(xml: Xml) -> bool:
    return any(local(name).startswith("base_") for name in (*xml.attrib, *(child.tag for child in xml)))


def _is_uml(xml: Xml) -> bool:
    namespace = str(xml.tag).rpartition("}")[0].lower()
    is_model = (xml.prefix or "").lower() == "uml" or local(xml.tag) in ("Model", "Package", "Profile")
    return "uml" in namespace and is_model and local(xml.tag) not in SKIPPED and not _is_application(xml)


def to_node(xml: Xml, document: Document, is_top: bool = True) -> Node:
    role = local(xml.tag)
    attributes = {_attribute_name(name): str(value) for name, value in xml.items()}
    type = attributes.pop("xmi:type", "").rpartition(":")[2] or IMPLIED_TYPES.get(role, "")
    node = document.new_node(role, type, line_of(xml), attributes.pop("xmi:id", ""))
    node.attributes = attributes
    node.content = xml.text or ""
    if node.id and not node.is_reference:
        document.register(node)
    for child in xml:
        name = local(child.tag)
        if name == "Extension":
            node.xml = xml
        elif name not in SKIPPED and not (is_top and child.prefix and _is_application(child)):
            node.adopt(to_node(child, document, is_top=False))
    return node


def fill(document: Document) -> None:
    """Puts the model and the stereotype applications of an XMI 2 file into its document."""
    root = document.xml
    tops = list(root.iterchildren("*")) if local(root.tag) == "XMI" else [root]
    models = [xml for xml in tops if _is_uml(xml)]
    for xml in models:
        node = to_node(xml, document)
        node.type = node.type or node.role
        document.packages.append(node)
    # Applications follow the model, except that Enterprise Architect puts some inside it.
    candidates = [*tops, *(child for xml in models for child in xml.iterchildren("*") if child.prefix)]
    for xml in filter(_is_application, candidates):
        application = to_node(xml, document)
        application.type = xml.prefix or ""
        roles = [*application.attributes, *(child.role for child in application.children)]
        bases = [base for role in roles if role.startswith("base_") for base in application.targets(role)]
        for base in dict.fromkeys(bases):
            document.applied.setdefault(base, []).append(application)
