"""One file's nodes, with what leads to them: ids, applied stereotypes and guesses."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hanrei.readers.xmi.limits import MAX_DEPTH, Allowance, too_deep
from hanrei.readers.xmi.parsing import Xml
from hanrei.readers.xmi.tree import Node


@dataclass(eq=False)
class Document:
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
            first.guess(
                "ill-formed", f"line {node.line} uses its id too; references are taken to mean this one"
            )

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

    def apply(self, node: Node, stereotype: str, profile: str = "") -> Node:
        application = self.new_node(stereotype, profile, node.line)
        self.applied.setdefault(node, []).append(application)
        return application

    def tag(self, node: Node, name: str, value: str) -> None:
        """A tagged value of no particular stereotype goes to the first, or to one without a name."""
        applied = self.applied.get(node) or [self.apply(node, "")]
        if not any(each.has(name) for each in applied):
            applied[0].attributes[name] = value

    def application(self, node: Node, *stereotypes: str) -> Node | None:
        return next((each for each in self.applied.get(node, ()) if each.role in stereotypes), None)
