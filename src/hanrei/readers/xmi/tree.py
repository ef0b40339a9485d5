"""XMI without its syntax: namespaces are gone, and an attribute and a child element look the same."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.limits import MAX_DEPTH, MAX_GENERALS, Allowance, past_limit, too_deep
from hanrei.readers.xmi.parsing import Xml
from hanrei.steps.graphs import grouped, reachable

ANNOTATION = "hanrei"


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A model element, or a reference or text that is written as a child element."""

    document: Document
    _role: str
    type: str
    line: int
    id: str = ""
    content: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    children: dict[Node, None] = field(default_factory=dict)  # An ordered set, so that moving one is cheap.
    parent: Node | None = None
    xml: Xml | None = None  # Kept only where it has an extension.
    _by_role: dict[str, dict[Node, None]] | None = None  # The children, made when first asked for.

    @property
    def role(self) -> str:
        return self._role

    @role.setter
    def role(self, role: str) -> None:
        if self.parent and role != self._role:
            self.parent._by_role = None
        self._role = role

    def _children(self, role: str) -> Collection[Node]:
        if not self.children:
            return ()
        if self._by_role is None:
            self._by_role = {}
            for child in self.children:
                self._by_role.setdefault(child._role, {})[child] = None
        return self._by_role.get(role, ())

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
        return [child.content for child in self._children(role)]

    def flag(self, role: str) -> bool:
        return self.text(role).strip().lower() == "true"

    def has(self, role: str) -> bool:
        return bool(self.attributes.get(role)) or self.child(role) is not None

    def child(self, role: str) -> Node | None:
        for child in self._children(role):
            return child
        return None

    def owned(self, *roles: str) -> list[Node]:
        groups = [group for role in roles if (group := self._children(role))]
        if len(groups) > 1:  # Only the children themselves have the file's order.
            groups = [[child for child in self.children if child._role in roles]]
        return [child for group in groups for child in group if not child.is_reference]

    def owns(self, role: str) -> bool:
        return any(not child.is_reference for child in self._children(role))

    def targets(self, role: str) -> list[Node]:
        """What a feature holds. An href, or an id that nothing has, comes as a reference node."""
        ids = self.document.ids
        found = []
        if listed := self.attributes.get(role):
            for id in (listed,) if listed in ids else listed.split():
                found.append(ids.get(id) or self._reference(role, id))
        for child in self._children(role):
            if id := child.attributes.get("idref", "?"):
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

    def enclosing(self, *types: str) -> Node | None:
        """The nearest ancestor of one of these types."""
        return next((ancestor for ancestor in self.ancestors() if ancestor.type in types), None)

    def lineage(self, resolve: Callable[[Node], Node] = lambda node: node) -> list[Node]:
        """This classifier and all that it inherits from, the nearest first."""
        found = reachable([self], lambda node: map(resolve, node._generals()))
        if len(found) > MAX_GENERALS + 1:
            cause = f"a classifier inherits from more than {MAX_GENERALS} others"
            raise past_limit(cause, self.document.path, self.line)
        return found

    def _generals(self) -> Iterator[Node]:
        for role, end in (("generalization", "general"), ("interfaceRealization", "contract")):
            for link in self.owned(role):
                yield from link.targets(end)

    def walk(self) -> list[Node]:
        """This node and all below it, in the file's order. It is a copy, so the tree may be changed."""
        found, waiting = [], [self]
        while waiting:
            found.append(node := waiting.pop())
            waiting.extend(reversed(node.children))
        return found

    def add(self, role: str, type: str = "", line: int = 0, /, **attributes: str) -> Node:
        child = self.document.new_node(role, type, line or self.line)
        child.attributes = attributes
        return self.adopt(child)

    def adopt(self, child: Node, role: str = "") -> Node:
        if self.parent or child is self:
            self._check_outside(child)
        child.remove()
        child._role = role or child._role
        child.parent = self
        self.children[child] = None
        if self._by_role is not None:
            self._by_role.setdefault(child._role, {})[child] = None
        return child

    def _check_outside(self, other: Node) -> None:
        """Dialects move nodes to where references say that they belong, which must leave a tree."""
        for depth, holder in enumerate((self, *self.ancestors())):
            if holder is other:
                cause = "an element belongs inside one that it contains"
                raise InputError(Problem(cause, str(self.document.path), other.line))
            if depth > MAX_DEPTH:
                raise too_deep(self.document.path, other.line)

    def remove(self) -> None:
        if self.parent:
            del self.parent.children[self]
            if self.parent._by_role is not None:
                del self.parent._by_role[self._role][self]
        self.parent = None

    def clear(self, role: str) -> None:
        self.attributes.pop(role, None)
        for child in list(self._children(role)):
            child.remove()

    def point(self, role: str, *targets: Node) -> None:
        """Makes a feature refer to just these nodes."""
        self.clear(role)
        for target in targets:
            if target.is_reference:
                self.add(role, target.type, **target.attributes)
            else:
                self.add(role, idref=self.document.key(target))

    def extensions(self, name: str) -> list[Xml]:
        """The children of that name in the element's own xmi:Extension."""
        return [] if self.xml is None else self.xml.findall(f"{{*}}Extension/{name}")

    def guess(self, kind: str, text: str) -> None:
        self.document.guesses.setdefault(self, []).append((kind, text))

    def setting(self, key: str) -> list[str]:
        """What our own annotation says; it holds the features that UML lacks."""
        return [
            detail.text("value")
            for annotation in self._children("eAnnotations")
            if annotation.text("source") == ANNOTATION
            for detail in annotation.children
            if detail.text("key") == key
        ]

    def settle(self, key: str, value: str) -> None:
        self.add("eAnnotations", source=ANNOTATION).add("details", key=key, value=value)


