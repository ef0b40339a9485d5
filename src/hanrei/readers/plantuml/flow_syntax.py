"""The statements of PlantUML's `:action;` syntax."""

import re
from dataclasses import dataclass

from hanrei.readers.plantuml.marks import STEREOTYPES
from hanrei.readers.plantuml.source import Line

_COLOUR = re.compile(r"^#[\w#/\\|-]+\s*(?::(?=(?:if|while|switch|repeat)?\s*\())?")
_LABEL = r"(?:\s*\((.*?)\))?"
_TEST = rf"\s*\((.*?)\)(?:\s*(?:is|equals)\s*\((.*?)\))?(?:\s*then)?{_LABEL}"
_ARROW = r"(?:\s*-+(?:\[[^\]]*\]-*)?>[^\[]*)"  # with a label that is no guard
_ACTION = rf":(.*?)([;|<>\]/}}])({STEREOTYPES})"
_FORMS = {
    "start": "start",
    "stop": "stop",
    "end": "end|kill|detach",
    "arrow": r"-+(?:\[(.*?)\]-*)?>(.*?)",
    "if": f"if{_TEST}",
    "elseif": rf"(?:\((.*?)\)\s*)?else\s*if{_TEST}",
    "else": f"else{_LABEL}",
    "endif": r"end\s*if",
    "switch": r"switch\s*\((.*)\)",
    "case": r"case\s*\((.*)\)",
    "endswitch": r"end\s*switch",
    "while": r"while\s*\((.*?)\)(?:\s*is\s*\((.*)\))?",
    "endwhile": rf"(?:end\s*while|while\s*end){_LABEL}",
    "repeat_while": rf"repeat\s*while{_LABEL}(?:\s*is\s*\((.*?)\))?(?:\s*not\s*\((.*?)\))?{_ARROW}?",
    "repeat": rf"repeat\s*(?:{_ACTION})?",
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
    kind: re.compile(rf"(?:{form})\s*;?", re.DOTALL | re.IGNORECASE) for kind, form in _FORMS.items()
}


@dataclass
class Statement:
    kind: str
    line: Line
    parts: list[str]


def parse_statements(lines: list[Line]) -> list[Statement]:
    statements = [_statement(line) for line in lines]
    for statement, following in zip(statements, [*statements[1:], None], strict=True):
        if statement.kind == "circle":  # the flow either ends at it or goes on from it
            statement.kind = "goto" if following is None or following.kind == "end" else "label"
    _add_second_labels(statements)
    return statements


def _statement(line: Line) -> Statement:
    uncoloured = _COLOUR.sub("", line.text)
    for kind, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(uncoloured):
            return Statement(kind, line, [part.strip() for part in found.groups("")])
    raise line.not_understood("in an activity diagram")


def _add_second_labels(statements: list[Statement]) -> None:
    """Gives each if, elseif and while a last part: its other branch's label, from further down."""
    tests: list[Statement] = []
    for statement in statements:
        if tests and statement.kind in ("elseif", "else", "endwhile"):
            tests[-1].parts[-1] = statement.parts[0]
        if tests and statement.kind in ("elseif", "endif", "endwhile"):
            tests.pop()
        if statement.kind in ("if", "elseif", "while"):
            statement.parts.append("")
            tests.append(statement)
