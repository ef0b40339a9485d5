"""Sequence diagrams. A fault in one marks it unsupported, since it may be a mere illustration."""

import re

from hanrei.metamodels import uml
from hanrei.metamodels.describe import words
from hanrei.readers import sequence_labels as labels
from hanrei.readers.xmi.reading import XmiReading, literal
from hanrei.readers.xmi.tree import Node
from hanrei.readers.xmi.values import text_of

UNNAMED = re.compile(r"(?i)(lifeline|property|attribute|role)\d*|")
# An execution only shows that a lifeline is busy.
IDLE = re.compile(r".*Execution.*|(Event)?Occurrence(Specification)?|MessageOccurrenceSpecification|")
MAX_DEPTH = 50


def read_interaction(reading: XmiReading, node: Node) -> None:
    if node.owned("message", "fragment") or node.setting("unsupported"):
        reading.model.interactions.append(_InteractionReader(reading, node).diagram)


class _InteractionReader:
    def __init__(self, reading: XmiReading, node: Node) -> None:
        self.reading = reading
        self.diagram = diagram = reading.make(uml.Interaction, node)
        self.lifelines = {each: self._lifeline(each) for each in node.owned("lifeline")}
        diagram.lifelines.extend(list(self.lifelines.values()))
        self.covering = {end: each for each in reversed(self.lifelines) for end in each.targets("coveredBy")}
        self.ends: dict[Node, tuple[uml.Message, bool]] = {}  # those that have yet to be placed
        diagram.messages.extend([self._message(message) for message in node.owned("message")])
        diagram.fragments.extend(self._fragments(node, 0))
        for message, _ in self.ends.values():
            self._fault(f"the file does not say when its message '{message.name}' happens")
        for rule in node.owned("ownedRule"):
            if rule.type in ("DurationConstraint", "TimeConstraint"):
                constraint = reading.new(uml.Constraint, rule, name=rule.name or words(rule.type))
                diagram.constraints.append(constraint)
        if any(part.role == "generalOrdering" for part in node.walk()):
            self._fault("a general ordering cannot be checked; use a `strict` fragment")

    def _fault(self, cause: str) -> None:
        self.diagram.unsupported = self.diagram.unsupported or cause

    def _lifeline(self, node: Node) -> uml.Lifeline:
        role = self.reading.target(node, "represents")
        kind = role and (self.reading.target(role, "type") or self.reading.target(role, "classifier"))
        name, class_name = labels.lifeline(node.name)
        if role and not UNNAMED.fullmatch(role.name.strip()) and not name.startswith(f"{role.name}["):
            name = role.name.strip()
        if selector := text_of(self.reading, node.child("selector")).strip():
            name = f"{name}[{selector}]"
        is_actor = bool(node.setting("isActor")) or "Actor" in (role and role.type, kind and kind.type)
        class_name = kind.name.strip() if kind and kind.name else class_name
        if self.reading.document.is_literal:
            name, class_name = node.name, "".join(node.setting("className"))
        return self.reading.make(uml.Lifeline, node, name=name, className=class_name, isActor=is_actor)

    def _covered(self, node: Node) -> uml.Lifeline | None:
        covered = node.target("covered") or self.covering.get(node)
        return self.lifelines.get(covered) if covered else None

    def _message(self, node: Node) -> uml.Message:
        reading, sort = self.reading, node.text("messageSort")
        name, arguments = labels.message(node.name, sort == "reply")
        ends = [reading.target(node, role) for role in ("sendEvent", "receiveEvent")]
        signature = self._signature(node, ends)
        message = reading.make(uml.Message, node, name=signature or name, isReply=sort == "reply")
        if reading.document.is_literal:
            message.name, arguments = node.name, []
        message.arguments.extend([text_of(reading, each) for each in node.owned("argument")] or arguments)
        for end, is_send in zip(ends, (True, False), strict=True):
            if end and (lifeline := self._covered(end)):
                setattr(message, "sender" if is_send else "receiver", lifeline)
                self.ends[end] = message, is_send
            elif end and end.type != "Gate":
                self._fault(f"an end of its message '{message.name}' is on no lifeline")
        if message.sender is None and message.receiver is None:
            self._fault(f"its message '{message.name}' touches no lifeline")
        if sort in ("createMessage", "deleteMessage"):
            message.unsupported = "objects are neither created nor deleted in a run"
        return message

    def _signature(self, node: Node, ends: list[Node | None]) -> str:
        """Before UML 2.4, the event at either end names the signal or operation."""
        events = [self.reading.target(end, "event") for end in ends if end]
        for holder in filter(None, [self.reading.target(node, "signature"), *events]):
            named = (
                self.reading.target(holder, "signal") or self.reading.target(holder, "operation") or holder
            )
            if named.type in ("Signal", "Operation", "Reception") and named.name.strip():
                return named.name.strip()
        return ""

    def _fragments(self, holder: Node, depth: int) -> list[uml.Fragment]:
        found = [each for node in holder.owned("fragment") if (each := self._fragment(node, depth))]
        places = {
            (each.message, each.isSend): n for n, each in enumerate(found) if isinstance(each, uml.Occurrence)
        }
        for (message, is_send), place in places.items():
            other = places.get((message, not is_send))
            if other is None and message.sender and message.receiver:
                self._fault(f"its message '{message.name}' crosses the border of a fragment")
            elif is_send and other is not None and other < place and message.sender is message.receiver:
                found[place], found[other] = found[other], found[place]
        return found

    def _fragment(self, node: Node, depth: int) -> uml.Fragment | None:
        reading = self.reading
        if node in self.ends:
            message, is_send = self.ends.pop(node)
            return reading.new(uml.Occurrence, node, name="", message=message, isSend=is_send)
        if node.type == "StateInvariant" and (lifeline := self._covered(node)):
            rule = node.child("invariant")
            states = reading.targets(rule, "constrainedElement") if rule else []
            body = text_of(reading, rule and rule.child("specification")).strip()
            names = (state.name for state in states if state.type in ("State", "FinalState"))
            body = body or next(names, node.name)
            return reading.make(uml.StateInvariant, node, lifeline=lifeline, body=body)
        if node.type in ("CombinedFragment", "ConsiderIgnoreFragment") and depth < MAX_DEPTH:
            return self._combined(node, depth)
        if not IDLE.fullmatch(node.type):
            self._fault(f"its {words(node.type)} at line {node.line} cannot be checked")
        return None

    def _combined(self, node: Node, depth: int) -> uml.CombinedFragment:
        reading = self.reading
        written = node.text("interactionOperator") or "seq"
        if not (operator := literal(written, uml.INTERACTION_OPERATOR_KINDS)):
            self._fault(f"'{written}' at line {node.line} is no operator of a combined fragment")
        fragment = reading.make(uml.CombinedFragment, node, operator=operator or "seq")
        named = [reading.target(message, "signal") or message for message in reading.targets(node, "message")]
        fragment.names.extend(node.setting("name"))
        fragment.names.extend([labels.message(message.name, False)[0] for message in named])
        for part in node.owned("operand"):
            rule = part.child("guard")
            operand = reading.make(uml.Operand, part, fragments=self._fragments(part, depth + 1))
            operand.guard = labels.guard(text_of(reading, rule and rule.child("specification")))
            if fragment.operator == "loop":
                self._rounds(operand, rule)
            fragment.operands.append(operand)
        if not any(operand.fragments for operand in fragment.operands) and not reading.document.is_literal:
            fragment.unsupported = "the file does not say which messages lie inside it"
        return fragment

    def _rounds(self, operand: uml.Operand, rule: Node | None) -> None:
        """Where only the least number of rounds is given, it is also the most."""
        least = text_of(self.reading, rule and rule.child("minint")).strip()
        most = text_of(self.reading, rule and rule.child("maxint")).strip()
        if not least and not most:
            operand.lower, operand.upper, operand.guard = labels.rounds(operand.guard)
            return
        bounds = f"{least or 0}, {'*' if most == '-1' else most or least}"
        operand.lower, operand.upper, unread = labels.rounds(bounds)
        if unread:
            self._fault(f"the rounds of a loop must be numbers, not {bounds}")
