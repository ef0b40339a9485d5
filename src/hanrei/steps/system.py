"""The step system: what every checker is given."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from hanrei.steps.expressions import FALSE, TRUE, Expr
from hanrei.steps.statements import Effect, Fail, Label, operands, walk

# A continuation carries on where a step kept control; every other step starts in a stable state.
StepKind = Literal["own", "discard", "environment", "time", "continuation"]
OWN_KINDS = ("own", "discard")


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
    """In a stable state where the condition holds, one of these steps is enabled, and to take only these
    changes no answer to the queries that the system comes with. A checker may make use of that or not, but
    must do alike for all those queries.

    No run can go on for ever by such steps and their continuations alone.
    """

    condition: Expr
    steps: frozenset[int]


@dataclass(frozen=True, eq=False)
class System:
    """Properties are read in the `stable` states only; the first state need not be one.

    From any other state a stable one can be reached, or a Fail. Names are the user's text.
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
        statements = (statement for step in self.steps for statement in walk(step.effect))
        return tuple(dict.fromkeys(fail.label for fail in statements if isinstance(fail, Fail)))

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
