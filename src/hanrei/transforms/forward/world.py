"""What all parts of one lowering share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import TYPE_CHECKING

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.readers.project import Project
from hanrei.results import Assumption
from hanrei.steps.expressions import INT_MAX, Named, Var
from hanrei.steps.statements import Emit
from hanrei.steps.system import Variable
from hanrei.transforms.forward.control.program import Footprint, Program, Thread, instructions
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.structure.features import lineage

if TYPE_CHECKING:
    from hanrei.transforms.forward.data.attributes import Attributes
    from hanrei.transforms.forward.data.changes import Watch
    from hanrei.transforms.forward.data.mailboxes import Mailbox
    from hanrei.transforms.forward.data.texts import Texts
    from hanrei.transforms.forward.data.types import Types
    from hanrei.transforms.forward.reactions import Conduct
    from hanrei.transforms.forward.structure.objects import Object, Population


class Assumptions:
    """Each is kept once, however many objects it applies to."""

    def __init__(self) -> None:
        self.all: dict[Assumption, uml.Element | None] = {}

    def add(self, kind: str, element: uml.Element | None, text: str, remedy: str = "") -> None:
        name, file, line = (
            (describe(element), element.file, element.line) if element else ("the model", "", 0)
        )
        self.all[Assumption(kind, name, text, file, line, remedy)] = element


class World:
    types: Types
    attributes: Attributes

    def __init__(
        self,
        project: Project,
        population: Population,
        texts: Texts,
        growth: Mapping[str, int],
        unknown: set[str],
    ) -> None:
        self.project, self.population, self.texts = project, population, texts
        self.growth = growth  # by what factor each guessed bound has been raised
        self.unknown = unknown  # the slots that may hold an unknown value
        self.assumptions = Assumptions()
        self.assume = self.assumptions.add
        self.variables: dict[str, Variable] = {}
        self.temporaries: set[str] = set()
        self.results: set[str] = set()  # the temporaries that any region may return a value in
        self.references: set[str] = set()  # the variables that hold objects
        self.incidental: set[Named] = set()  # tests whose outcome changes only how a run is told
        self.conducts: dict[Object, Conduct] = {}
        self.mailboxes: dict[Object, Mailbox] = {}
        self.watches: list[Watch] = []
        self.contacts: set[tuple[str, str]] = set()  # objects of which one touches the other
        self.unaccepted: list[tuple[Object, str, uml.Element]] = []  # sends that no trigger names
        self.step_ids, self.places = count(1), count(1)
        self._uses: Counter[str] = Counter()
        self.control = self.temporary("control", "", INT_MAX)
        self.turns = self.temporary("turns", "", INT_MAX)  # of loops, in the current step
        self.starting = self.temporary("starting", "", 1)  # an initial transition is being taken

    def footprint(self, program: Program) -> Footprint:
        """The order of two messages also matters if a sequence diagram or an observer tells them apart."""
        footprint = Footprint.of(program, self._is_private, self.incidental)
        if self.population.behaviors.watched and any(map(self._is_watched, instructions(program))):
            footprint.writes.add("the order of watched messages")
        return footprint

    def _is_private(self, name: str) -> bool:
        return name in self.temporaries and name not in self.results

    def _is_watched(self, instruction: object) -> bool:
        if not isinstance(instruction, Emit) or instruction.label.kind not in (
            Kind.SEND,
            Kind.CALL,
            Kind.INVOKE,
        ):
            return False
        name = instruction.label.text
        ancestors = [each.name for each in lineage(self.types.signals.get(name))]
        return not self.population.behaviors.watched.isdisjoint(["*", name, *ancestors])

    def unique(self, name: str) -> str:
        self._uses[name] += 1
        return name if self._uses[name] == 1 else self.unique(f"{name}#{self._uses[name]}")

    def variable(
        self,
        name: str,
        owner: str,
        high: int,
        low: int = 0,
        initial: int = 0,
        names: Mapping[int, str] | None = None,
    ) -> Var:
        name = self.unique(name)
        self.variables[name] = Variable(name, owner, low, high, initial, names or {})
        return Var(name)

    def temporary(self, name: str, owner: str, high: int, low: int = 0) -> Var:
        """A variable that is 0 except in the course of a step or a call."""
        variable = self.variable(name, owner, max(high, 0), min(low, 0))
        self.temporaries.add(variable.name)
        return variable

    def thread(self, owner: str, name: str = "") -> Thread:
        name = f"{owner}.{name}" if name else owner
        paused_at, awaits = (
            self.temporary(f"{name}.{role}", owner, INT_MAX) for role in ("paused_at", "awaits")
        )
        return Thread(owner, name, paused_at, awaits)
