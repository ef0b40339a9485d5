"""The control-flow graph of a step system: which continuations may follow which step."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hanrei.reductions.hints import Hints
from hanrei.steps import expressions as e
from hanrei.steps.graphs import reachable
from hanrei.steps.statements import Assign, walk
from hanrei.steps.system import Step, System


def pinned(guard: e.Expr, system_bits: frozenset[str] = frozenset()) -> dict[e.Expr, int]:
    """The variables and heads whose value a guard fixes."""
    found: dict[e.Expr, int] = {}
    for test in e.conjuncts(guard):
        match test:
            case e.Op("==", (e.Var() | e.Head() as subject, e.Const(value))):
                found[subject] = value
            case e.Op("!", (e.Var() as subject,)):
                found[subject] = 0
            case e.Var(name) | e.Op(">" | "!=", (e.Var(name), e.Const(0))) if name in system_bits:
                found[e.Var(name)] = 1
    return found


class ControlFlow:
    """An over-approximation, read from the values that steps give to the control variables.

    A continuation's location is the control variable and value that its guard waits for. One that has no
    location may follow any step, and a computed value may lead to any location of its variable.
    """

    def __init__(self, system: System, hints: Hints) -> None:
        self.system = system
        self.place_of: dict[int, tuple[str, int]] = {}  # each continuation's location
        self.at: dict[tuple[str, int], list[Step]] = defaultdict(list)
        later = [s for s in system.steps if s.kind == "continuation" and s.id not in hints.opening]
        for step in later:
            for subject, value in pinned(step.guard).items():
                if isinstance(subject, e.Var) and subject.name in hints.scratch and value:
                    self.place_of[step.id] = subject.name, value
                    self.at[subject.name, value].append(step)
        assigned = {step.id: [s for s in walk(step.effect) if isinstance(s, Assign)] for step in system.steps}
        self._given: dict[str, set[e.Expr]] = defaultdict(set)
        for assignment in (assignment for group in assigned.values() for assignment in group):
            self._given[assignment.variable].add(assignment.value)
        self._initial = {variable.name: e.Const(variable.initial) for variable in system.variables}
        anywhere = [step.id for step in later if step.id not in self.place_of]
        self.following = {
            step: [*anywhere, *(t.id for a in group if a.variable in hints.scratch for t in self._targets(a))]
            for step, group in assigned.items()
        }

    def _targets(self, assignment: Assign) -> Iterator[Step]:
        for source in self.sources(assignment.value):
            value = self._initial[source.name] if isinstance(source, e.Var) else source
            if isinstance(value, e.Const):
                yield from self.at.get((assignment.variable, value.value), ())
            else:
                yield from (s for (name, _), at in self.at.items() if name == assignment.variable for s in at)

    def at_first(self) -> list[Step]:
        """The continuations whose location is that of the first state."""
        return [s for (name, value), at in self.at.items() if self._initial[name].value == value for s in at]

    def sources(self, value: e.Expr) -> list[e.Expr]:
        """The expression and, if it is a variable, all that may be copied into it, transitively."""
        return reachable([value], lambda copy: self._given[copy.name] if isinstance(copy, e.Var) else ())

    def reached_from(self, first: Iterable[Step]) -> list[Step]:
        steps = {step.id: step for step in self.system.steps}
        return [steps[each] for each in reachable((step.id for step in first), self.following.__getitem__)]

    def running(self) -> list[Step]:
        """The steps that can come after the first stable state."""
        return self.reached_from(step for step in self.system.steps if step.kind != "continuation")
