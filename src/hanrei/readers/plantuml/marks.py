"""Stereotypes as written. Some are keywords of the notation, and the rest are applied to their element."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from hanrei.readers import text
from hanrei.readers.plantuml.lines import TextLine

Meaning = TypeVar("Meaning")
_INSIDE = r'(?:"[^"]*"|<U\+\w+>|[^<>"«»])*'
STEREOTYPES = rf"(?:\s*(?:<<{_INSIDE}>>|«{_INSIDE}»)){{0,50}}"  # the bound keeps matching linear

_LEADING = re.compile(rf"\s*(?:<<({_INSIDE})>>|«({_INSIDE})»)(?:\s*\{{(\s*\w+\s*=[^=;{{}}][^;{{}}]*)\}})?")
_RUN = re.compile(rf"(?:<<\s*(?=[^\W\d]|::|<U\+){_INSIDE}>>|«{_INSIDE}»)(?:\s*\{{[^{{}}]*\}})?{STEREOTYPES}")
_SPOT = re.compile(r"\s*\(\s*\S\s*,[^)]*\)")
_WORD = rf"(?:{text.LETTER}|-)+"
_WORD_OR_TAG = re.compile(rf'({_WORD})(?:\s*=\s*("[^"]*"|\[(?:"[^"]*"|[^\[\]"])*\]|[^\s,;]+)[\s,;]*)?')


@dataclass
class Mark:
    name: str  # raw; empty for <<name="x">>, whose tags are features of the element itself
    line: TextLine
    tags: dict[str, list[str]] = field(default_factory=dict)

    def tag(self, name: str) -> str:
        return "".join(self.tags.get(name, ()))


def leading(raw: str, line: TextLine, of_trigger: bool = False) -> tuple[list[Mark], str]:
    """The stereotypes at the start of a text, and the rest of it. <<trigger>> starts a trigger's."""
    marks: list[Mark] = []
    at = 0
    while found := _LEADING.match(raw, at):
        if not of_trigger and re.match(r"trigger(?: kind=\w+)?$", found[1] or ""):
            break
        marks += _marks(found[1] or found[2] or "", line)
        if found[3] and marks:
            marks[-1].tags.update(read_tags(found[3], line))
        at = found.end()
    return marks, raw[at:].strip()


def around(raw: str, line: TextLine) -> tuple[list[Mark], str]:
    """The stereotypes at either end of a text, and the rest of it."""
    if "<<" not in raw and "«" not in raw:
        return [], raw.strip()
    marks, rest = leading(raw, line)
    for run in _RUN.finditer(rest):
        if run.end() == len(rest) and not rest[: run.start()].rstrip().endswith("/"):
            return marks + leading(run[0], line)[0], rest[: run.start()].strip()
    return marks, rest


def take(marks: list[Mark], *keywords: str) -> Mark | None:
    """Removes the marks with one of these names, given in lower case, and returns the last."""
    found = [mark for mark in marks if mark.name.lower() in keywords]
    marks[:] = [mark for mark in marks if mark.name.lower() not in keywords]
    return found[-1] if found else None


def choose(marks: list[Mark], meanings: Mapping[str, Meaning]) -> Meaning | None:
    """Removes the marks that have a meaning here, and returns that of the last."""
    mark = take(marks, *meanings) if marks else None
    return meanings[mark.name.lower()] if mark else None


def _marks(inside: str, line: TextLine) -> list[Mark]:
    if spot := _SPOT.match(inside):
        inside = inside[spot.end() :]
    first_tag = next((found for found in _WORD_OR_TAG.finditer(inside) if found[2]), None)
    if not first_tag:
        return [Mark(name, line) for name in text.split(inside)]
    names, tags = inside[: first_tag.start()].strip(), inside[first_tag.start() :].strip()
    if names.endswith(("(", "{")) and tags.endswith((")", "}")):
        names, tags = names[:-1], tags[:-1]
    marks = [Mark(name, line) for name in text.split(names)] or [Mark("", line)]
    marks[-1].tags = read_tags(tags, line)
    return marks


def read_tags(raw: str, line: TextLine) -> dict[str, list[str]]:
    if rest := _WORD_OR_TAG.sub(lambda found: "" if found[2] else found[0], raw).strip():
        raise line.error(f"cannot read {rest!r} as a tagged value; write tag=value, and quote any spaces")
    return {text.key(tag): text.items(value) for tag, value in _WORD_OR_TAG.findall(raw)}
