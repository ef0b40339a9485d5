"""What all parts of one lowering share."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.readers.project import Project
from hanrei.results import Assumption
from hanrei.steps.expressions import INT_MAX, Named, Var
from hanrei.steps.system import Variable
from hanrei.transforms.forward.control.program import Thread
from hanrei.transforms.forward.mentions import Mentions

if TYPE_CHECKING:
    from hanrei.transforms.forward.data.attributes import Attributes
    from hanrei.transforms.forward.data.changes import Watch
    from hanrei.transforms.forward.data.mailboxes import Mailbox
    from hanrei.transforms.forward.data.texts import Texts
    from hanrei.transforms.forward.data.types import Types
    from hanrei.transforms.forward.reactions import LoweredBehavior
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
        # All that is ever stored in each slot; None stands for what is not a constant.
        self.constants_stored: dict[str, set[int | None]] = defaultdict(set)
        self.incidental: set[Named] = set()  # tests whose outcome changes only how a run is told
        self.behaviors: dict[Object, LoweredBehavior] = {}
        self.mailboxes: dict[Object, Mailbox] = {}
        self.watches: list[Watch] = []
        self.contacts: set[tuple[str, str]] = set()  # objects of which one touches the other
        self.unaccepted: list[tuple[Object, str, uml.Element]] = []  # sends that no trigger names
        self.step_ids, self.places = count(1), count(1)
        self._uses: Counter[str] = Counter()
        self.control = self.temporary("control", "", INT_MAX)
        self.turns = self.temporary("turns", "", INT_MAX)  # of loops, in the current step
        self.starting = self.temporary("starting", "", 1)  # an initial transition is being taken

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self.project, self.population.behaviors, self.texts)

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
