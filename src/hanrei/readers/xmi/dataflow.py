"""Tokens carry no values here, so an action's inputs are traced back to expressions while reading."""

import re

from hanrei.languages.strings import quoted
from hanrei.metamodels import uml
from hanrei.readers.xmi.reading import WRITING, XmiReading
from hanrei.readers.xmi.tree import Node, arrows_by
from hanrei.readers.xmi.values import identifier, text_of

UNKNOWN = "?"
MAX_STEPS = 100


class DataFlow:
    def __init__(self, reading: XmiReading, edges: list[Node]) -> None:
        self._reading = reading
        self._incoming = arrows_by("target", edges)
        self._outgoing = arrows_by("source", edges)
        self._traced: dict[Node, tuple[str, list[Node]]] = {}
        self._has_false: dict[Node, bool] = {}

    def incoming(self, node: Node) -> list[Node]:
        return self._incoming.get(node, [])

    def outgoing(self, node: Node) -> list[Node]:
        return self._outgoing.get(node, [])

    def value(self, pin: Node | None, user: uml.Element) -> str:
        self.note_late_reads(pin, user)
        return self._trace(pin, 0)[0]

    def note_late_reads(self, pin: Node | None, user: uml.Element) -> None:
        """Lists the attributes behind a value that may change between their reading and its use."""
        for feature in dict.fromkeys(self._trace(pin, 0)[1]):
            self._reading.last(self._note_late_read, feature, user)

    def _note_late_read(self, feature: Node, user: uml.Element) -> None:
        type = self._reading.target(feature, "type")
        is_shared = feature.type == "Port" and type and type.type not in ("Class", "Interface")
        if is_shared or self._reading.changeable.issuperset(re.findall(r"\w+", feature.name)):
            text = f"it takes the value that '{feature.name}' has when it runs, not when that was read"
            self._reading.guess(user, "late-read", text)

    def feature(self, action: Node) -> str:
        """The attribute that a structural feature action reads or writes."""
        return self._feature(action, 0)[0]

    def test_for(self, edge: Node, guard: str) -> str:
        """The condition meant by a guard that is only an answer to its decision, such as `false`."""
        decision = edge.target("source")
        if decision is None or decision.type != "DecisionNode" or edge.document.is_literal:
            return ""
        question = decision.name.strip().rstrip("?").strip()
        is_test = re.search(r"[<>]|[=!]=", question) is not None
        if is_test and guard.lower() in ("yes", "no", "false"):
            return question if guard.lower() == "yes" else f"!({question})"
        if not re.fullmatch(r"true|false|-?\d+", guard, re.IGNORECASE):
            return ""
        if decision not in self._has_false:
            guards = (text_of(self._reading, arrow.child("guard")) for arrow in self.outgoing(decision))
            self._has_false[decision] = any(text.strip().lower() == "false" for text in guards)
        if guard.lower() == "true" and not self._has_false[decision]:
            return ""
        value = self._trace(decision, 0)[0]
        if value != UNKNOWN:
            return f"({value}) == {guard.lower()}"
        return question if is_test and guard.lower() == "true" else f"{question or 'answer'}? {guard}"

    def _trace(self, node: Node | None, steps: int) -> tuple[str, list[Node]]:
        """The expression whose value arrives at a node, and the attributes that it reads."""
        if node is None or steps > MAX_STEPS:
            return UNKNOWN, []
        if node not in self._traced:
            self._traced[node] = UNKNOWN, []  # What a cycle finds.
            self._traced[node] = self._follow(node, steps + 1)
        return self._traced[node]

    def _follow(self, node: Node, steps: int) -> tuple[str, list[Node]]:
        if node.type in ("ValuePin", "ValueSpecificationAction"):
            return self._literal(node.child("value")), []
        if node.type == "ReadSelfAction":
            return "this", []
        if node.type == "ReadStructuralFeatureAction":
            return self._feature(node, steps)
        if node.type == "ActionInputPin":
            return self._trace(node.child("fromAction"), steps)
        if node.role == "result" and node.parent:
            if node.parent.type in WRITING:
                return self._trace(node.parent.child("object"), steps)
            return self._trace(node.parent, steps)
        if node.type.endswith("Action") or node.type == "ActivityParameterNode":
            return UNKNOWN, []
        sources = [self._trace(edge.target("source"), steps) for edge in self.incoming(node)]
        return sources[0] if len({text for text, _ in sources}) == 1 else (UNKNOWN, [])

    def _feature(self, action: Node, steps: int) -> tuple[str, list[Node]]:
        feature, pin = self._reading.target(action, "structuralFeature"), action.child("object")
        is_own = pin is None or not (self.incoming(pin) or pin.has("value") or pin.has("fromAction"))
        holder, read = ("this", []) if is_own else self._trace(pin, steps)
        if feature is None or not feature.name or holder == UNKNOWN:
            return UNKNOWN, []
        name = identifier(feature.name)
        return name if holder == "this" else f"{holder}.{name}", [*read, feature]

    def _literal(self, value: Node | None) -> str:
        text = text_of(self._reading, value)
        return quoted(text) if value and value.type == "LiteralString" else text.strip() or UNKNOWN
