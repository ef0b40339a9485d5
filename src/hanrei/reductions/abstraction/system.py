"""Existential abstraction: a smaller system that simulates this one, and may do more.

An abstract variable holds only the number of its class of values. A loose kind of event is not queued, and
its receiver may take one at any time. Steps must stay deterministic, so each has a version for every outcome
that the abstract state leaves open. A Reach, End or Occurs query that has no abstract run has no concrete
one; an abstract run may be spurious.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import product
from math import prod

from hanrei.reductions.abstraction.evaluation import AbstractEvaluator, Classes
from hanrei.reductions.control_flow import pinned
from hanrei.reductions.counters import WIDE
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Occurs, Query, Reach
from hanrei.steps.statements import (
    BOUND,
    WIDTH,
    Append,
    Assign,
    Effect,
    Emit,
    Fail,
    If,
    Label,
    Statement,
    Take,
    cases,
    name_written,
    walk,
)
from hanrei.steps.system import Step, System

FEW_VALUES = 64  # given an abstract value, a smaller variable takes each value; a larger one is abstracted
MAX_VERSIONS = 4096  # of one step


class TooManyOutcomes(Exception):
    """Says which step would have too many outcomes."""


class Abstraction:
    """`classes` are the variables that are known only by their class of values, and `loose` the kinds of
    event that are not queued. Every step of a `left_out` owner may have been skipped in an abstract run.

    A test for passing 32 bits that the classes cannot decide is taken to succeed. The variables concerned
    are `untested`, which is an assumption of every proof.
    """

    def __init__(
        self,
        system: System,
        classes: Mapping[str, Classes],
        loose: Mapping[str, Collection[int]],
        left_out: Collection[str] = (),
    ) -> None:
        self.concrete, self._left_out, self._chosen = system, left_out, set(classes)
        self.untested: set[str] = set()
        self._hidden: set[Label] = set()  # faults that the design may have although the abstraction has not
        self._variables = {variable.name: variable for variable in system.variables}
        self._classes = dict(classes)
        self.loose = {queue: set(kinds) for queue, kinds in loose.items() if kinds}
        while self._spread():
            pass
        self._hidden.update(fault for fault in system.faults if self.loose and fault.kind == BOUND)
        self._outside = self._evaluator()
        self._certain: list[e.Expr] = []
        versions = [version for step in system.steps for version in self._versions(step)]
        steps = [replace(version, id=number) for number, version in enumerate(versions, 1)]
        # Each step's id in the concrete system.
        self.origin = {number: version.id for number, version in enumerate(versions, 1)}
        variables = [
            replace(each, low=0, high=len(kinds) - 1, initial=_class_of(each.initial, kinds), value_names={})
            if (kinds := self._classes.get(each.name))
            else each
            for each in system.variables
        ]
        queues = [
            replace(queue, deferred=e.FALSE) if self._outside.is_abstract(queue.deferred) else queue
            for queue in system.queues
        ]
        self.system = System(system.name, tuple(variables), tuple(queues), tuple(steps), system.stable)

    def keeps(self, query: Query) -> bool:
        """Whether the query is preserved. One with variants is not, since labels lose their values; nor one
        that needs no trace, since its run could not be told from a spurious one."""
        if not isinstance(query, Occurs):
            return isinstance(query, Reach | End)
        is_testable = query.needs_trace and not query.variants
        return not query.labels or (is_testable and self._hidden.isdisjoint(query.labels))

    def skips(self, step: Step) -> bool:
        """Whether a concrete run may need the step more often than its abstract counterpart takes it."""
        written = {name_written(statement) for statement in walk(step.effect)}
        return step.owner in self._left_out or bool(written & self._chosen) or step.kind == "continuation"

    def image(self, query: Query) -> Query:
        """A concrete run may end wherever no step is certain to be enabled, so End becomes Reach."""
        if isinstance(query, End):
            return Reach(e.all_of(self._outside.may(query.condition), e.negate(e.any_of(*self._certain))))
        return Reach(self._outside.may(query.condition)) if isinstance(query, Reach) else query

    def _evaluator(self, step: Step | None = None) -> AbstractEvaluator:
        statements = walk(step.effect) if step and not self._takes_loose(step) else ()
        taken = next((each.queue for each in statements if isinstance(each, Take)), "")
        return AbstractEvaluator(self.concrete, self._classes, frozenset(self.loose), taken)

    def _takes_loose(self, step: Step) -> bool:
        heads = pinned(step.guard).items()
        kinds = ((h.queue, kind) for h, kind in heads if isinstance(h, e.Head) and not h.field)
        return any(kind in self.loose.get(queue, ()) for queue, kind in kinds)

    def _spread(self) -> bool:
        """Abstracts what is computed from abstract values, and returns whether there was any."""
        before = len(self._classes) + sum(map(len, self.loose.values()))
        outside = self._evaluator()
        for queue in (queue for queue in self.concrete.queues if outside.is_abstract(queue.deferred)):
            self.loose[queue.name] = set(range(1, queue.fields[0][1] + 1))
        for step in self.concrete.steps:
            evaluator = self._evaluator(step)
            for statement in walk(step.effect):
                match statement:
                    case Assign(name, value) if name not in self._classes and evaluator.is_abstract(value):
                        low, high = self._variables[name].low, self._variables[name].high
                        self._classes |= {name: [[(low, high)]]} if high - low >= FEW_VALUES else {}
                    case Append(target, (e.Const(kind), *values)) if any(map(evaluator.is_abstract, values)):
                        self.loose.setdefault(target, set()).add(kind)
        return before != len(self._classes) + sum(map(len, self.loose.values()))

    def _versions(self, step: Step) -> Iterator[Step]:
        evaluator = self._evaluator(step)
        guard = evaluator.may(step.guard)
        if step.kind != "continuation":
            self._certain.append(evaluator.must(step.guard))
        for effect in self._effects(step.effect, evaluator, step) if guard != e.FALSE else ():
            yield replace(step, guard=guard, effect=effect)

    def _effects(self, effect: Effect, evaluator: AbstractEvaluator, step: Step) -> list[Effect]:
        versions: list[Effect] = [()]
        for statement in effect:
            ways = dict.fromkeys(self._statement(statement, evaluator, step))
            versions = [version + way for version in versions for way in ways]
            if len(versions) > MAX_VERSIONS:
                raise TooManyOutcomes(step.description)
        return versions

    def _statement(self, statement: Statement, evaluator: AbstractEvaluator, step: Step) -> Iterator[Effect]:
        match statement:
            case Assign(name, value) if name in self._classes or evaluator.is_abstract(value):
                yield from self._assignments(name, value, evaluator)
            case Append(queue, (e.Const(kind), *_)) if kind in self.loose.get(queue, ()):
                yield ()
            case Take() if self._takes_loose(step):
                yield ()
            case Emit(label) | Fail(label):
                yield (type(statement)(label),)
            case If():
                yield from self._branches(statement, evaluator, step)
            case _:
                yield (statement,)

    def _assignments(self, name: str, value: e.Expr, evaluator: AbstractEvaluator) -> Iterator[Effect]:
        """A version for each class. It assigns that class if the value may lie in it, and else the first
        class in which it may, so that no version is ever blocked."""
        variable, kinds = self._variables[name], self._classes.get(name)
        values = range(variable.low, variable.high + 1)
        targets = dict(enumerate(kinds)) if kinds else {n: [(n, n)] for n in values}
        options = [
            (evaluator.may_lie_in(value, kind), [Assign(name, e.Const(n))]) for n, kind in targets.items()
        ]
        for first in options if evaluator.is_abstract(value) else options[:1]:
            yield cases([first, *options])

    def _branches(self, choice: If[Statement], evaluator: AbstractEvaluator, step: Step) -> Iterator[Effect]:
        """One version takes a branch where its test may hold, and another only where it must."""
        otherwise = self._effects(choice.otherwise, evaluator, step)
        is_queued = any(isinstance(each, Append) for version in otherwise for each in version)
        alternatives: list[list[tuple[e.Expr, Effect]]] = []
        for test, body in choice.branches:
            tests = [evaluator.may(test), evaluator.must(test)] if evaluator.is_abstract(test) else [test]
            match body:
                case (Fail(label),) if label.kind == BOUND and _reads_length(test):
                    tests = [test if is_queued else e.FALSE]
                case (Fail(label),) if label.kind == WIDTH and len(set(tests)) > 1:
                    tests = tests[-1:]
                    self.untested |= e.names_read([test]) & self._classes.keys()
                    self._hidden.update(() if _only_counts(test) else [label])
            alternatives.append(list(product(tests, self._effects(body, evaluator, step))))
        if prod(map(len, alternatives)) * len(otherwise) > MAX_VERSIONS:
            raise TooManyOutcomes(step.description)
        yield from (cases(branches, last) for branches in product(*alternatives) for last in otherwise)


def _only_counts(test: e.Expr) -> bool:
    """Whether the operations that it tests add or subtract small constants, and so take long to overflow."""
    operations = (part for part in e.parts([test]) if isinstance(part, e.Op) and part.operator[:4] == "fits")
    return all(
        op.operator != "fits*"
        and any(isinstance(side, e.Const) and abs(side.value) < WIDE for side in op.operands)
        for op in operations
    )


def _reads_length(test: e.Expr) -> bool:
    return any(isinstance(part, e.Length) for part in e.parts([test]))


def _class_of(value: int, classes: Classes) -> int:
    return next(n for n, kind in enumerate(classes) if any(low <= value <= high for low, high in kind))
