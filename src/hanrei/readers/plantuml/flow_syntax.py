"""The statements of PlantUML's `:action;` syntax."""

import re
from dataclasses import dataclass

from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import STEREOTYPES

_COLOUR = re.compile(r"^#[\w#/\\|-]+\s*(?::(?=(?:if|while|switch|repeat)?\s*\())?")
# Up to the first bracket that the rest of a statement can follow. A label may hold a stray one.
_INSIDE = r"\((?>(.*?)\)(?=\s*(?:[(-]|;?$|then|is|equals|not|else)))"
_LABEL = rf"(?:\s*{_INSIDE})?"
_TEST = rf"\s*{_INSIDE}(?:\s*(?:is|equals)\s*{_INSIDE})?(?:\s*then)?{_LABEL}"
_ARROW = r"(?:\s*-+(?:\[[^\]]*\]-*)?>[^\[]*)"  # with a label that is no guard
_ACTION = rf":(.*?)([;|<>\]/}}])({STEREOTYPES})"
_FORMS = {
    "start": "start",
    "stop": "stop",
    "end": "end|kill|detach",
    "arrow": r"-+(?:\[(.*?)\]-*)?>(.*?)",
    "if": f"if{_TEST}",
    "elseif": rf"(?:{_INSIDE}\s*)?else\s*if{_TEST}",
    "else": f"else{_LABEL}",
    "endif": r"end\s*if",
    "switch": r"switch\s*\((.*)\)",
    "case": r"case\s*\((.*)\)",
    "endswitch": r"end\s*switch",
    "while": rf"while\s*{_INSIDE}(?:\s*is\s*{_INSIDE})?",
    "endwhile": rf"(?:end\s*while|while\s*end){_LABEL}",
    "repeat_while": rf"repeat\s*while{_LABEL}(?:\s*is\s*{_INSIDE})?(?:\s*not\s*{_INSIDE})?{_ARROW}?",
    "repeat": rf"repeat(?:\s*{_ACTION})?",
    "backward": rf"backward\s*{_ACTION}",
    "break": "break",
    "fork": "(fork|split)",
    "again": r"(fork|split)\s*again",
    "join": r"(?:end\s*(fork|split|merge)|(fork|split)\s*end)(?:\s*\{(.*)\})?",
    "lane": r"\|(?:#[^|]*\|)?([^|]+)\|([^|]*)",
    "group": r"(?:partition|group|package|rectangle|card)\b(.*?)\{?",
    "end_group": r"\}|end\s*group",
    "label": r"label\s+(\w+)",
    "goto": r"goto\s+(\w+)",
    "circle": r"\((\w)\)",
}
_PATTERNS = {"action": re.compile(_ACTION, re.DOTALL)} | {
    kind: re.compile(rf"(?:{form})(?:(?<!\s)\s*;)?", re.DOTALL | re.IGNORECASE)
    for kind, form in _FORMS.items()
}


@dataclass
class FlowStatement:
    kind: str
    line: TextLine
    parts: list[str]


def parse_statements(lines: list[TextLine]) -> list[FlowStatement]:
    statements = [_statement(line) for line in lines]
    for statement, following in zip(statements, [*statements[1:], None], strict=True):
        if statement.kind == "circle":  # the flow either ends at it or goes on from it
            statement.kind = "goto" if following is None or following.kind == "end" else "label"
    _add_second_labels(statements)
    return statements


def _statement(line: TextLine) -> FlowStatement:
    uncoloured = _COLOUR.sub("", line.text)
    outline = _outline(uncoloured)
    for kind, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(outline):
            spans = map(found.span, range(1, pattern.groups + 1))
            return FlowStatement(kind, line, [uncoloured[start:end].strip() for start, end in spans])
    raise line.not_understood("in an activity diagram")


def _outline(text: str) -> str:
    """The text with its inner pairs of round brackets blanked, so that they end no condition."""
    characters, opened, outermost = list(text), [], list[tuple[int, int]]()
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while outermost and outermost[-1][0] > start:
                for at in outermost.pop():
                    characters[at] = "_"
            outermost.append((start, bracket.start()))
    return "".join(characters)


def _add_second_labels(statements: list[FlowStatement]) -> None:
    """Gives each if, elseif and while a last part: its other branch's label, from further down."""
    tests: list[FlowStatement] = []
    for statement in statements:
        if tests and statement.kind in ("elseif", "else", "endwhile"):
            tests[-1].parts[-1] = statement.parts[0]
        if tests and statement.kind in ("elseif", "endif", "endwhile"):
            tests.pop()
        if statement.kind in ("if", "elseif", "while"):
            statement.parts.append("")
            tests.append(statement)
