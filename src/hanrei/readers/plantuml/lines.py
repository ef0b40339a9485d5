"""The lines of a file, without comments and the markup of fonts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from hanrei.errors import InputError, Problem
from hanrei.runtime.text_files import look_alike

MAX_CHARACTERS = 500_000  # of a line, with those that continue it

# No looser than PlantUML's own tags, or the `<size && j>` of a guard would be one.
_MARKUP = re.compile(
    r"(?<!<)(?:</?[biusw]>|</(?:color|size|font|back)>|<size[ :]++\d++ *+>"
    r"|<(?:color|back)[ :]++#?[\w/|\\-]++ *+>"
    r"""|<font[ :]++["\w][\w #="'-]*+>)|<&[\w-]+>|<<#\w+>>"""
)
_BACKSLASH = re.compile(r"\\([nlrt\\])")
_CURLY_QUOTE = re.compile(r'("[^"]*")|[“”]')  # PlantUML takes them for straight ones


@dataclass(frozen=True)
class TextLine:
    file: str
    number: int
    text: str

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise self.error(f"this line is longer than {MAX_CHARACTERS:,} characters")

    @property
    def place(self) -> dict[str, Any]:
        return {"file": self.file, "line": self.number}

    def saying(self, text: str) -> "TextLine":
        return TextLine(self.file, self.number, text.strip())

    def error(self, cause: str) -> InputError:
        return InputError(Problem(cause, self.file, self.number))

    def not_understood(self, where: str) -> InputError:
        shown = self.text if len(self.text) <= 80 else self.text[:77] + "..."
        return self.error(f"cannot read {shown!r} {where}{look_alike(shown)}")


def read_lines(text: str, file: str) -> Iterator[TextLine]:
    held: list[str] = []
    for number, row in _uncommented(text, file):
        if row.endswith("\\") and not row.endswith("\\\\"):
            held.append(row[:-1])
            continue
        if row or held:
            line = TextLine(file, number - len(held), "".join([*held, row]))
            if plain := _plain(line.text):
                yield line.saying(plain)
        held = []


def _plain(row: str) -> str:
    if not row.isascii():
        row = _CURLY_QUOTE.sub(lambda found: found[1] or '"', row)
    row = _MARKUP.sub("", row)
    return _BACKSLASH.sub(lambda found: {"t": " ", "\\": "\\"}.get(found[1], "\n"), row).strip()


def _uncommented(text: str, file: str) -> Iterator[tuple[int, str]]:
    """As in PlantUML, a comment begins a line or ends it."""
    opened = 0  # the line on which a block comment began
    for number, row in enumerate(text.split("\n"), 1):
        if not opened and row.lstrip().startswith("/'"):
            opened, row = number, row.lstrip()[2:]
        if opened:
            _, end, row = row.partition("'/")
            opened = 0 if end else opened
        if row.lstrip().startswith(("'", "‘", "’")):
            row = ""
        elif "/'" in row and (trimmed := row.rstrip()).endswith("'/") and "/'" in trimmed[:-2]:
            row = trimmed[:-2].rpartition("/'")[0]
        yield number, row
    if opened:
        raise InputError(Problem("this comment has no closing '/", file, opened))
