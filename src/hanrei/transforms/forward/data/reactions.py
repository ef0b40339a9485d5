"""What state machines and activities have in common, as the behaviour of an object."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import Generic, Literal, TypeVar

from hanrei.metamodels import uml
from hanrei.steps.expressions import Expr, Var
from hanrei.transforms.forward.control.program import Entry, Program, Thread
from hanrei.transforms.forward.data.events import EventType, canonical, key_of
from hanrei.transforms.forward.values import Truth

Reader = Literal["itself", "another object", "observer"]
T = TypeVar("T")


@dataclass(frozen=True)
class Reaction:
    """A way to take an event. Its truth reads the event's arguments from the mailbox's slots."""

    truth: Truth
    ready: Expr  # the object is in a position to take an event
    body: Program
    description: str
    element: uml.Element | None = None


@dataclass(frozen=True, eq=False)
class ControlLocation:
    """A state, or a node of an activity, at which an object can be."""

    name: str
    element: uml.Element
    triggers: tuple[uml.Trigger, ...]  # the events that it waits for
    has_way_on: bool = True
    parent: "ControlLocation | None" = None


class TriggerIndex(Generic[T]):
    """Finds what waits for an event: a transition, a deferring state, or a firing of an activity."""

    def __init__(self, waiting: Iterable[tuple[T, uml.Trigger]]) -> None:
        self._by_key: dict[tuple[str, str], list[tuple[T, uml.Trigger]]] = {}
        for waiter, trigger in waiting:
            self._by_key.setdefault(key_of(trigger), []).append((waiter, trigger))

    def matching(self, event: EventType) -> list[tuple[T, uml.Trigger]]:
        """The triggers that name the event come before those for any message."""
        messages = [*(("message", name) for name in event.names), ("any", "")]
        keys = [("change", canonical(event.name))] if event.kind == "change" else messages
        found = (pair for key in keys for pair in self._by_key.get(key, ()))
        return [(waiter, each) for waiter, each in found if not each.ports or event.port in each.ports]


class LoweredBehavior(ABC):
    """Making one declares its variables; `lower` then lowers its guards and effects, and the rest may be
    asked for once that is done for every object."""

    finished: Expr
    position: Expr  # an index into `position_names`
    position_names: list[str]
    locations: dict[Var, Mapping[int, ControlLocation]]  # by value; an activity's are under 1, for any tokens
    threads: list[Thread]

    def variables_behind(self, shown: Var) -> list[Var]:
        """A key of `locations`, and any variable that holds the same locations in the course of a step."""
        return [shown]

    @abstractmethod
    def in_state(self, name: str) -> Expr | None: ...

    def in_state_within_step(self, name: str, reader: Reader) -> Expr | None:
        """`in_state` holds between steps. This is for a guard or effect, which may run within one."""
        return self.in_state(name)

    @abstractmethod
    def state_names(self) -> Iterable[str]: ...

    @abstractmethod
    def lower(self) -> None: ...

    @abstractmethod
    def start(self) -> Program: ...

    @abstractmethod
    def entries(self) -> Iterator[Entry]:
        """The steps that need no event from a queue or from the environment."""

    @abstractmethod
    def reactions(self, event: EventType) -> list[Reaction]: ...

    def acceptance(self, event: EventType) -> Truth:
        """One of the reactions is enabled."""
        return Truth.any([reaction.truth for reaction in self.reactions(event)])

    def most_uses(self, event: EventType) -> float:
        """A bound on how often, in one run, taking the event changes anything that a check can see."""
        return inf

    @abstractmethod
    def deferral(self, event: EventType) -> Truth: ...

    @abstractmethod
    def is_free(self) -> Expr:
        """It is in a position to discard an event."""

    @abstractmethod
    def is_as_started(self) -> Expr:
        """It waits where it began, and is not meant to end."""

    @abstractmethod
    def in_rest_state(self) -> Expr: ...

    @abstractmethod
    def is_crowded(self) -> Expr:
        """It holds a backlog of work other than queued events."""

    def invariants(self) -> Iterator[tuple[Expr, uml.Constraint]]:
        """When each state invariant is broken."""
        yield from ()
