"""Copies a Promela file with what it includes, and finds each directive that could read any other file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hanrei.checkers.handwritten import read_text

COPY = "the=model.pml"  # no #include that is followed can name it

_SPLICE = re.compile(r"\\[ \t\f\v]*\n")
_GAP = r"(?:[ \t\f\v\0]|/\*(?:[^*]|\*(?!/))*\*/)*"
# Comments are searched too, so that nothing depends on where a preprocessor takes one to end.
_DIRECTIVE = re.compile(rf"(?:^|\*/)[ \t\f\v\0]*(?=(?:#|%:){_GAP}(\w+){_GAP}([^\n]*))", re.MULTILINE)
_READING = re.compile(r"include\w*|import|embed|pragma|line|\d+")
_OPERATORS = re.compile(r"\b(?:_Pragma|__has_include\w*|__has_embed)\b")
_PLAIN_PATH = re.compile(r'"(\w[\w./+ -]*|\./[\w./+ -]*)"')


class Risk(NamedTuple):
    """What only a trusted file may hold."""

    text: str
    file: str
    line: int


class Copies:
    """In a folder of their own, where no name can clash with a file that SPIN or hanrei writes."""

    def __init__(self, model: Path, folder: Path, is_trusted: bool) -> None:
        """A trusted file's includes are read where they are."""
        self.names: set[str] = set()
        self._folder, self._home = folder, model.absolute().parent.resolve()
        self._is_trusted = is_trusted
        self.risks = list(self._copy(model, COPY))

    def _copy(self, path: Path, name: str) -> Iterator[Risk]:
        self.names.add(name)
        text = read_text(path)
        if name == COPY or not self._is_trusted:
            self._write(name, text)
        text = _SPLICE.sub("", text)
        if found := _OPERATORS.search(text):
            yield Risk(f"{found[0]} can read other files", name, text.count("\n", 0, found.start()) + 1)
        line, counted = 1, 0
        for found in _DIRECTIVE.finditer(text):
            if not _READING.fullmatch(found[1]):
                continue
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            named = _PLAIN_PATH.match(found[2]) if found[1] == "include" else None
            inner = Path(name).parent / named[1] if named else None
            if not inner or ".." in inner.parts or not self._is_at_home(inner):
                yield Risk(f"this #{found[1]} may reach outside the model's folder", name, line)
            elif str(inner) not in self.names and (self._home / inner).is_file():
                yield from self._copy(self._home / inner, str(inner))
            elif str(inner) not in self.names and not self._is_trusted:
                # Else the preprocessor would look among the system's files.
                self._write(str(inner), f"#error there is no file {inner}")

    def _is_at_home(self, inner: Path) -> bool:
        return (self._home / inner).resolve().is_relative_to(self._home)

    def _write(self, name: str, text: str) -> None:
        (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_text(text + "\n", encoding="utf-8")
