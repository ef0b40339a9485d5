"""From a file's bytes to XML, and from XMI 2 to nodes."""

from __future__ import annotations

import io
from functools import lru_cache
from pathlib import Path

from lxml import etree

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.tree import Document, Node

Xml = etree._Element

MAX_DEPTH = 250
# Diagrams and tools' private data: most of a large file, and they repeat the model's ids.
SKIPPED = {"Extension", "extension", "Diagram", "Documentation", "ownedDiagram", "contents", "ownedComment"}
# These are emptied as they are parsed, which keeps a large file from filling the memory.
DRAWINGS = ("{*}DiagramElement", "{*}Diagram", "diagram", "mdElement", "children", "edges", "vpumlModel")
NEEDED_OF_DRAWINGS = {"Diagram.element", "DiagramElement", "widgets", "associations"}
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
    drawings = etree.iterparse(
        io.BytesIO(data),
        tag=DRAWINGS,
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for _, drawing in drawings:
            for child in list(drawing):
                if local(child.tag) not in NEEDED_OF_DRAWINGS:
                    drawing.remove(child)
        root: Xml = drawings.root
        return root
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


def _is_application(xml: Xml) -> bool:
    return any(local(name).startswith("base_") for name in (*xml.attrib, *(child.tag for child in xml)))


def _is_uml(xml: Xml) -> bool:
    namespace = str(xml.tag).rpartition("}")[0].lower()
    is_model = (xml.prefix or "").lower() == "uml" or local(xml.tag) in ("Model", "Package", "Profile")
    return "uml" in namespace and is_model and local(xml.tag) not in SKIPPED and not _is_application(xml)


def check_depth(xml: Xml, document: Document, depth: int) -> None:
    if depth > MAX_DEPTH:
        cause = f"elements are nested more than {MAX_DEPTH} deep"
        raise InputError(Problem(cause, str(document.path), line_of(xml)))


def to_node(xml: Xml, document: Document, depth: int = 0) -> Node:
    check_depth(xml, document, depth)
    role = local(xml.tag)
    attributes = {_attribute_name(name): str(value) for name, value in xml.items()}
    type = attributes.pop("xmi:type", "").rpartition(":")[2] or IMPLIED_TYPES.get(role, "")
    node = Node(document, role, type, line_of(xml), attributes.pop("xmi:id", ""))
    node.attributes = attributes
    node.content = xml.text or ""
    if node.id and not node.is_reference:
        document.ids.setdefault(node.id, node)
    for child in xml:
        name = local(child.tag)
        if isinstance(child, etree._Entity):
            cause = f"the entity {child.text} is not expanded; save the file without entities"
            raise InputError(Problem(cause, str(document.path), line_of(xml)))
        if name == "Extension":
            node.xml = xml
        elif name not in SKIPPED and not (depth == 0 and child.prefix and _is_application(child)):
            node.adopt(to_node(child, document, depth + 1))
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
