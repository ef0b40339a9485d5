"""Splits a file into diagrams, and drops the lines that only concern their looks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from hanrei.errors import InputError, Problem
from hanrei.readers.plantuml.lines import TextLine, read_lines
from hanrei.readers.text import QUOTED

Kind = Literal["structure", "state", "activity", "sequence"]


@dataclass
class Diagram:
    start: TextLine  # its text is what follows @startuml
    kind: Kind = "structure"
    title: str = ""
    lines: list[TextLine] = field(default_factory=list)
    notes: dict[TextLine, list[TextLine]] = field(default_factory=dict)  # by the line that begins each


_LOOKS = re.compile(
    r"(?:skinparam|skin|hide|show|remove|restore|scale|minwidth|sprite|url|page|set)\s++[^:].*"
    r"|(?:caption|mainframe)\s.*"
    r"|(?:(?:left|right|center)\s+)?(?:header|footer|legend)\s+(?!(?:top|bottom|left|right|center)\b)\S.*"
    r"|!(?:pragma|theme)\s.*|(?:left\sto\sright|top\sto\sbottom)\sdirection|allow_?mixing"
    r"|<style>.*</style>",
    re.IGNORECASE | re.DOTALL,
)
# A state or class may be named Title, Note or Show.
_ARROW_START = re.compile(
    r'\w+\s*(?:"[^"]*"\s*|<<\w+>>\s*)?(?:<<?-|(?:<\|?|[*o])?(?:-+[-.>\[|\s]|-\w+-|\.\.))'
)
_BOX_NAME = re.compile(r"(?:^(?:state|class|object|enum)|\bas|->)\s*(\w+)|^(\w+)\s*-")
_LOOKS_BLOCK = re.compile(
    r"(?:(?:left|right|center)\s+)?(header|footer|legend)(?:\s+(?:top|bottom|left|right|center))*|<(style)>",
    re.IGNORECASE,
)
_DIRECTIVE = re.compile(r"![a-zA-Z$]")
_TITLE = re.compile(r"title(?:\s*:\s*|\s+|$)(.*)", re.IGNORECASE | re.DOTALL)
_NOTE = re.compile(
    r'(?:floating\s+)?[rh]?note(?:\s+"(?P<quoted>.*)"\s+as\s+(?P<alias>\w+).*'
    r"|\s+as\s+(?P<block_alias>\w+).*"
    r'|(?:\s+(?:<<\w+>>\s*)?(?:left|right|top|bottom|on|over)\b(?:"[^"]*"|::|[^:"])*)?(?::(?P<text>.*))?)',
    re.IGNORECASE | re.DOTALL,
)
_ANCHOR = re.compile(
    r'("[^"]*"|[\w:]+)\s*<?[-.](?:[-.\w\[\]#]*[-.\]])?(?:\w++(?=[>\s]))?>?\s*+("[^"]*"|[\w:]++)'
)
_ACTION_START = re.compile(r"(?:#[\w#/\\|-]+\s*|(?:backward|repeat)\s*)?:")
_CONDITION_START = re.compile(r"(?:(?:else\s*)?if|(?:repeat\s*)?while)\s*\(")
_CLASSIFIER = r'(?i:abstract|class|interface|enum|object|entity|struct|exception)\s+[\w"]'
_PARTY = r"(?:participant|actor|boundary|control|database|collections|queue|activate)\s+[\w\"]"
_SIGNS: dict[Kind, re.Pattern[str]] = {
    "sequence": re.compile(rf"{_PARTY}|autonumber\b|(?:alt|opt|loop|par|group)(?:$|\s+[\w\[(])"),
    "state": re.compile(r"state\s+[\w\"]|\[\*\]|[^:]*\[\*\]", re.IGNORECASE),
    "structure": re.compile(rf"{_CLASSIFIER}|[^:]*(?:<\||\|>)"),
    "activity": re.compile(r"start$|(?:#\S+)?:|(?:if|while|switch)\s*\("),
}


def split_diagrams(text: str, file: str) -> list[Diagram]:
    diagrams = []
    lines = read_lines(text, file)
    for line in lines:
        if line.text.lower().startswith("@startuml"):
            diagrams.append(_diagram(line, lines))
        elif line.text.lower().startswith(("@start", "@end")):
            raise line.error(f"expected @startuml, found {line.text.split()[0]}")
        elif diagrams and re.search(r"->|^(?:state|class|object)\s", line.text):
            raise line.error("this line is outside @startuml ... @enduml")
    if not diagrams:
        raise InputError(Problem("there is no @startuml in this file", file))
    return diagrams


def _diagram(start: TextLine, lines: Iterator[TextLine]) -> Diagram:
    heading = re.sub(r"^\(id=(.*)\)$", r"\1", start.text[len("@startuml") :].strip())
    diagram = Diagram(start.saying(heading))
    body = _with_braces_joined(_until(r"@enduml\b.*", start, lines, "@enduml"))
    boxes = {name for line in body for names in _BOX_NAME.findall(line.text) for name in names if name}
    rest = iter(body)
    note_names = set()
    for line in rest:
        text = line.text
        if text.split(maxsplit=3) == ["hide", "empty", "description"]:
            diagram.kind = "state"
        elif _ARROW_START.match(text) or text.partition(":")[0].strip() in boxes:
            diagram.lines.append(line)
        elif _LOOKS.fullmatch(text):
            if text.endswith("{"):
                _until_closed("{}", 1, line, rest)
        elif block := _LOOKS_BLOCK.fullmatch(text):
            word = block[1] or block[2]
            _until(rf"end\s*{word}|</{word}>", line, rest, f"the end of the {word}")
        elif title := _TITLE.fullmatch(text):
            rows = [] if title[1] else _until(r"end\s*title", line, rest, "end title")
            diagram.title = title[1] or " ".join(row.text for row in rows)
        elif note := _NOTE.fullmatch(text):
            note_names.add(note["alias"] or note["block_alias"])
            diagram.notes[line] = _note(note["quoted"] or note["text"], line, rest)
        elif _ACTION_START.match(text):
            diagram.lines.append(_whole_action(line, rest))
        elif _CONDITION_START.match(text):
            more = _until_closed("()", text.count("(") - text.count(")"), line, rest)
            diagram.lines.append(line.saying("\n".join([text, *more])))
        elif text.endswith("{") and re.match(_CLASSIFIER, text):
            diagram.lines += [line, *_members(line, rest)]
        else:
            diagram.lines.append(line)
    if note_names - {None}:
        diagram.lines = [line for line in diagram.lines if not _anchors_note(line.text, note_names)]
    diagram.kind = _kind(diagram)
    return diagram


def _until(end: str, start: TextLine, lines: Iterator[TextLine], expected: str) -> list[TextLine]:
    pattern = re.compile(end, re.IGNORECASE)
    found: list[TextLine] = []
    for line in lines:
        if pattern.fullmatch(line.text):
            return found
        if line.text.lower().startswith("@startuml"):
            break
        if _DIRECTIVE.match(line.text) and not _LOOKS.fullmatch(line.text):
            raise line.error(f"the preprocessor is not run; write out what {line.text.split()[0]} stands for")
        found.append(line)
    raise start.error(f"{expected} is missing after this line")


def _with_braces_joined(lines: list[TextLine]) -> list[TextLine]:
    joined: list[TextLine] = []
    for line in lines:
        if line.text == "{" and joined and not joined[-1].text.endswith("{"):
            joined[-1] = joined[-1].saying(f"{joined[-1].text} {{")
        else:
            joined.append(line)
    return joined


def _members(start: TextLine, lines: Iterator[TextLine]) -> Iterator[TextLine]:
    """Up to the closing brace, with each operation's body on its line. Here `title : String` is no title."""
    rows: list[TextLine] = []
    depth = 0
    for line in lines:
        rows.append(line)
        unquoted = re.sub(QUOTED, "", line.text)
        depth = max(0, depth + unquoted.count("{") - unquoted.count("}"))
        if depth == 0:
            yield rows[0].saying("\n".join(row.text for row in rows))
            if rows[0].text == "}":
                return
            rows = []
    raise start.error("this { is never closed")


