"""Which continuations may follow which step, as far as the values given to the control variables tell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from hanrei.steps import expressions as e
from hanrei.steps.reductions.flows import pinned
from hanrei.steps.statements import Assign, walk
from hanrei.steps.system import Step, System


class ControlFlow:
    def __init__(self, system: System, scratch: Collection[str]) -> None:
        self.system = system
        self.place_of: dict[int, tuple[str, int]] = {}  # the variable and value that a continuation waits for
        self.at: dict[tuple[str, int], list[Step]] = defaultdict(list)
        for step in (step for step in system.steps if step.kind == "continuation"):
            for subject, value in pinned(step.guard).items():
                if isinstance(subject, e.Var) and subject.name in scratch and value:
                    self.place_of[step.id] = subject.name, value
                    self.at[subject.name, value].append(step)
        assigned = {step.id: [s for s in walk(step.effect) if isinstance(s, Assign)] for step in system.steps}
        self._given: dict[str, set[e.Expr]] = defaultdict(set)
        for assignment in (each for group in assigned.values() for each in group):
            self._given[assignment.variable].add(assignment.value)
        self.following = {
            step: [
                later
                for each in assignments
                if each.variable in scratch
                for source in self.sources(each.value)
                if isinstance(source, e.Const)
                for later in self.at.get((each.variable, source.value), ())
            ]
            for step, assignments in assigned.items()
        }

    def sources(self, value: e.Expr) -> list[e.Expr]:
        """The value, and all that may be copied into it."""
        found = [value]
        for source in found:
            if isinstance(source, e.Var):
                found += self._given[source.name].difference(found)
        return found

    def reached_from(self, first: Iterable[Step]) -> list[Step]:
        steps = list(first)
        known = {step.id for step in steps}
        for step in steps:
            new = {later.id: later for later in self.following[step.id] if later.id not in known}
            steps += new.values()
            known.update(new)
        return steps

    def running(self) -> list[Step]:
        """The steps that can come after the first stable state."""
        return self.reached_from(step for step in self.system.steps if step.kind != "continuation")
