"""Splits a step into cases, each of which can be one shared action."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Literal, NamedTuple

from hanrei.checkers.ltsa.boxes import UNTOUCHED, Box, Event, Lookup, QueueChange, Splitter, Store, Value
from hanrei.checkers.ltsa.guesses import QueueSlot
from hanrei.steps.expressions import Expr
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Label, Statement, Take
from hanrei.steps.system import Step


class StepEffect(NamedTuple):
    """What one case of a step does. In a finished one, a variable's new value depends on no other cell."""

    store: Store = UNTOUCHED
    emitted: frozenset[tuple[Label, int]] = frozenset()  # each with its variant
    ending: Literal["", "fails", "exceeds"] = ""  # with either, nothing is written


Case = tuple[Box, StepEffect]


class Cases:
    def __init__(self, splitter: Splitter, watched: Mapping[Label, bool]) -> None:
        """`watched` has the labels that are asked for, and whether their variants are."""
        self._splitter, self._watched = splitter, watched

    def of(self, step: Step, enabled_in: list[Box]) -> list[Case]:
        cases = self._effect(step.effect, [(box, StepEffect()) for box in enabled_in])
        return self._splitter.merged(each for case in cases for each in self._settled(*case))

    def _effect(self, effect: Effect, cases: list[Case]) -> list[Case]:
        for statement in effect:
            cases = self._splitter.merged(
                each for case in cases for each in ([case] if case[1].ending else self._run(statement, *case))
            )
        return cases

    def _run(self, statement: Statement, box: Box, outcome: StepEffect) -> Iterator[Case]:
        splitter, store = self._splitter, outcome.store
        match statement:
            case If():
                rest = [box]
                for condition, body in statement.branches:
                    tests = [each for part in rest for each in splitter.test(condition, part, store)]
                    yield from self._effect(body, [(part, outcome) for part, holds in tests if holds])
                    rest = [part for part, holds in tests if not holds]
                yield from self._effect(statement.otherwise, [(part, outcome) for part in rest])
            case Assign(name, expression):
                for part, value in splitter.evaluate(expression, box, store):
                    yield part, _assigned(outcome, name, value)
            case Append(queue, values):
                (taken, added), width = store.change(queue), len(splitter.queues[queue].fields)
                for part, event in self._numbers(values, box, store):
                    event += (0,) * (width - len(event))
                    yield part, _changed(outcome, queue, QueueChange(taken, (*added, event)))
            case Take(queue):
                taken, added = store.change(queue)
                for part, head in splitter.head(queue, box, store):
                    if isinstance(head, QueueSlot):
                        yield part, _changed(outcome, queue, QueueChange(taken | {head.position}, added))
                    elif head:
                        at = added.index(head)
                        yield part, _changed(outcome, queue, QueueChange(taken, added[:at] + added[at + 1 :]))
            case Emit(label, values) | Fail(label, values):
                first = values[:1] if self._watched.get(label) else ()
                after = StepEffect(ending="fails") if isinstance(statement, Fail) else StepEffect(store)
                for part, variant in self._numbers(first, box, store):
                    emitted = outcome.emitted | ({(label, sum(variant))} if label in self._watched else set())
                    yield part, after._replace(emitted=emitted)

    def _numbers(self, expressions: tuple[Expr, ...], box: Box, store: Store) -> list[tuple[Box, Event]]:
        splitter = self._splitter
        found: list[tuple[Box, Event]] = [(box, ())]
        for expression in expressions:
            found = splitter.merged(
                (smallest, (*numbers, number))
                for part, numbers in found
                for smaller, value in splitter.evaluate(expression, part, store)
                for smallest, number in splitter.pin(smaller, value)
            )
        return found

    def _settled(self, box: Box, outcome: StepEffect) -> Iterator[Case]:
        """Tells apart the values that one process hands to another, and what exceeds a guess."""
        splitter, store, cases = self._splitter, outcome.store, [(box, outcome)]
        exceeds, domains = StepEffect(ending="exceeds"), splitter.domains
        results = [(name, value, domains[name]) for name, value in sorted(store.variables, key=itemgetter(0))]
        for queue, change in sorted(store.queues, key=itemgetter(0)):
            if not domains.get(QueueSlot(queue, 0), frozenset()).issuperset(change.added):
                yield box, exceeds
                return
            results.append((queue, splitter.size(queue, box, store), domains[QueueSlot(queue)]))
        for name, value, allowed in results:
            tests = [
                (smaller, so_far, fits)
                for part, so_far in cases
                for smaller, fits in splitter.pin(part, value, allowed.__contains__)
            ]
            yield from ((part, exceeds) for part, _, fits in tests if not fits)
            cases = [(part, so_far) for part, so_far, fits in tests if fits]
            if isinstance(value, Lookup) and name not in splitter.queues and value.cell != name:
                cases = splitter.merged(
                    (smaller, _assigned(so_far, name, number))
                    for part, so_far in cases
                    for smaller, number in splitter.pin(part, value)
                )
        yield from cases


def _assigned(outcome: StepEffect, name: str, value: Value) -> StepEffect:
    variables = frozenset({**dict(outcome.store.variables), name: value}.items())
    return outcome._replace(store=outcome.store._replace(variables=variables))


def _changed(outcome: StepEffect, queue: str, change: QueueChange) -> StepEffect:
    queues = frozenset({**dict(outcome.store.queues), queue: change}.items())
    return outcome._replace(store=outcome.store._replace(queues=queues))