def arrows_by(end: str, arrows: Iterable[Node]) -> dict[Node | None, list[Node]]:
    """The transitions or flows by their `source`, or by their `target`."""
    return grouped(arrows, lambda arrow: arrow.target(end))


@dataclass(eq=False)
class Document:
    """One file's nodes, with what leads to them: ids, applied stereotypes and guesses."""

    path: Path
    tool: str
    xml: Xml
    allowance: Allowance
    is_excerpt: bool = False  # The tool exports references to things that it leaves out.
    packages: list[Node] = field(default_factory=list)
    ids: dict[str, Node] = field(default_factory=dict)
    # For each element, its stereotype applications: nodes whose role is the stereotype, type the profile.
    applied: dict[Node, list[Node]] = field(default_factory=dict)
    guesses: dict[Node, list[tuple[str, str]]] = field(default_factory=dict)

    @cached_property
    def is_literal(self) -> bool:
        """We wrote the file, so it holds no placeholders of an editor and nothing needs to be guessed."""
        return bool(self.packages[0].setting("literal"))

    def new_node(self, role: str, type: str, line: int, id: str = "") -> Node:
        self.allowance.spend("model elements", 1, self.path, line)
        return Node(self, role, type, line, id)

    def register(self, node: Node) -> None:
        """Some tools write one element twice; a merge of two versions may give two elements one id."""
        first = self.ids.setdefault(node.id, node)
        if first is not node and (first.type, first.attributes) != (node.type, node.attributes):
            text = f"line {node.line} uses its id too; references are taken to mean this one"
            first.guess("ill-formed", text)

    def check_depth(self) -> None:
        """The XML's depth does not tell, since some tools store nested elements side by side."""
        level = self.packages
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in node.children]
        if level:
            raise too_deep(self.path, level[0].line)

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

    def apply(self, node: Node, stereotype: str) -> Node:
        application = self.new_node(stereotype, "", node.line)
        self.applied.setdefault(node, []).append(application)
        return application

    def tag(self, node: Node, name: str, value: str) -> None:
        """A tagged value of no particular stereotype goes to the first, or to one without a name."""
        applied = self.applied.get(node) or [self.apply(node, "")]
        if not any(each.has(name) for each in applied):
            applied[0].attributes[name] = value

    def application(self, node: Node, stereotype: str) -> Node | None:
        return next((each for each in self.applied.get(node, ()) if each.role == stereotype), None)
