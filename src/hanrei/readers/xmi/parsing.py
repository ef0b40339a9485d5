"""From a file's bytes to XML, and from XMI 2 to nodes."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from lxml import etree

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.tree import Document, Node

Xml = etree._Element

MAX_DEPTH = 250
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


def parse(data: bytes, path: Path) -> Xml:
    if not data.strip():
        raise InputError(Problem("the file is empty", str(path)))
    # huge_tree admits the pictures that some tools embed; the depth has a limit of our own.
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        line = error.lineno or 0
        cause = f"the file is not well-formed XML: {error.msg.partition(', line ')[0].strip()}"
        if line > max(1, data.rstrip().count(b"\n")):
            cause += "; it may have been cut short"
        raise InputError(Problem(cause, str(path), line)) from None


def local(name: object) -> str:
    return str(name).rpartition("}")[2]


def line_of(xml: Xml) -> int:
    line: object = xml.sourceline
    return line if isinstance(line, int) else 0


@lru_cache(maxsize=4096)
def _attribute_name(name: str) -> str:
    if name[0] != "{":
        return name
    return {"idref": "idref"}.get(local(name)) or f"xmi:{local(name)}"


def is_uml(xml: Xml) -> bool:
    """Whether a child of the XMI root is a part of the model, rather than a stereotype application."""
    namespace = str(xml.tag).rpartition("}")[0].lower()
    if "uml" not in namespace or local(xml.tag) in SKIPPED:
        return False
    if any(local(name).startswith("base_") for name in (*xml.attrib, *(child.tag for child in xml))):
        return False
    return (xml.prefix or "").lower() == "uml" or local(xml.tag) in ("Model", "Package", "Profile")


def to_node(xml: Xml, document: Document, depth: int = 0) -> Node:
    if depth > MAX_DEPTH:
        cause = f"elements are nested more than {MAX_DEPTH} deep"
        raise InputError(Problem(cause, str(document.path), line_of(xml)))
    role = local(xml.tag)
    attributes = {_attribute_name(str(name)): str(value) for name, value in xml.items()}
    type = attributes.pop("xmi:type", "").rpartition(":")[2] or IMPLIED_TYPES.get(role, "")
    node = Node(document, role, type, line_of(xml), attributes.pop("xmi:id", ""))
    node.attributes = attributes
    node.content = xml.text or ""
    if node.id and not node.is_reference:
        document.ids.setdefault(node.id, node)
    for child in xml:
        if isinstance(child.tag, str) and local(child.tag) not in SKIPPED:
            node.adopt(to_node(child, document, depth + 1))
    return node


def fill(document: Document, root: Xml) -> None:
    """Puts the model and the stereotype applications of an XMI 2 file into its document."""
    tops = list(root.iterchildren("*")) if local(root.tag) == "XMI" else [root]
    applications = []
    for xml in tops:
        if is_uml(xml):
            node = to_node(xml, document)
            node.type = node.type or node.role
            document.packages.append(node)
        elif local(xml.tag) not in SKIPPED and len(tops) > 1:
            applications.append(xml)
    for xml in applications:
        application = to_node(xml, document)
        application.type = xml.prefix or ""
        roles = [*application.attributes, *(child.role for child in application.children)]
        bases = [base for role in roles if role.startswith("base_") for base in application.targets(role)]
        for base in dict.fromkeys(bases):
            document.applied.setdefault(base, []).append(application)
