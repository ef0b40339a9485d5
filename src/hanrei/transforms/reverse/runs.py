"""A run that a checker has found: confirmed, shortened and replayed on the whole system."""

from dataclasses import dataclass, replace
from functools import cached_property

from hanrei.reductions.reduction import Projection
from hanrei.steps.confirmation import confirm
from hanrei.steps.interpreter import Interpreter, Move, State
from hanrei.steps.queries import Occurs, Query, is_finite
from hanrei.steps.statements import Label
from hanrei.steps.system import Trace
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.reverse.shortening import shorten, tidy


@dataclass
class ReplayedRun:
    assembly: Assembly
    projection: Projection
    query: Query
    found: Trace | None  # as the engine gave it
    variant: int = 0

    @property
    def interpreter(self) -> Interpreter:
        """Of the variables that were searched."""
        return self.projection.interpreter

    @property
    def full_interpreter(self) -> Interpreter:
        return self.projection.full_interpreter

    @cached_property
    def trace(self) -> Trace:
        """Confirmed, and without the steps that it does not need."""
        assert self.found
        if isinstance(self.query, Occurs) and self.found.loop_start is not None:
            return self.found  # a pump, which was cut from a confirmed run
        searched, full = self.interpreter, self.full_interpreter
        confirm(searched, self.query, self.found, self.variant)
        trace = shorten(searched, self.query, self.found, self.variant)
        if is_finite(self.query):
            trace = tidy(full, trace, keep_last=isinstance(self.query, Occurs))
        # A loop need not close on the attributes that were not searched.
        confirm(full if is_finite(self.query) else searched, self.query, trace, self.variant)
        return trace

    @cached_property
    def moves(self) -> list[Move]:
        """The replay on the unreduced system."""
        return list(self.full_interpreter.replay(self.trace.steps))

    @cached_property
    def states(self) -> list[State]:
        """Of the unreduced system: the first, and that after each move. A move that fails changes nothing."""
        states = [self.full_interpreter.initial]
        for move in self.moves:
            states.append(move.state or states[-1])
        return states

    def along(self, trace: Trace) -> "ReplayedRun":
        """The run of the same query that takes exactly these steps."""
        run = replace(self)
        run.trace = trace
        return run

    @property
    def last_label(self) -> Label:
        """The one that an Occurs query asked for."""
        assert isinstance(self.query, Occurs)
        return next(event.label for event in self.moves[-1].events if event.label in self.query.labels)
