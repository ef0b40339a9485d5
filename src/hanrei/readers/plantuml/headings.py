"""Ties each state or activity diagram to its class, by the name after @startuml or by its title."""

import re
from collections import defaultdict
from dataclasses import dataclass

from hanrei.metamodels import uml
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.catalog import Catalog
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import Mark
from hanrei.readers.plantuml.source import Diagram
from hanrei.readers.plantuml.spellings import Spellings


@dataclass(eq=False)
class TitledDiagram:
    diagram: Diagram
    names: list[str]  # raw; the first is the behaviour's own
    marks: list[Mark]
    is_activity: bool
    is_closed: bool
    is_standalone: bool
    is_main: bool
    owner: uml.Class | None = None
    behavior: uml.Behavior | None = None  # the one that its owner or the model holds
    is_copied: bool = False


LinesByWord = dict[str, list[tuple[TitledDiagram, TextLine]]]


def read_headings(diagrams: list[Diagram], catalog: Catalog) -> list[TitledDiagram]:
    entries = [_entry(diagram, catalog) for diagram in diagrams]
    _name_helpers(entries)
    _guess_owners(entries, catalog)
    return entries


def _entry(diagram: Diagram, catalog: Catalog) -> TitledDiagram:
    headings = [marks.around(heading, diagram.start) for heading in (diagram.title, diagram.start.text)]
    applied = [mark for found, _ in headings for mark in found]
    entry = TitledDiagram(
        diagram,
        [name for _, name in headings if name],
        applied,
        is_activity=bool(marks.take(applied, "activity")) or diagram.kind == "activity",
        is_closed=bool(marks.take(applied, "closed")),
        is_standalone=bool(marks.take(applied, "standalone")),
        is_main=bool(marks.take(applied, "main")),
    )
    for name in () if entry.is_standalone else reversed(entry.names):
        if owner := catalog.class_named(name):
            entry.owner, entry.names, entry.is_main = owner, [name], True
            break
        class_name, own_name = qualified(name)
        if owner := catalog.class_named(class_name):
            entry.owner = owner
            entry.names = [own_name.partition("(")[0] if own_name.endswith(")") else own_name]
            break
    return entry


def qualified(raw: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+?)(?:\.|::)(.+)", raw, re.DOTALL)
    return (found[1], found[2]) if found else ("", raw)


def _name_helpers(entries: list[TitledDiagram]) -> None:
    """Beside a diagram `M`, `M.Help` answers to `Help` even if no class M is declared."""
    loose = [entry for entry in entries if entry.names and not entry.owner]
    wholes = {text.key(name) for entry in loose for name in entry.names}
    for entry in loose:
        split_names = map(qualified, entry.names)
        entry.names += [own for whole, own in split_names if whole and text.key(whole) in wholes]


def _guess_owners(entries: list[TitledDiagram], catalog: Catalog) -> None:
    """For a title such as 'States of the Door', and for the only diagram beside the only class."""
    taken = {entry.owner for entry in entries if entry.is_main}
    free = {key: each for key, each in catalog.classes().items() if each not in taken}
    loose = [entry for entry in entries if not (entry.owner or entry.is_standalone)] if free else []
    lines_with = _lines_by_word(entries) if loose else {}
    loose = [entry for entry in loose if not any(_is_used(name, entry, lines_with) for name in entry.names)]
    loose = [entry for entry in loose if all(mark.name.lower() != "observer" for mark in entry.marks)]
    by_word = defaultdict(set)
    for key, each in free.items() if loose else ():
        by_word[key.lower()].add(each)
    spellings, left = Spellings(free if loose else ()), set(free.values())
    for entry in loose:
        line = entry.diagram.start
        words = {word for name in entry.names for word in re.findall(r"[^\W_]+", name.lower())}
        named = {each for word in words for each in by_word[word] if each in left}
        for name in () if named else entry.names:
            if (meant := spellings.meant_by(qualified(name)[0] or text.key(name))) and free[meant] in left:
                raise line.error(
                    f"'{name}' names no class; did you mean '{meant}'? If not, add <<standalone>>"
                )
        if not named and len(loose) == 1 and len(set(catalog.classes().values())) == 1:
            named = set(left)
        if len(named) == 1:
            entry.owner, entry.is_main = (owner := named.pop()), True
            entry.names = entry.names or [owner.name]
            left.remove(owner)
            sentence = (
                f"This diagram is taken as the behaviour of '{owner.name}'; `@startuml {owner.name}` says so."
            )
            catalog.guess(owner, "owner", sentence, line)
        elif left:
            sentence = "This diagram names no class, so it runs as an object of its own."
            catalog.guess(catalog.model, "owner", sentence, line)


def _lines_by_word(entries: list[TitledDiagram]) -> LinesByWord:
    found = defaultdict(list)
    for entry in entries:
        for line in entry.diagram.lines:
            for word in {"", *re.findall(r"\w+", line.text)}:
                found[word].append((entry, line))
    return found


def _is_used(name: str, entry: TitledDiagram, lines_with: LinesByWord) -> bool:
    use = re.compile(rf'(?:[:/]|>>)\s*{re.escape(name)}(?:\(\))?\s*(?:["|]|;\s*<<|$)')
    fewest = min((lines_with[word] for word in re.findall(r"\w+", name) or [""]), key=len)
    return any(use.search(line.text) for other, line in fewest if other is not entry)
