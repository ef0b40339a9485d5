"""A system reduced for some queries, and the runs that a checker finds in it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING

from hanrei.checkers.interface import Found
from hanrei.steps.expressions import Op, Var
from hanrei.steps.queries import Ctl, End, Ltl, Occurs, Query, Reach, labels
from hanrei.steps.ranges import narrow
from hanrei.steps.reductions import PARTIAL_ORDER, Reduction, reduce
from hanrei.steps.saturation import saturate
from hanrei.steps.slicing import Slice
from hanrei.steps.statements import Fail, Label, walk
from hanrei.steps.system import System, Trace
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.insight import futile_sends, insight_into
from hanrei.transforms.forward.labels import Kind

if TYPE_CHECKING:
    from hanrei.steps.interpreter import Interpreter, Move, State

# With fewer combinations of its objects' steps, a system is mostly searched sooner than it is reduced.
FEW_COMBINATIONS = 5e6


def is_optional(fault: Label) -> bool:
    """An attribute that influences no check is not searched merely to see it pass 32 bits."""
    return fault.kind == Kind.WIDTH


def is_bound(query: Query) -> bool:
    """Whether it asks for a run that reaches a guessed bound."""
    return any(each.kind == Kind.LIMIT for each in labels(query))


def _faults(system: System) -> Iterator[Label]:
    return (each.label for step in system.steps for each in walk(step.effect) if isinstance(each, Fail))


class Reduced:
    has_unmeasured_queues = False  # an abstraction has left events out of them
    is_reordered = False  # a search has left out some orders of steps, in which queues may be longer

    def __init__(self, assembly: Assembly, queries: Sequence[Query]) -> None:
        self.assembly, self._without = assembly, [*assembly.world.project.without]
        if any(isinstance(query, Ltl | Ctl) for query in queries):
            self._without.append(PARTIAL_ORDER)  # they see every order, so the bounds must hold in all
        needs = [*queries, Occurs(futile_sends(assembly))]
        if "slicing" in self._without:
            needs.append(Reach(Op("&&", tuple(Var(variable.name) for variable in assembly.system.variables))))
        self._slice = Slice(assembly.system, needs, is_optional)
        self.system = self._slice.system()
        self.possible_faults = list(_faults(self.system))
        if "ranges" not in self._without:
            # Narrowing shows which tests are constant, and so which further variables are not needed.
            self.system = Slice(narrow(self.system), needs, lambda fault: False).system()
            self.system, caps = saturate(self.system, needs)
            for name, cap in caps.items():
                text = f"{name} is compared with nothing above {cap - 1}, and is taken never to pass 32 bits"
                assembly.world.assume("counter", None, text)
        self.faults: dict[str, set[Label]] = defaultdict(set)  # by kind; each guessed bound by its name
        for fault in _faults(self.system):
            key = {Kind.LIMIT: fault.text, Kind.WIDTH: Kind.RANGE}.get(Kind(fault.kind), fault.kind)
            self.faults[key].add(fault)
        self.bounds = {fault.text for fault in _faults(self.system) if fault.kind == Kind.LIMIT}

    @property
    def is_large(self) -> bool:
        entries = Counter(step.owner for step in self.system.steps if step.kind != "continuation")
        return prod(number + 1.0 for number in entries.values()) > FEW_COMBINATIONS

    def reduction(self, queries: Sequence[Query], wanted: Sequence[str]) -> Reduction:
        allowed = [name for name in wanted if name not in self._without]
        reduction = reduce(self.system, queries, insight_into(self.assembly), allowed)
        self.is_reordered |= PARTIAL_ORDER in reduction.applied
        return reduction

    def lift(self, reduction: Reduction, found: Found) -> Trace:
        """The trace in this system, of what was found in a reduction of it."""
        assert found.trace
        trace = reduction.lift(found.trace)
        if not isinstance(found.query, Occurs) or trace is found.trace:
            return trace
        from hanrei.steps.confirmation import shows_label
        from hanrei.steps.interpreter import Interpreter

        moves = enumerate(Interpreter(self.system).replay(trace.steps), 1)
        ends = (end for end, move in moves if shows_label(found.query, move.events, found.variant))
        return Trace(trace.steps[: next(ends, None)])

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
        from hanrei.shortening import shorten, tidy
        from hanrei.steps.confirmation import confirm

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
