"""XMI without its syntax: namespaces are gone, and an attribute and a child element look the same."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree


class Node:
    """A model element, or a reference or text that is written as a child element."""

    __slots__ = (
        "attributes",
        "children",
        "content",
        "document",
        "id",
        "line",
        "parent",
        "role",
        "type",
        "xml",
    )

    def __init__(self, document: Document, role: str, type: str, line: int, id: str = "") -> None:
        self.document = document
        self.role = role
        self.type = type
        self.line = line
        self.id = id
        self.content = ""
        self.attributes: dict[str, str] = {}
        self.children: dict[Node, None] = {}  # An ordered set, so that moving a node is cheap.
        self.parent: Node | None = None
        self.xml: etree._Element | None = None  # Kept only where it has an extension.

    @property
    def name(self) -> str:
        return self.text("name")

    @property
    def is_reference(self) -> bool:
        return "idref" in self.attributes or "href" in self.attributes

    def text(self, role: str) -> str:
        if role in self.attributes:
            return self.attributes[role]
        child = self.child(role)
        return child.content if child else ""

    def texts(self, role: str) -> list[str]:
        if role in self.attributes:
            return [self.attributes[role]]
        return [child.content for child in self.children if child.role == role]

    def flag(self, role: str) -> bool:
        return self.text(role).strip().lower() == "true"

    def has(self, role: str) -> bool:
        return bool(self.attributes.get(role)) or self.child(role) is not None

    def child(self, role: str) -> Node | None:
        for child in self.children:
            if child.role == role:
                return child
        return None

    def owned(self, *roles: str) -> list[Node]:
        return [child for child in self.children if child.role in roles and not child.is_reference]

    def targets(self, role: str) -> list[Node]:
        """What a feature holds. An href, or an id that nothing has, comes as a reference node."""
        ids = self.document.ids
        found = []
        if listed := self.attributes.get(role):
            for id in (listed,) if listed in ids else listed.split():
                found.append(ids.get(id) or self._reference(role, id))
        for child in self.children:
            if child.role == role and (id := child.attributes.get("idref", "?")):
                found.append(ids.get(id, child) if child.is_reference else child)
        return found

    def target(self, role: str) -> Node | None:
        found = self.targets(role)
        return found[0] if found else None

    def _reference(self, role: str, text: str) -> Node:
        reference = Node(self.document, role, "", self.line)
        reference.attributes["href" if "#" in text else "idref"] = text
        reference.parent = self
        return reference

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> list[Node]:
        """This node and all below it, in the file's order. It is a copy, so the tree may be changed."""
        found, waiting = [], [self]
        while waiting:
            found.append(node := waiting.pop())
            waiting.extend(reversed(node.children))
        return found

    def add(self, role: str, type: str = "", /, **attributes: str) -> Node:
        child = Node(self.document, role, type, self.line)
        child.attributes = attributes
        return self.adopt(child)

    def adopt(self, child: Node, role: str = "") -> Node:
        child.remove()
        child.role = role or child.role
        child.parent = self
        self.children[child] = None
        return child

    def remove(self) -> None:
        if self.parent:
            del self.parent.children[self]
        self.parent = None

    def clear(self, role: str) -> None:
        self.attributes.pop(role, None)
        for child in [child for child in self.children if child.role == role]:
            child.remove()

    def point(self, role: str, *targets: Node) -> None:
        """Makes a feature refer to just these nodes."""
        self.clear(role)
        for target in targets:
            if target.is_reference:
                self.add(role, target.type, **target.attributes)
            else:
                self.add(role, idref=self.document.key(target))

    def extensions(self, name: str) -> list[etree._Element]:
        """The children of that name in the element's own xmi:Extension."""
        return [] if self.xml is None else self.xml.findall(f"{{*}}Extension/{name}")

    def guess(self, kind: str, text: str) -> None:
        self.document.guesses.setdefault(self, []).append((kind, text))

    def setting(self, key: str) -> list[str]:
        """What our own annotation says; it holds the features that UML lacks."""
        return [
            detail.text("value")
            for annotation in self.children
            if annotation.role == "eAnnotations" and annotation.text("source") == ANNOTATION
            for detail in annotation.children
            if detail.text("key") == key
        ]

    def settle(self, key: str, value: str) -> None:
        self.add("eAnnotations", source=ANNOTATION).add("details", key=key, value=value)


ANNOTATION = "hanrei"


@dataclass(eq=False)
class Document:
    path: Path
    tool: str
    xml: etree._Element
    is_excerpt: bool = False  # The tool exports references to things that it leaves out.
    packages: list[Node] = field(default_factory=list)
    ids: dict[str, Node] = field(default_factory=dict)
    # For each element, its stereotype applications: nodes whose role is the stereotype, type the profile.
    applied: dict[Node, list[Node]] = field(default_factory=dict)
    guesses: dict[Node, list[tuple[str, str]]] = field(default_factory=dict)

    @property
    def is_literal(self) -> bool:
        """We wrote the file, so it holds no placeholders of an editor and nothing needs to be guessed."""
        return bool(self.packages[0].setting("literal"))

    def nodes(self, *types: str) -> list[Node]:
        """The elements of these types, or all of them."""
        return [
            node
            for package in self.packages
            for node in package.walk()
            if (node.type in types or not types) and not node.is_reference
        ]

    def key(self, node: Node) -> str:
        """An id that leads to the node, even where it has none or shares it."""
        if self.ids.get(node.id) is node:
            return node.id
        key = f"(node {len(self.ids)})"
        self.ids[key] = node
        return key

    def apply(self, node: Node, stereotype: str, profile: str = "") -> Node:
        application = Node(self, stereotype, profile, node.line)
        self.applied.setdefault(node, []).append(application)
        return application

    def tag(self, node: Node, name: str, value: str) -> None:
        """A tagged value of no particular stereotype goes to the first, or to one without a name."""
        applied = self.applied.get(node) or [self.apply(node, "")]
        if not any(each.has(name) for each in applied):
            applied[0].attributes[name] = value

    def application(self, node: Node, *stereotypes: str) -> Node | None:
        return next((each for each in self.applied.get(node, ()) if each.role in stereotypes), None)
