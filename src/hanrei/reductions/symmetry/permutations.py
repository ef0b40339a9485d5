"""How a permutation of like owners acts on names, values and steps.

An identity is a variable or queue field that holds references to owners, like a scalarset of Murphi.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hanrei.reductions.hints import Place
from hanrei.steps import expressions as e
from hanrei.steps.queries import Query, labels
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Label, Statement, Take, operands

T = TypeVar("T")
Identities = tuple[tuple[int, ...], ...]  # for each member, the values that stand for it


class Asymmetric(Exception):
    pass


@dataclass(frozen=True)
class Orbit:
    """Interchangeable owners. For each, in corresponding order: its variables and queues, and its steps."""

    names: tuple[tuple[str, ...], ...]
    steps: tuple[tuple[int, ...], ...]
    identities: Mapping[Place, Identities]


def place_of(subject: e.Expr) -> Place:
    assert isinstance(subject, e.Var | e.Head)
    return subject.name if isinstance(subject, e.Var) else (subject.queue, subject.field)


class Permutation:
    def __init__(self, group: Orbit, order: Sequence[int]) -> None:
        self._order, self.identities = order, group.identities
        self.names, self.steps = self._mapping(group.names), self._mapping(group.steps)
        self._values = {table: self._mapping(table) for table in set(group.identities.values())}

    def _mapping(self, table: Sequence[Sequence[T]]) -> dict[T, T]:
        pairs = (zip(table[old], table[new], strict=True) for old, new in enumerate(self._order))
        return {a: b for each in pairs for a, b in each}

    def place(self, place: Place) -> Place:
        if isinstance(place, str):
            return self.names.get(place, place)
        return self.names.get(place[0], place[0]), place[1]

    def values(self, place: Place) -> dict[int, int]:
        return self._values[self.identities[place]]


class NormalForm:
    """Permutes a step and normalises it, so that steps with equal forms do the same. Raises Asymmetric if an
    identity is used other than by copying it or testing it for equality."""

    def __init__(self, by: Permutation, queries: Sequence[Query]) -> None:
        self._by = by
        self._wanting: dict[Label, tuple[int, ...]] = {}
        for number, query in enumerate(queries):
            self._wanting |= {label: (*self._wanting.get(label, ()), number) for label in labels(query)}

    def step(self, guard: e.Expr, effect: Effect) -> Hashable:
        return self._expression(guard), self._effect(effect)

    def _table(self, expression: e.Expr) -> Identities | None:
        return (
            self._by.identities.get(place_of(expression)) if isinstance(expression, e.Var | e.Head) else None
        )

    def _expression(self, expression: e.Expr) -> Hashable:
        match expression:
            case e.Const(value):
                return value
            case e.Named():
                return self._expression(expression.body)
            case e.Op("==" | "!=" as symbol, sides) if subjects := [
                each for each in sides if self._table(each)
            ]:
                return symbol, frozenset(self._stored(place_of(subjects[0]), each) for each in sides)
            case e.Op(symbol, parts):
                texts = [self._expression(part) for part in parts]
                return symbol, frozenset(texts) if symbol in ("&&", "||") else tuple(texts)
            case e.Length(queue, ready_only):
                return "length", self._by.place(queue), ready_only
        if self._table(expression):
            raise Asymmetric
        return self._by.place(place_of(expression))

    def _stored(self, place: Place, value: e.Expr) -> Hashable:
        """The form of a value that is stored in, or compared with, that place."""
        if place not in self._by.identities:
            return self._expression(value)
        match value:
            case e.Const(number):
                return self._by.values(place).get(number, number)
            case e.Op("?:", (test, then, otherwise)):
                return self._expression(test), self._stored(place, then), self._stored(place, otherwise)
        if self._table(value) != self._by.identities[place]:
            raise Asymmetric
        return self._by.place(place_of(value))

    def _effect(self, effect: Effect) -> Hashable:
        kept = (s for s in effect if not isinstance(s, Emit) or s.label in self._wanting)
        return tuple(map(self._statement, kept))

    def _statement(self, statement: Statement) -> Hashable:
        match statement:
            case Assign(name, value):
                return self._by.place(name), self._stored(name, value)
            case Append(queue, values):
                fields = tuple(self._stored((queue, field), value) for field, value in enumerate(values))
                return "append", self._by.place(queue), fields
            case Take(queue):
                return "take", self._by.place(queue)
            case If():
                tests = tuple(map(self._expression, operands(statement)))
                return tests, tuple(map(self._effect, statement.bodies))
        shown = tuple(map(self._expression, statement.values))
        return isinstance(statement, Fail), self._wanting.get(statement.label), shown