def _until_closed(brackets: str, depth: int, start: TextLine, lines: Iterator[TextLine]) -> list[str]:
    """The further lines that it takes to close the `depth` brackets which are open."""
    opening, closing = brackets[0], brackets[1]
    rows = []
    while depth > 0:
        if (line := next(lines, None)) is None:
            raise start.error(f"this {opening} is never closed")
        rows.append(line.text)
        depth += line.text.count(opening) - line.text.count(closing)
    return rows


def _note(text: str | None, line: TextLine, lines: Iterator[TextLine]) -> list[TextLine]:
    if text is None:
        return _until(r"\}" if line.text.endswith("{") else r"end\s*[rh]?note", line, lines, "end note")
    return [line.saying(row) for row in text.split("\n") if row.strip()]


def _anchors_note(text: str, note_names: set[str | None]) -> bool:
    link = _ANCHOR.fullmatch(text)
    return bool(link and note_names.intersection(link.groups()))


def _whole_action(first: TextLine, lines: Iterator[TextLine]) -> TextLine:
    rows = [first.text]
    while not _ends_action(rows[-1]):
        if (line := next(lines, None)) is None:
            raise first.error("this action has no closing ;")
        rows.append(line.text)
    return first.saying("\n".join(rows))


def _ends_action(row: str) -> bool:
    """With a sign of its shape, which only stereotypes may follow."""
    return bool(re.search(r";\s*<<", row)) if row.endswith(">>") else row[-1] in ";|<>]/}"


def _kind(diagram: Diagram) -> Kind:
    has_party = any(re.match(r"(?:participant|actor)\s+[\w\"]", line.text) for line in diagram.lines)
    for line in diagram.lines:
        if line.text.startswith("(*)"):
            raise line.error("this is PlantUML's old activity syntax; write `start`, `:action;` and `stop`")
        if re.match(r"(?:usecase|component)\s+[\w\"]", line.text):
            break
        if has_party and line.text.startswith("entity"):
            return "sequence"
        for kind, sign in _SIGNS.items():
            if sign.match(line.text):
                return kind
    else:
        if any(re.match(r"[^:]*(?<![-\w])\w*(?:->|<-(?!-))", line.text) for line in diagram.lines):
            return "sequence"
    if diagram.lines:
        raise diagram.start.error(
            "this is not a class, object, state, activity or sequence diagram: "
            "it has no `class`, `object`, `state`, `[*]`, `start` or `participant`"
        )
    return diagram.kind
