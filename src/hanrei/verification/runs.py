"""A system reduced for some queries, and the runs that a checker finds in it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hanrei.steps.queries import End, Occurs, Query, Reach
from hanrei.steps.ranges import narrow
from hanrei.steps.slicing import Slice
from hanrei.steps.statements import Fail, Label, walk
from hanrei.steps.system import System, Trace
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.labels import Kind

if TYPE_CHECKING:
    from hanrei.steps.interpreter import Interpreter, Move, State


def is_optional(fault: Label) -> bool:
    """An attribute that influences no check is not searched merely to see it pass 32 bits."""
    return fault.kind == Kind.WIDTH


def _faults(system: System) -> Iterator[Label]:
    return (each.label for step in system.steps for each in walk(step.effect) if isinstance(each, Fail))


class Reduced:
    def __init__(self, assembly: Assembly, queries: Sequence[Query]) -> None:
        self.assembly = assembly
        self._slice = Slice(assembly.system, queries, is_optional)
        sliced = self._slice.system()
        self.possible_faults = list(_faults(sliced))
        # Narrowing shows which tests are constant, and so which further variables are not needed.
        self.system = Slice(narrow(sliced), queries, lambda fault: False).system()
        self.faults: dict[str, set[Label]] = defaultdict(set)  # by kind; each guessed bound by its name
        for fault in _faults(self.system):
            key = {Kind.LIMIT: fault.text, Kind.WIDTH: Kind.RANGE}.get(Kind(fault.kind), fault.kind)
            self.faults[key].add(fault)

    @cached_property
    def interpreter(self) -> Interpreter:
        from hanrei.steps.interpreter import Interpreter

        return Interpreter(self.system)

    @cached_property
    def full_interpreter(self) -> Interpreter:
        from hanrei.steps.interpreter import Interpreter

        return Interpreter(self._slice.for_replay())


@dataclass
class Run:
    reduced: Reduced
    query: Query
    found: Trace | None  # as the checker gave it
    variant: int = 0

    @cached_property
    def trace(self) -> Trace:
        """Confirmed, and without the steps that it does not need."""
        from hanrei.steps.confirmation import confirm
        from hanrei.steps.shortening import shorten, tidy

        assert self.found
        reduced, full = self.reduced.interpreter, self.reduced.full_interpreter
        confirm(reduced, self.query, self.found, self.variant)
        trace = shorten(reduced, self.query, self.found, self.variant)
        is_finite = isinstance(self.query, Reach | End | Occurs)
        if is_finite:
            trace = tidy(full, trace, keep_last=isinstance(self.query, Occurs))
        # A loop need not close on the attributes that were not searched.
        confirm(full if is_finite else reduced, self.query, trace, self.variant)
        return trace

    @cached_property
    def moves(self) -> list[Move]:
        """The replay on the unreduced system."""
        return list(self.reduced.full_interpreter.replay(self.trace.steps))

    @property
    def last_state(self) -> State:
        """Of the unreduced system; before the last step, if that fails."""
        states = (move.state for move in reversed(self.moves) if move.state is not None)
        return next(states, self.reduced.full_interpreter.initial)

    @property
    def last_label(self) -> Label:
        """The one that an Occurs query asked for."""
        assert isinstance(self.query, Occurs)
        return next(event.label for event in self.moves[-1].events if event.label in self.query.labels)
