"""The step system: a transition system given by variables, FIFO queues and guarded commands."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from hanrei.steps.expressions import FALSE, TRUE, Expr
from hanrei.steps.statements import Effect, Fail, Label, Statement, operands, walk

# A continuation carries on where a step kept control; every other step starts in a stable state.
StepKind = Literal["own", "discard", "environment", "time", "continuation"]
OWN_KINDS, STIMULI = ("own", "discard"), ("environment", "time")


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    owner: str
    low: int
    high: int
    initial: int = 0
    value_names: Mapping[int, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Queue:
    """A first-in, first-out queue of events, empty at the start.

    An event is a tuple of integers within `fields`. The first, its kind, is never 0.
    """

    name: str
    owner: str
    capacity: int
    fields: tuple[tuple[int, int], ...]  # each one's lowest and highest value; all include 0
    deferred: Expr = FALSE  # over variables and Field: the event is passed over, and keeps its place
    kind_names: Mapping[int, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Step:
    """A guarded, deterministic effect. Every open choice is a step of its own."""

    id: int  # reductions keep it, so a trace is a list of ids
    owner: str
    kind: StepKind
    guard: Expr
    effect: Effect
    description: str = ""  # the user's text: printers must escape it
    element: Any = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Fairness:
    """A fair run takes a step of the group again and again, if in its stable states one is enabled
    without a break from some point on (weak), or again and again (strong)."""

    name: str
    steps: frozenset[int]
    strong: bool = False


@dataclass(frozen=True, slots=True)
class AmpleSet:
    """An ample set of partial-order reduction, chosen statically.

    In a stable state where the condition holds, one of these steps is enabled, and a search may take only
    these: that changes no answer to the queries that the system comes with. The first set whose condition
    holds applies. No cycle consists of such steps and their continuations alone. A checker may ignore the
    sets, but must then do so for all the queries.
    """

    condition: Expr
    steps: frozenset[int]


@dataclass(frozen=True, eq=False)
class System:
    """One run-to-completion step of a design may take several steps here. The states between such chains are
    `stable`, and only those are seen by properties.

    The first state need not be stable. From an unstable state, a stable one or a Fail can always be reached.
    All names are the user's text.
    """

    name: str
    variables: tuple[Variable, ...]
    queues: tuple[Queue, ...]
    steps: tuple[Step, ...]
    stable: Expr = TRUE
    fairness: tuple[Fairness, ...] = ()
    priorities: tuple[AmpleSet, ...] = ()  # no step is in two of them

    @cached_property
    def faults(self) -> tuple[Label, ...]:
        """The labels of every Fail."""
        return tuple(dict.fromkeys(fail.label for fail in self.statements() if isinstance(fail, Fail)))

    def statements(self) -> Iterator[Statement]:
        """Those of every step, at any depth."""
        return (statement for step in self.steps for statement in walk(step.effect))

    def with_effects(self, rewrite: Callable[[Effect], Effect]) -> "System":
        return replace(self, steps=tuple(replace(step, effect=rewrite(step.effect)) for step in self.steps))

    def expressions(self) -> Iterator[Expr]:
        yield self.stable
        for priority in self.priorities:
            yield priority.condition
        for queue in self.queues:
            yield queue.deferred
        for step in self.steps:
            yield step.guard
            for statement in walk(step.effect):
                yield from operands(statement)


@dataclass(frozen=True, slots=True)
class Trace:
    """Step ids from the first state. Those from `loop_start` on repeat for ever.

    A `loop_start` of len(steps) stands for a run that has ended and repeats its last state.
    """

    steps: tuple[int, ...]
    loop_start: int | None = None
