"""A run as a UML interaction in Eclipse's XMI, which Papyrus reads."""

from itertools import count

from lxml import etree

from hanrei.metamodels import interaction as i
from hanrei.views.printable import printable
from hanrei.views.xmi import UML, XMI

Xml = etree._Element
_ID = f"{{{XMI}}}id"
_SORTS = {"signal": "asynchSignal", "call": "synchCall", "reply": "reply"}


def xmi_of(run: i.Interaction) -> bytes:
    return etree.tostring(_RunWriter(run).root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


class _RunWriter:
    """A message that is lost or never taken has no receiving end, which makes it a lost one in UML."""

    def __init__(self, run: i.Interaction) -> None:
        self._ids, title = count(1), printable(run.title or "run")
        header = {f"{{{XMI}}}version": "20131001", _ID: "model", "name": title}
        self.root = etree.Element(f"{{{UML}}}Model", header, nsmap={"xmi": XMI, "uml": UML})
        self._roles = self._add(self.root, "packagedElement", "Collaboration", name=title)
        self._whole = self._add(self._roles, "ownedBehavior", "Interaction", name=title)
        self._classes: dict[str, Xml] = {}
        waits = (f"{wait.lifeline.name} {wait.text}" for wait in run.waits)
        for sentence in filter(None, (*waits, run.loopText, *run.explanation)):
            self._comment(self._whole, sentence)
        self._lifelines = {lifeline: self._lifeline(lifeline) for lifeline in run.lifelines}
        self._messages = {message: self._message(message) for message in run.messages}
        for lifeline in run.lifelines:
            if lifeline.initial:
                self._occurrence(self._whole, lifeline.initial)
        holder = self._whole
        for number, step in enumerate(run.steps):
            holder = self._loop() if number == run.loopStart else holder
            for occurrence in step.occurrences:
                self._occurrence(holder, occurrence)

    def _add(self, parent: Xml, feature: str, kind: str, **values: str) -> Xml:
        attributes = {f"{{{XMI}}}type": f"uml:{kind}", _ID: f"_{next(self._ids)}"}
        return etree.SubElement(parent, feature, attributes | {k: printable(v) for k, v in values.items()})

    def _comment(self, about: Xml, text: str) -> None:
        comment = self._add(about, "ownedComment", "Comment", annotatedElement=_id(about))
        etree.SubElement(comment, "body").text = printable(text)

    def _expression(self, parent: Xml, feature: str, text: str) -> None:
        etree.SubElement(self._add(parent, feature, "OpaqueExpression"), "body").text = printable(text)

    def _lifeline(self, lifeline: i.Lifeline) -> str:
        role = self._add(self._roles, "ownedAttribute", "Property", name=lifeline.name)
        if name := lifeline.className:
            if name not in self._classes:
                self._classes[name] = self._add(self.root, "packagedElement", "Class", name=name)
            role.set("type", _id(self._classes[name]))
        return _id(self._add(self._whole, "lifeline", "Lifeline", name=lifeline.name, represents=_id(role)))

    def _message(self, message: i.Message) -> Xml:
        sort = _SORTS[message.sort]
        written = self._add(self._whole, "message", "Message", name=message.name, messageSort=sort)
        for argument in message.arguments:
            self._expression(written, "argument", argument)
        return written

    def _loop(self) -> Xml:
        covered = " ".join(self._lifelines.values())
        loop = self._add(
            self._whole, "fragment", "CombinedFragment", covered=covered, interactionOperator="loop"
        )
        operand = self._add(loop, "operand", "InteractionOperand", name="for ever")
        guard = self._add(operand, "guard", "InteractionConstraint")
        self._add(guard, "specification", "LiteralBoolean", value="true")
        return operand

    def _occurrence(self, holder: Xml, occurrence: i.Occurrence) -> None:
        covered = self._lifelines[occurrence.lifeline]
        if isinstance(occurrence, i.Loss):
            loss = f"lost at {occurrence.lifeline.name}: {occurrence.reason}"
            self._comment(self._messages[occurrence.message], loss)
        elif isinstance(occurrence, i.Send | i.Receive):
            message = self._messages[occurrence.message]
            end = self._add(
                holder, "fragment", "MessageOccurrenceSpecification", covered=covered, message=_id(message)
            )
            message.set("sendEvent" if isinstance(occurrence, i.Send) else "receiveEvent", _id(end))
        elif isinstance(occurrence, i.StateInvariant):
            self._invariant(holder, covered, ", ".join(occurrence.states))
        elif isinstance(occurrence, i.Note) and occurrence.kind == "value":
            self._invariant(holder, covered, occurrence.text)
        elif isinstance(occurrence, i.Note):
            self._add(holder, "fragment", "OccurrenceSpecification", name=occurrence.text, covered=covered)

    def _invariant(self, holder: Xml, covered: str, text: str) -> None:
        fragment = self._add(holder, "fragment", "StateInvariant", name=text, covered=covered)
        self._expression(self._add(fragment, "invariant", "Constraint"), "specification", text)


def _id(element: Xml) -> str:
    return element.get(_ID, "")
