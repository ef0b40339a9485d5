"""Reads each state or activity diagram into its class, or into the diagram that uses it."""

from collections import deque

from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage
from hanrei.readers import text
from hanrei.readers.plantuml.activity_graphs import ActivityGraphReader
from hanrei.readers.plantuml.catalog import Catalog
from hanrei.readers.plantuml.flows import FlowReader
from hanrei.readers.plantuml.graph import BoxGraph
from hanrei.readers.plantuml.headings import TitledDiagram, qualified, read_headings
from hanrei.readers.plantuml.labels import LabelScope
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.machines import MachineReader
from hanrei.readers.plantuml.source import Diagram
from hanrei.readers.plantuml.spellings import Spellings

# Each use of a diagram as an effect is a copy, and copies within copies multiply.
MAX_COPY_DEPTH, MAX_COPIED_CHARACTERS = 20, 500_000


def read_behaviors(diagrams: list[Diagram], catalog: Catalog) -> None:
    entries = read_headings(diagrams, catalog)
    library = DiagramLibrary(entries, catalog)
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
        while library.pending:
            library.read(*library.pending.popleft())


def _set_main(owner: uml.Class, behavior: uml.Behavior, line: TextLine) -> None:
    if owner.classifierBehavior:
        raise line.error(
            f"'{owner.name}' already has the diagram of line {owner.classifierBehavior.line}; "
            f"name a further one {owner.name}.Something"
        )
    owner.classifierBehavior, owner.isActive = behavior, True


class DiagramLibrary:
    """Reads each diagram when it is first needed, so that one with no class sees the class that uses it."""

    def __init__(self, entries: list[TitledDiagram], catalog: Catalog) -> None:
        self.catalog = catalog
        self.pending: deque[tuple[TitledDiagram, uml.Behavior, uml.Class | None]] = deque()
        self.copying: set[TitledDiagram] = set()
        self.copied_characters = 0
        self.entries: dict[tuple[uml.Classifier | None, str], list[TitledDiagram]] = {}
        for entry in entries:
            for key in {text.key(name) for name in entry.names}:
                self.entries.setdefault((entry.owner, key), []).append(entry)
        self.spellings = Spellings(self.names())

    def names(self) -> list[str]:
        return [key for _, key in self.entries]

    def shared(self, raw: str, user: uml.Class | None) -> uml.Behavior | None:
        entry = self._find(raw, user)
        if entry is None and (owner := self.catalog.class_named(raw)):
            entry = self._find(raw, owner)
        return self.hold(entry, user) if entry else None

    def copy(self, raw: str, user: uml.Class | None, line: TextLine) -> uml.Behavior | None:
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
        self.read(entry, behavior, entry.owner or user)
        self.copying.remove(entry)
        return behavior

    def hold(self, entry: TitledDiagram, user: uml.Class | None) -> uml.Behavior:
        if entry.behavior is None:
            entry.behavior = self._empty(entry)
            (entry.owner or self.catalog.model).behaviors.append(entry.behavior)
            self.pending.append((entry, entry.behavior, entry.owner or user))
        return entry.behavior

    def _find(self, raw: str, user: uml.Class | None) -> TitledDiagram | None:
        places = [(owner, text.key(raw)) for owner in (*lineage(user), None)]
        class_name, name = qualified(raw)
        if owner := self.catalog.class_named(class_name):
            places.append((owner, text.key(name)))
        found = next((self.entries[place] for place in places if place in self.entries), [])
        if len(found) > 1:
            first, second = (entry.diagram.start for entry in found[:2])
            raise second.error(f"the diagram of line {first.number} is also named '{text.name(raw)}'")
        return found[0] if found else None

    def _empty(self, entry: TitledDiagram) -> uml.Behavior:
        kind = uml.Activity if entry.is_activity else uml.StateMachine
        name = text.name(entry.names[0]) if entry.names else self.catalog.model.name
        behavior = kind(name=name, isClosed=entry.is_closed, **entry.diagram.start.place)
        return self.catalog.decorate(behavior, entry.marks)

    def read(self, entry: TitledDiagram, behavior: uml.Behavior, owner: uml.Class | None) -> None:
        context = LabelScope(self.catalog, self, owner)
        if isinstance(behavior, uml.StateMachine):
            MachineReader(behavior, BoxGraph(entry.diagram), context).read()
        elif isinstance(behavior, uml.Activity) and entry.diagram.kind == "state":
            ActivityGraphReader(behavior, BoxGraph(entry.diagram), context).read()
        elif isinstance(behavior, uml.Activity):
            FlowReader(behavior, context).read(entry.diagram.lines)
