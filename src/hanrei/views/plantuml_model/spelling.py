"""Users' text, escaped for PlantUML and for the syntax of the place where it stands."""

import re
from collections.abc import Iterable
from itertools import accumulate

from hanrei.metamodels import uml
from hanrei.views.plantuml_text import encode

# PlantUML's and the reader's, which cannot serve as aliases or stand bare at the start of a label.
KEYWORDS = frozenset(
    """abstract activate actor after all as at caption card circle class component defer do else end
    enter entity entry enum exit extends footer header hide implements include interface invariant
    legend mainframe namespace newpage node note object on or package page participant port portin
    portout rectangle remove restore return rnote hnote scale send set show skin skinparam sprite
    start state stop struct submachine title to together url usecase via void when""".split()  # noqa: SIM905
)
# With a space on either side these are no markup, and code is easier to read with them.
_OPERATORS = {
    f" {encode(f'x {sign} x')[2:-2]} ": f" {sign} " for sign in ("<", ">", "<=", ">=", "==", "!=", "&&", "||")
}
_OPERATORS["<U+003B> "] = "; "
_ROW = re.compile(r"(?:`[^`]*`|[^\r\n])+")  # a name in backquotes may hold a line break
_OPERATOR = re.compile("|".join(map(re.escape, _OPERATORS)))


def _also(characters: str, escaped: str) -> str:
    """Escapes more characters, but not the + of a code."""
    pattern = rf"<U\+\w+>|([{re.escape(characters)}])"
    return re.sub(pattern, lambda found: f"<U+{ord(found[1]):04X}>" if found[1] else found[0], escaped)


def _no_keyword(escaped: str) -> str:
    first_word = re.match(r"[A-Za-z]++(?!_)", escaped)
    is_keyword = first_word and first_word[0].lower() in KEYWORDS
    return f"<U+{ord(escaped[0]):04X}>{escaped[1:]}" if is_keyword else escaped


def word(name: str) -> str:
    """A name or value that stands among other syntax, with no quotes around it."""
    return _also("(),? .:=+-*/\uff3b\uff0f\uff0c\uff08", encode(name))


def event(name: str) -> str:
    return _no_keyword(word(name)) or "@@1"


def quoted(name: str) -> str:
    return f'"{_balanced(_also(":", encode(name))) or " "}"'


def code(body: str) -> str:
    rows = [encode(row.strip()) for row in _ROW.findall(body.strip())]
    rows = [_OPERATOR.sub(lambda found: _OPERATORS[found[0]], row) for row in rows]
    rows = [_no_keyword(row) if re.match(r"(?i)defer|(?:entry|exit|do)\s*[/:]", row) else row for row in rows]
    return _balanced(r"\n".join(rows))


def _balanced(escaped: str) -> str:
    depths = list(accumulate((1 if each == "(" else -1 for each in re.findall("[()]", escaped)), initial=0))
    return escaped if min(depths) == depths[-1] == 0 else _also("()", escaped)


def item(expression: str) -> str:
    """Code in a list."""
    return _also(",", code(expression)) or "<U+0020>"


def phrase(*parts: str) -> str:
    return " ".join(filter(None, parts))


def arrow_line(source: str, target: str, label: str, sign: str = "-->") -> str:
    return phrase(source, sign, target, label and f": {label}")


def first_fault(elements: Iterable[uml.Element]) -> str:
    """For elements that cannot carry marks of their own."""
    return next((element.unsupported for element in elements if element.unsupported), "")
