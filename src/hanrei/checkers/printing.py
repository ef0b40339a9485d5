"""What the printers share: identifiers and comments made from users' text, and the templates."""

import re
import sys
import unicodedata
from collections.abc import Container, Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import BytecodeCache, Environment

LONGEST_IDENTIFIER = 60
LONGEST_COMMENT = 300
# How tightly an expression binds, alike in each language that is printed.
OR, AND, COMPARISON, SUM, PRODUCT, ATOM = range(6)
PRECEDENCE = {"||": OR, "&&": AND, "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "%": PRODUCT}

# The last word of a Unicode name such as "KATAKANA LETTER KA" or "GREEK SMALL LETTER PI" spells its sound.
_SOUND = re.compile(r"(?:LETTER|SYLLABLE|LIGATURE) (?:[A-Z]+ )*([A-Z]+)$")
# The marks that open or close a comment, C's trigraphs, and the backslash that would join two lines.
_MARKS = re.compile(r"(?<=\*)(?=/)|(?<=/)(?=[*/-])|(?<=-)(?=[-/])|(?<=\?)(?=\?)")


class Identifiers:
    """Gives each thing its own ASCII identifier, as near to the user's name as the language allows."""

    def __init__(self, reserved: Container[str] = ()) -> None:
        self._reserved = reserved
        self._given: dict[Hashable, str] = {}
        self._counts: dict[str, int] = {}

    def of(self, key: Hashable, name: str) -> str:
        """The identifier of the thing that `key` stands for; the same each time."""
        if key not in self._given:
            self._given[key] = self.fresh(name)
        return self._given[key]

    def fresh(self, name: str) -> str:
        """An identifier that nothing else has. It starts with a letter, and may end in `_2`, `_3`, ..."""
        stem = identifier = ascii_name(name)
        while identifier in self._counts or identifier in self._reserved:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            identifier = f"{stem}_{self._counts[stem]}"
        self._counts[identifier] = 1
        return identifier


def ascii_name(name: str) -> str:
    """Letters, digits and single underscores. Alphabets and kana are spelt out, other scripts numbered."""
    if not name.isascii():
        name = "".join(map(_spelling, unicodedata.normalize("NFKC", name)))
    name = re.sub("[^A-Za-z0-9]+", "_", name)[:LONGEST_IDENTIFIER].strip("_")
    return name if name[:1].isalpha() else f"x{name}"


@cache
def _spelling(character: str) -> str:
    if character.isascii():
        return character
    if not character.isalnum() or unicodedata.category(character) == "Lm":
        return "" if unicodedata.category(character)[0] in "LM" else "_"
    base = unicodedata.normalize("NFKD", character)[0]
    if base.isascii():
        return base
    if sound := _SOUND.search(unicodedata.name(character, "").partition(" WITH ")[0]):
        return sound[1].capitalize() if character.isupper() else sound[1].lower()
    return f"u{ord(character):X}"


def comment(text: str) -> str:
    """One line that can stand in a `/* */`, `//` or `--` comment, set off from its marks by a space."""
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    text = " ".join(text.replace("\\", "\N{SET MINUS}").split())
    if len(text) > LONGEST_COMMENT:
        text = text[:LONGEST_COMMENT] + "..."
    return _MARKS.sub(" ", text)


@cache
def templates(folder: Path) -> "Environment":
    """The Jinja templates in a folder. They have the filter `comment`."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=_bytecode_cache(folder / "__pycache__"),
    )
    environment.filters["comment"] = comment
    return environment


def _bytecode_cache(folder: Path) -> "BytecodeCache":
    """Kept as Python keeps its own: beside the source, where allowed. It saves about 15 ms a run."""
    from jinja2.bccache import Bucket, FileSystemBytecodeCache

    class Cache(FileSystemBytecodeCache):
        def dump_bytecode(self, bucket: Bucket) -> None:
            if not sys.dont_write_bytecode:
                with suppress(OSError):
                    folder.mkdir(exist_ok=True)
                    super().dump_bytecode(bucket)

    return Cache(str(folder))
