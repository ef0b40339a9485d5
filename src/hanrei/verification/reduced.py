"""A system cut down to what some queries need, and the faults that can end its runs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING

from hanrei.checkers.interface import Found
from hanrei.steps.expressions import Op, Var
from hanrei.steps.queries import Ctl, Ltl, Occurs, Query, Reach, labels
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
    from hanrei.steps.interpreter import Interpreter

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
