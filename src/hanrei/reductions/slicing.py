"""Cone-of-influence reduction: drops the variables, queue fields and labels that no query depends on.

Whatever a guard or a fault reads is kept, as is every step with its id. So the slice is bisimilar to the
system: it preserves every kind of query, and its traces need no lifting.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from hanrei.steps import expressions as e
from hanrei.steps.graphs import reachable
from hanrei.steps.queries import Occurs, Query, conditions, labels
from hanrei.steps.statements import (
    WIDTH,
    Append,
    Assign,
    Effect,
    Emit,
    Fail,
    If,
    Label,
    Statement,
    map_effect,
)
from hanrei.steps.system import System

NEEDED = object()
T = TypeVar("T")


def _multiplies(expression: e.Expr) -> bool:
    return any(isinstance(part, e.Op) and part.operator == "*" for part in e.parts([expression]))


class Slice:
    """The cone of influence of the queries, the guards and the faults.

    With `drops_width`, a test for passing 32 bits that no query asks for brings no variable into the cone: it
    is `dropped` unless all that it reads is there anyway. So a mere counter costs nothing.
    """

    def __init__(self, system: System, queries: Sequence[Query], drops_width: bool = False) -> None:
        self.full, self._drops_width = system, drops_width
        self._wanted = {label for query in queries for label in labels(query)}
        varying = (query for query in queries if isinstance(query, Occurs) and query.variants)
        self._with_variants = {label for query in varying for label in query.labels}
        # What each variable, queue field, Named and branch depends on.
        self._sources: dict[Hashable, list[Hashable]] = defaultdict(list)
        self._branches: dict[Label, list[Hashable]] = defaultdict(list)
        asked = (condition for query in queries for condition in conditions(query))
        self._sources[NEEDED] = self._reads([system.stable, *asked])
        for queue in system.queues:
            self._sources[NEEDED] += [(queue.name, 0), *self._reads([queue.deferred], queue.name)]
        for step in system.steps:
            self._sources[NEEDED] += self._reads([step.guard])
            self._survey(step.effect, NEEDED)
        self._needed = set(reachable([NEEDED], lambda each: self._sources.get(each, ())))
        self.variables = frozenset(name for name in self._needed if isinstance(name, str))
        self.dropped = {label for label, branches in self._branches.items() if not self._is_covered(branches)}

    def system(self) -> System:
        """The sliced system. A queue field outside the cone keeps its position, and is always 0."""
        variables = tuple(variable for variable in self.full.variables if variable.name in self.variables)
        queues = tuple(
            replace(queue, fields=tuple(self._kept(queue.name, queue.fields, (0, 0))))
            for queue in self.full.queues
        )
        pruned = self.full.with_effects(lambda effect: map_effect(effect, statement=self._prune))
        return replace(pruned, variables=variables, queues=queues)

    def for_replay(self) -> System:
        """The full system, without the tests that are `dropped`."""

        def tolerate(statement: Statement) -> Effect:
            match statement:
                case Assign(variable, value) if variable not in self.variables and _multiplies(value):
                    wrapped = e.binary("%", value, e.Const(-e.INT_MIN))  # or it grows without end
                    return (Assign(variable, wrapped),)
            return () if isinstance(statement, Fail) and statement.label in self.dropped else (statement,)

        if not self.dropped:
            return self.full
        return self.full.with_effects(lambda effect: map_effect(effect, statement=tolerate))

    def _reads(self, expressions: Iterable[e.Expr], queue: str = "") -> list[Hashable]:
        found: list[Hashable] = []
        pending = list(expressions)
        while pending:
            match part := pending.pop():
                case e.Op():
                    pending += part.operands
                case e.Var():
                    found.append(part.name)
                case e.Head() | e.Field():
                    found.append((getattr(part, "queue", queue), part.field))
                case e.Named():
                    found.append(part)
                    if part not in self._sources:
                        self._sources[part] = self._reads([part.body])
        return found

    def _survey(self, effect: Effect, branch: Hashable) -> None:
        for statement in effect:
            match statement:
                case Assign(variable, value):
                    self._sources[variable] += [branch, *self._reads([value])]
                case Append(queue, values):
                    self._sources[queue, 0].append(branch)
                    for field, value in enumerate(values):
                        self._sources[queue, field] += self._reads([value])
                case If(branches, otherwise):
                    reached = branch
                    for test, body in branches:
                        earlier, reached = reached, object()
                        self._sources[reached] = [earlier, *self._reads([test])]
                        self._survey(body, reached)
                    self._survey(otherwise, reached)
                case Fail(label) if self._drops_width and label.kind == WIDTH and label not in self._wanted:
                    self._branches[label].append(branch)
                case Emit(label, values):
                    if label in self._wanted:
                        variant = values[: label in self._with_variants]
                        self._sources[NEEDED] += [branch, *self._reads(variant)]
                case _:
                    self._sources[NEEDED].append(branch)

    def _unneeded(self, parts: Iterable[Hashable]) -> list[Hashable]:
        return [each for each in parts if each not in self._needed]

    def _is_covered(self, branches: list[Hashable]) -> bool:
        extra = reachable(self._unneeded(branches), lambda each: self._unneeded(self._sources.get(each, ())))
        return not any(isinstance(each, str | tuple) for each in extra)

    def _kept(self, queue: str, fields: Sequence[T], blank: T) -> list[T]:
        kept = [field if (queue, number) in self._needed else blank for number, field in enumerate(fields)]
        while (queue, len(kept) - 1) not in self._needed:
            kept.pop()
        return kept

    def _prune(self, statement: Statement) -> Effect:
        match statement:
            case Assign(variable):
                return (statement,) if variable in self.variables else ()
            case Append(queue, values):
                return (Append(queue, tuple(self._kept(queue, values, e.ZERO))),)
            case Emit(label, values):
                return (Emit(label, values[: label in self._with_variants]),) if label in self._wanted else ()
            case Fail(label):
                return () if label in self.dropped else (Fail(label),)
        return (statement,)
