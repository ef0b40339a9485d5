"""A run that a checker has found: confirmed, shortened and replayed on the whole system."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hanrei.steps.queries import Occurs, Query, is_finite
from hanrei.steps.statements import Label
from hanrei.steps.system import Trace
from hanrei.verification.reduced import Reduced

if TYPE_CHECKING:
    from hanrei.steps.interpreter import Move, State


@dataclass
class Run:
    reduced: Reduced
    query: Query
    found: Trace | None  # as the checker gave it
    variant: int = 0

    @cached_property
    def trace(self) -> Trace:
        """Confirmed, and without the steps that it does not need."""
        from hanrei.shortening import shorten, tidy
        from hanrei.steps.confirmation import confirm

        assert self.found
        reduced, full = self.reduced.interpreter, self.reduced.full_interpreter
        confirm(reduced, self.query, self.found, self.variant)
        trace = shorten(reduced, self.query, self.found, self.variant)
        if is_finite(self.query):
            trace = tidy(full, trace, keep_last=isinstance(self.query, Occurs))
        # A loop need not close on the attributes that were not searched.
        confirm(full if is_finite(self.query) else reduced, self.query, trace, self.variant)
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

    @property
    def found_label(self) -> Label:
        """The fault at which the checker's own trace ends."""
        assert self.found
        *_, last = self.reduced.interpreter.replay(self.found.steps)
        return last.events[-1].label

    def cut_to_pump(self, is_hasty: bool) -> bool:
        """Makes this a run that ends in a cycle which lengthens a queue for ever, if it holds one."""
        from hanrei.steps.pumping import find_pump

        assert self.found
        as_found = find_pump(self.reduced.interpreter, self.found)
        if is_hasty and not as_found:
            return False
        if pump := find_pump(self.reduced.interpreter, self.trace) or as_found:
            self.trace = pump
        return pump is not None
