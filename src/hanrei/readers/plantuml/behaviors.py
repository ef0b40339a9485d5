"""Ties each state or activity diagram to its class, by the name after @startuml or by its title."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass

from hanrei.metamodels import uml
from hanrei.readers.plantuml import marks, text
from hanrei.readers.plantuml.activity_graphs import ActivityGraphReader
from hanrei.readers.plantuml.catalog import Catalog, lineage, misspelling
from hanrei.readers.plantuml.flows import FlowReader
from hanrei.readers.plantuml.graph import Graph
from hanrei.readers.plantuml.labels import Context
from hanrei.readers.plantuml.lines import Line
from hanrei.readers.plantuml.machines import MachineReader
from hanrei.readers.plantuml.marks import Mark
from hanrei.readers.plantuml.source import Diagram

# Each use of a diagram as an effect is a copy, and copies within copies multiply.
MAX_COPY_DEPTH, MAX_COPIED_CHARACTERS = 20, 500_000


@dataclass(eq=False)
class Entry:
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


def read_behaviors(diagrams: list[Diagram], catalog: Catalog) -> None:
    entries = [_entry(diagram, catalog) for diagram in diagrams]
    _guess_owners(entries, catalog)
    library = Behaviors(entries, catalog)
    # An activity that only serves as an effect lives in its transition, so the users come first.
    for entry in sorted(entries, key=lambda entry: (not entry.is_main, entry.is_activity, not entry.owner)):
        operation = entry.owner and catalog.own_feature(entry.owner, text.key(entry.names[0]), uml.Operation)
        if entry.is_main or operation or not entry.is_copied:
            behavior = library.hold(entry, None)
            if entry.owner and entry.is_main:
                _set_main(entry.owner, behavior, entry.diagram.start)
            elif operation:
                if operation.method:
                    raise entry.diagram.start.error(f"'{operation.name}' already has a body")
                operation.method = behavior
        library.read_pending()


def _set_main(owner: uml.Class, behavior: uml.Behavior, line: Line) -> None:
    if owner.classifierBehavior:
        raise line.error(
            f"'{owner.name}' already has the diagram of line {owner.classifierBehavior.line}; "
            f"name a further one {owner.name}.Something"
        )
    owner.classifierBehavior, owner.isActive = behavior, True


def _entry(diagram: Diagram, catalog: Catalog) -> Entry:
    headings = [marks.around(heading, diagram.start) for heading in (diagram.title, diagram.start.text)]
    applied = [mark for found, _ in headings for mark in found]
    entry = Entry(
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
        class_name, own_name = _qualified(name)
        if owner := catalog.class_named(class_name):
            entry.owner, entry.names = (
                owner,
                [own_name.partition("(")[0] if own_name.endswith(")") else own_name],
            )
            break
    return entry


def _qualified(raw: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+?)(?:\.|::)(.+)", raw, re.DOTALL)
    return (found[1], found[2]) if found else ("", raw)


def _guess_owners(entries: list[Entry], catalog: Catalog) -> None:
    """For a title such as 'States of the Door', and for the only diagram beside the only class."""
    taken = {entry.owner for entry in entries if entry.is_main}
    free = {key: each for key, each in catalog.classes().items() if each not in taken}
    loose = [entry for entry in entries if not (entry.owner or entry.is_standalone)] if free else []
    lines_with = _lines_by_word(entries) if loose else {}
    loose = [entry for entry in loose if not any(_is_used(name, entry, lines_with) for name in entry.names)]
    loose = [entry for entry in loose if all(mark.name.lower() != "observer" for mark in entry.marks)]
    for entry in loose:
        line = entry.diagram.start
        words = {word for name in entry.names for word in re.findall(r"[^\W_]+", name.lower())}
        named = {each for key, each in free.items() if key.lower() in words}
        for name in () if named else entry.names:
            if meant := misspelling(_qualified(name)[0] or text.key(name), free):
                raise line.error(
                    f"'{name}' names no class; did you mean '{meant}'? If not, add <<standalone>>"
                )
        if not named and len(loose) == 1 and len(set(catalog.classes().values())) == 1:
            named = set(free.values())
        if len(named) == 1:
            entry.owner, entry.is_main = (owner := named.pop()), True
            entry.names = entry.names or [owner.name]
            free = {key: each for key, each in free.items() if each is not owner}
            sentence = (
                f"This diagram is taken as the behaviour of '{owner.name}'; `@startuml {owner.name}` says so."
            )
            catalog.guess(owner, "owner", sentence, line)
        elif free:
            sentence = "This diagram names no class, so it runs as an object of its own."
            catalog.guess(catalog.model, "owner", sentence, line)


def _lines_by_word(entries: list[Entry]) -> dict[str, list[tuple[Entry, Line]]]:
    found = defaultdict(list)
    for entry in entries:
        for line in entry.diagram.lines:
            for word in {"", *re.findall(r"\w+", line.text)}:
                found[word].append((entry, line))
    return found


def _is_used(name: str, entry: Entry, lines_with: dict[str, list[tuple[Entry, Line]]]) -> bool:
    use = re.compile(rf'(?:[:/]|>>)\s*{re.escape(name)}(?:\(\))?\s*(?:["|]|;\s*<<|$)')
    fewest = min((lines_with[word] for word in re.findall(r"\w+", name) or [""]), key=len)
    return any(use.search(line.text) for other, line in fewest if other is not entry)


class Behaviors:
    """Reads each diagram when it is first needed, so that one with no class sees the class that uses it."""

    def __init__(self, entries: list[Entry], catalog: Catalog) -> None:
        self.catalog = catalog
        self.pending: deque[tuple[Entry, uml.Behavior, uml.Class | None]] = deque()
        self.copying: set[Entry] = set()
        self.copied_characters = 0
        self.entries: dict[tuple[uml.Classifier | None, str], list[Entry]] = {}
        for entry in entries:
            for key in {text.key(name) for name in entry.names}:
                self.entries.setdefault((entry.owner, key), []).append(entry)

    def names(self) -> list[str]:
        return [key for _, key in self.entries]

    def shared(self, raw: str, user: uml.Class | None) -> uml.Behavior | None:
        entry = self._find(raw, user)
        if entry is None and (owner := self.catalog.class_named(raw)):
            entry = self._find(raw, owner)
        return self.hold(entry, user) if entry else None

    def copy(self, raw: str, user: uml.Class | None, line: Line) -> uml.Behavior | None:
        """A transition or state owns its behaviours, so each use gets one of its own."""
        entry = self._find(raw, user)
        if entry is None or entry.is_main:
            return None
        if entry.owner and self.catalog.own_feature(entry.owner, text.key(entry.names[0]), uml.Operation):
            return None
        if entry in self.copying:
            raise line.error(f"'{text.name(raw)}' would contain itself")
        if len(self.copying) >= MAX_COPY_DEPTH:
            raise line.error(f"diagrams are used as effects within effects more than {MAX_COPY_DEPTH} deep")
        if entry.is_copied:
            self.copied_characters += sum(len(each.text) for each in entry.diagram.lines)
            if self.copied_characters > MAX_COPIED_CHARACTERS:
                raise line.error(
                    f"each use of a diagram as an effect copies it, and the copies exceed "
                    f"{MAX_COPIED_CHARACTERS:,} characters; make '{text.name(raw)}' an operation"
                )
        entry.is_copied = True
        self.copying.add(entry)
        behavior = self._empty(entry)
        self._read(entry, behavior, entry.owner or user)
        self.copying.remove(entry)
        return behavior

    def hold(self, entry: Entry, user: uml.Class | None) -> uml.Behavior:
        if entry.behavior is None:
            entry.behavior = self._empty(entry)
            (entry.owner or self.catalog.model).behaviors.append(entry.behavior)
            self.pending.append((entry, entry.behavior, entry.owner or user))
        return entry.behavior

    def read_pending(self) -> None:
        while self.pending:
            self._read(*self.pending.popleft())

    def _find(self, raw: str, user: uml.Class | None) -> Entry | None:
        places = [(owner, text.key(raw)) for owner in (*lineage(user), None)]
        class_name, name = _qualified(raw)
        if owner := self.catalog.class_named(class_name):
            places.append((owner, text.key(name)))
        found = next((self.entries[place] for place in places if place in self.entries), [])
        if len(found) > 1:
            first, second = (entry.diagram.start for entry in found[:2])
            raise second.error(f"the diagram of line {first.number} is also named '{text.name(raw)}'")
        return found[0] if found else None

    def _empty(self, entry: Entry) -> uml.Behavior:
        kind = uml.Activity if entry.is_activity else uml.StateMachine
        name = text.name(entry.names[0]) if entry.names else self.catalog.model.name
        return self.catalog.decorate(
            kind(name=name, isClosed=entry.is_closed, **entry.diagram.start.place), entry.marks
        )

    def _read(self, entry: Entry, behavior: uml.Behavior, owner: uml.Class | None) -> None:
        context = Context(self.catalog, self, owner)
        if isinstance(behavior, uml.StateMachine):
            MachineReader(behavior, Graph(entry.diagram), context).read()
        elif isinstance(behavior, uml.Activity) and entry.diagram.kind == "state":
            ActivityGraphReader(behavior, Graph(entry.diagram), context).read()
        elif isinstance(behavior, uml.Activity):
            FlowReader(behavior, context).read(entry.diagram.lines)
