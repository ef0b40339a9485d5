"""Sequence diagrams. An unreadable line marks one unsupported, since it may be a mere illustration."""

import re

from hanrei.errors import InputError
from hanrei.metamodels import uml
from hanrei.readers import sequence_labels as labels
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.catalog import Catalog
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.source import Diagram

MAX_DEPTH = 50
_NAME = rf"(?:{text.QUOTED}|(?:{text.LETTER}|\.)+)"
_PARTICIPANT = re.compile(
    rf"(?P<kind>participant|actor|boundary|control|entity|database|collections|queue)\s+(?P<first>{_NAME})"
    rf"(?:\s+as\s+(?P<second>{_NAME}))?(?P<marks>{marks.STEREOTYPES})(?:\s+order\s+-?\d+)?{text.COLOURS}",
    re.IGNORECASE,
)
_SHAFT = r"-++(?:\[[^\]]*\]-*+)?|\[[^\]]*\]-++"
_ARROW = re.compile(
    rf"(?P<left>{_NAME}|[\[?])?\s*(?P<back>(?:[ox](?=[-<]))?(?:<<?|\\\\?|//?)?)(?P<shaft>{_SHAFT})"
    rf"(?P<on>(?:>>?|\\\\?|//?)?(?:[ox](?=[\s\]]))?)\s*+(?P<right>{_NAME}|[\]?])?"
    rf"\s*+(?P<life>(?:\+\+|--|\*\*|!!)*){text.COLOURS}\s*(?::(?P<label>.*))?",
    re.DOTALL,
)
_FRAME = re.compile(
    r"(alt|opt|loop|par|break|critical|group|else|end)(?:\s*#\w+)*(?:\b(.*))?", re.I | re.DOTALL
)
_GROUP = re.compile(rf"({'|'.join(uml.INTERACTION_OPERATOR_KINDS)})\b(.*)", re.I | re.DOTALL)
_LOOKS = re.compile(
    r"(?:(?:de)?activate|autonumber|autoactivate|box|end\s*box)\b.*|==.*==|\.\.\..*|\|\|\d*\|\|?",
    re.I | re.DOTALL,
)
_OVER = re.compile(
    rf"(?P<shape>[hr]?)note\s+over\s+(?P<who>{_NAME}){text.COLOURS}\s*(?::.*)?", re.I | re.DOTALL
)


def read_sequence(diagram: Diagram, catalog: Catalog) -> None:
    headings = [marks.around(heading, diagram.start) for heading in (diagram.start.text, diagram.title)]
    name = next((name for _, name in headings if name), "")
    applied = [mark for found, _ in headings for mark in found]
    has_participants = any(_PARTICIPANT.match(line.text) for line in diagram.lines)
    if catalog.class_named(name) and not applied and not has_participants:
        raise diagram.start.error(
            f"this reads as a sequence diagram; if it is the behaviour of {name}, begin it with `[*] --> ...`"
        )
    interaction = catalog.decorate(uml.Interaction(name=text.name(name), **diagram.start.place), applied)
    catalog.model.interactions.append(interaction)
    try:
        _SequenceReader(interaction).read(diagram)
    except InputError as error:
        interaction.unsupported = f"at line {error.problems[0].line}, {error.problems[0].cause}"


class _SequenceReader:
    def __init__(self, interaction: uml.Interaction) -> None:
        self.interaction = interaction
        self.lifelines: dict[str, uml.Lifeline] = {}
        self.frames: list[tuple[uml.CombinedFragment, TextLine]] = []
        self.calls: list[uml.Message] = []  # that a `return` may answer

    def read(self, diagram: Diagram) -> None:
        for line in sorted([*diagram.lines, *diagram.notes], key=lambda each: each.number):
            if line in diagram.notes:
                self._note(line, " ".join(row.text for row in diagram.notes[line]))
            elif found := _PARTICIPANT.fullmatch(line.text):
                self._declare(found, line)
            elif (found := _ARROW.fullmatch(line.text)) and (found["back"] or found["on"]):
                self._arrow(found, line)
            elif found := re.fullmatch(r"return\b(.*)", line.text, re.IGNORECASE | re.DOTALL):
                self._return(found[1], line)
            elif _LOOKS.fullmatch(line.text):
                continue
            elif found := _FRAME.fullmatch(line.text):
                self._frame(found[1].lower(), (found[2] or "").strip(), line)
            else:
                raise line.not_understood("in a sequence diagram")
        if self.frames:
            raise self.frames[-1][1].error("this frame has no `end`")

    def _add(self, fragment: uml.Fragment) -> None:
        (self.frames[-1][0].operands[-1] if self.frames else self.interaction).fragments.append(fragment)

    def _declare(self, found: re.Match[str], line: TextLine) -> None:
        alias, label = text.alias_and_shown(found)
        lifeline = self._lifeline(alias, line)
        lifeline.name, lifeline.className = map(text.name, labels.lifeline(label.strip('"')))
        lifeline.isActor = found["kind"].lower() == "actor"

    def _lifeline(self, raw: str, line: TextLine) -> uml.Lifeline:
        if (key := text.key(raw)) not in self.lifelines:
            name, class_name = map(text.name, labels.lifeline(raw.strip('"')))
            self.lifelines[key] = uml.Lifeline(name=name, className=class_name, **line.place)
            self.interaction.lifelines.append(self.lifelines[key])
        return self.lifelines[key]

    def _arrow(self, found: re.Match[str], line: TextLine) -> None:
        sides = found.group("left", "right")
        ends = [None if side in (None, "[", "]", "?") else self._lifeline(side, line) for side in sides]
        points_back, points_on = (bool(found[side].strip("o")) for side in ("back", "on"))
        if points_back == points_on or ends == [None, None]:
            raise line.error("a message needs one direction, and a lifeline at one end or both")
        sender, receiver = reversed(ends) if points_back else ends
        is_dashed = re.sub(r"\[.*\]", "", found["shaft"]) != "-"
        message = self._message(found["label"] or "", sender, receiver, is_dashed, line)
        if "x" in found["back"] + found["on"]:
            message.unsupported = (
                "a message that never arrives cannot be checked; use a property such as `b loses m`"
            )
        elif "**" in found["life"] or "!!" in found["life"]:
            message.unsupported = "objects are neither created nor deleted in a run"
        if not is_dashed:
            self.calls.append(message)
        elif self.calls and (self.calls[-1].sender, self.calls[-1].receiver) == (receiver, sender):
            self.calls.pop()

    def _return(self, label: str, line: TextLine) -> None:
        if not self.calls:
            raise line.error("there is no message for this `return` to answer")
        call = self.calls.pop()
        self._message(label, call.receiver, call.sender, True, line)

    def _message(
        self,
        label: str,
        sender: uml.Lifeline | None,
        receiver: uml.Lifeline | None,
        is_reply: bool,
        line: TextLine,
    ) -> uml.Message:
        name, arguments = labels.message(marks.leading(label, line)[1], is_reply)
        message = uml.Message(
            name=text.code(name), isReply=is_reply, sender=sender, receiver=receiver, **line.place
        )
        message.arguments.extend([text.code(each) for each in arguments])
        self.interaction.messages.append(message)
        for lifeline, is_send in ((sender, True), (receiver, False)):
            if lifeline:
                self._add(uml.Occurrence(message=message, isSend=is_send, **line.place))
        return message

    def _note(self, head: TextLine, body: str) -> None:
        """A hexagonal note over one lifeline is a state invariant, as is any such note in braces."""
        found, inside = _OVER.fullmatch(head.text), text.enclosed(body.strip(), "{")
        if found and (found["shape"].lower() == "h" or inside is not None):
            lifeline = self._lifeline(found["who"], head)
            self._add(uml.StateInvariant(lifeline=lifeline, body=text.code(inside or body), **head.place))

    def _frame(self, word: str, label: str, line: TextLine) -> None:
        if word in ("else", "end") and not self.frames:
            raise line.error(f"this `{word}` is in no frame")
        if word == "end":
            self.frames.pop()
            return
        if word == "group":
            named = _GROUP.fullmatch(label)
            word, label = (named[1].lower(), named[2].strip()) if named else ("seq", "")
        if word != "else":
            if word not in uml.INTERACTION_OPERATOR_KINDS:  # a letter such as ſ matches s, but stays as it is
                raise line.not_understood("as a frame")
            if len(self.frames) >= MAX_DEPTH:
                raise line.error(f"frames are nested more than {MAX_DEPTH} deep")
            self._add(fragment := uml.CombinedFragment(operator=word, **line.place))
            self.frames.append((fragment, line))
        fragment, operand = self.frames[-1][0], uml.Operand(**line.place)
        fragment.operands.append(operand)
        if word in ("consider", "ignore"):
            fragment.names.extend([text.name(each) for each in text.items(labels.guard(label))])
        elif word == "loop":
            operand.lower, operand.upper, guard = labels.rounds(label)
            operand.guard = text.code(guard)
        elif fragment.operator in ("alt", "opt") or label.startswith("["):
            operand.guard = text.code(labels.guard(label)) or ("else" if word == "else" else "")
