"""Proves owners interchangeable: permuting them maps each step, each query and each deferral to its like.

It is enough to show that for one exchange and one rotation, which generate every permutation.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hanrei.steps import expressions as e
from hanrei.steps.queries import Query, conditions, labels
from hanrei.steps.reductions import Peers, Place
from hanrei.steps.reductions.control_flow import ControlFlow
from hanrei.steps.reductions.flows import pinned
from hanrei.steps.reductions.specialising import Known, specialise, substitute, without_overwritten
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Statement, Take, operands, walk
from hanrei.steps.system import Queue, System, Variable

MAX_CASES = 20_000  # of values in the places that hold identities
T = TypeVar("T")
Table = tuple[tuple[int, ...], ...]  # for each member, the values that stand for it


@dataclass(frozen=True)
class Group:
    """For each member, in corresponding order: its variables and queues, and its steps."""

    names: tuple[tuple[str, ...], ...]
    steps: tuple[tuple[int, ...], ...]
    identities: Mapping[Place, Table]


class _Asymmetric(Exception):
    pass


class Permutation:
    def __init__(self, group: Group, order: Sequence[int]) -> None:
        self._order, self._identities = order, group.identities
        self.names, self.steps = self._mapping(group.names), self._mapping(group.steps)

    def _mapping(self, table: Sequence[Sequence[T]]) -> dict[T, T]:
        return {
            a: b for old, new in enumerate(self._order) for a, b in zip(table[old], table[new], strict=True)
        }

    def values(self, place: Place) -> dict[int, int]:
        return self._mapping(self._identities[place])


def interchangeable(
    system: System, queries: Sequence[Query], peers: Peers, scratch: Collection[str]
) -> Group | None:
    flow = ControlFlow(system, scratch)
    running = {step.id: step for step in flow.running()}
    parts: list[Variable | Queue] = [*system.variables, *system.queues]
    names = tuple(tuple(each.name for each in parts if each.owner == owner) for owner in peers.owners)
    steps = tuple(tuple(step for step in own if step in running) for own in peers.steps)
    present = {
        *(v.name for v in system.variables),
        *((q.name, f) for q in system.queues for f in range(len(q.fields))),
    }
    identities = {place: table for place, table in peers.identities.items() if place in present}
    # Where a member's control flow goes on is as much its own as its name.
    places = tuple(
        tuple(dict.fromkeys(flow.place_of[step][1] for step in own if step in flow.place_of)) for own in steps
    )
    controls = {
        source.name
        for name, _ in flow.at
        for source in flow.sources(e.Var(name))
        if isinstance(source, e.Var)
    }
    group = Group(names, steps, identities | dict.fromkeys(controls, places))
    if not all(len(set(map(len, table))) == 1 for table in (names, steps, *group.identities.values())):
        return None
    count = len(peers.owners)
    try:
        for order in ([1, 0, *range(2, count)], [*range(1, count), 0]):
            proof = _Proof(system, queries, group, controls, Permutation(group, order))
            proof.compare_structure()
            for step in running.values():
                image = running[proof.moved.steps.get(step.id, step.id)]
                proof.compare((step.guard, step.effect), (image.guard, image.effect), {})
    except _Asymmetric:
        return None
    return group


class _Proof:
    """Each identity that is read is replaced by each of its values, until both sides are alike as text."""

    def __init__(
        self, system: System, queries: Sequence[Query], group: Group, controls: set[str], moved: Permutation
    ):
        self.system, self.queries, self.identities, self.moved = system, queries, group.identities, moved
        self._controls, self._cases = controls, 0
        self._still = Permutation(group, range(len(group.names)))
        self._ranges: dict[Place, tuple[int, int]] = {
            each.name: (each.low, each.high) for each in system.variables
        }
        self._ranges |= {(q.name, f): values for q in system.queues for f, values in enumerate(q.fields)}
        self._first_alike = {name: alike[0] for alike in zip(*group.names, strict=True) for name in alike}
        self._appends: dict[str, list[Append]] = defaultdict(list)
        for statement in (each for step in system.steps for each in walk(step.effect)):
            if isinstance(statement, Append):
                self._appends[self._first_alike.get(statement.queue, statement.queue)].append(statement)
        self._wanting = {label: n for n, query in enumerate(queries) for label in labels(query)}

    def compare_structure(self) -> None:
        queues, names = {queue.name: queue for queue in self.system.queues}, self.moved.names
        for place, table in self.identities.items():
            if self.identities.get(self._moved_place(place, self.moved)) != table:
                raise _Asymmetric
        for old, new in names.items():
            if (old in queues) != (new in queues):
                raise _Asymmetric
        for queue in queues.values():
            image = queues[names.get(queue.name, queue.name)]
            if (queue.capacity, len(queue.fields)) != (image.capacity, len(image.fields)):
                raise _Asymmetric
            self.compare(
                (_as_heads(queue.deferred, queue.name), ()), (_as_heads(image.deferred, image.name), ()), {}
            )
        for condition in [
            self.system.stable,
            *(each for query in self.queries for each in conditions(query)),
        ]:
            self.compare((condition, ()), (condition, ()), {})

    def compare(self, one: tuple[e.Expr, Effect], image: tuple[e.Expr, Effect], known: Known) -> None:
        guard, effect = _specialised(one, known)
        read = e.parts([guard, *(each for statement in walk(effect) for each in operands(statement))])
        # Heads first, since an effect copies them into variables.
        subject = min(filter(self._is_identity, read), key=lambda part: isinstance(part, e.Var), default=None)
        if subject is None:
            moved = dict(self._moved_fact(*fact) for fact in known.items())
            if self._text(guard, effect, self.moved) != self._text(*_specialised(image, moved), self._still):
                raise _Asymmetric
            return
        values = {*self._values(_place(subject), pinned(guard)), *self.moved.values(_place(subject))}
        self._cases += len(values)
        if subject in known or self._cases > MAX_CASES:
            raise _Asymmetric
        for value in values:
            self.compare(one, image, known | {subject: e.Const(value)})

    def _values(self, place: Place, fixed: dict[e.Expr, int]) -> Iterable[int]:
        """A field of an event of a known kind has only the values that are sent with that kind."""
        if isinstance(place, tuple) and (kind := fixed.get(e.Head(place[0]))):
            alike = self._appends[self._first_alike.get(place[0], place[0])]
            appends = [each for each in alike if each.values[0] == e.Const(kind)]
            sent = [each.values[place[1]] if place[1] < len(each.values) else e.ZERO for each in appends]
            if all(isinstance(value, e.Const) for value in sent):
                return [value.value for value in sent if isinstance(value, e.Const)]
        low, high = self._ranges[place]
        return range(low, min(high, low + MAX_CASES) + 1)

    def _is_identity(self, part: e.Expr) -> bool:
        return (
            isinstance(part, e.Var | e.Head)
            and _place(part) in self.identities
            and _place(part) not in self._controls
        )

    def _moved_place(self, place: Place, by: Permutation) -> Place:
        return (
            by.names.get(place, place)
            if isinstance(place, str)
            else (by.names.get(place[0], place[0]), place[1])
        )

    def _moved_fact(self, subject: e.Expr, value: e.Const) -> tuple[e.Expr, e.Const]:
        new = self._moved_place(_place(subject), self.moved)
        image = e.Const(self.moved.values(_place(subject)).get(value.value, value.value))
        return e.Var(new) if isinstance(new, str) else e.Head(*new), image

    def _text(self, guard: e.Expr, effect: Effect, by: Permutation) -> Hashable:
        return self._expression(guard, by), self._effect(effect, by)

    def _expression(self, expression: e.Expr, by: Permutation) -> Hashable:
        match expression:
            case e.Const(value):
                return value
            case e.Named():
                return self._expression(expression.body, by)
            case e.Op("==" | "!=" as symbol, (e.Var(name), e.Const() as value)) if name in self._controls:
                return symbol, by.names.get(name, name), self._stored(name, value, by)
            case e.Op(symbol, parts):
                texts = [self._expression(part, by) for part in parts]
                return symbol, frozenset(texts) if symbol in ("&&", "||") else tuple(texts)
            case e.Length(queue, ready_only):
                return "length", by.names.get(queue, queue), ready_only
        if _place(expression) in self.identities:
            raise _Asymmetric
        return self._moved_place(_place(expression), by)

    def _stored(self, place: Place, value: e.Expr, by: Permutation) -> Hashable:
        if place not in self.identities:
            return self._expression(value, by)
        match value:
            case e.Const(number):
                return by.values(place).get(number, number)
            case e.Op("?:", (test, then, otherwise)):
                return (
                    self._expression(test, by),
                    self._stored(place, then, by),
                    self._stored(place, otherwise, by),
                )
            case e.Var(name) if place in self._controls and name in self._controls:
                return by.names.get(name, name)
        raise _Asymmetric

    def _effect(self, effect: Effect, by: Permutation) -> Hashable:
        unseen = [each for each in effect if not isinstance(each, Emit) or each.label in self._wanting]
        return tuple(self._statement(statement, by) for statement in unseen)

    def _statement(self, statement: Statement, by: Permutation) -> Hashable:
        match statement:
            case Assign(name, value):
                return by.names.get(name, name), self._stored(name, value, by)
            case Append(queue, values):
                fields = tuple(self._stored((queue, field), value, by) for field, value in enumerate(values))
                return "append", by.names.get(queue, queue), fields
            case Take(queue):
                return "take", by.names.get(queue, queue)
            case If():
                tests = tuple(self._expression(test, by) for test in operands(statement))
                return tests, tuple(self._effect(body, by) for body in statement.bodies)
        wanted = tuple(statement.label in labels(query) for query in self.queries)
        return (
            isinstance(statement, Fail),
            wanted,
            tuple(self._expression(value, by) for value in statement.values),
        )


def _place(subject: e.Expr) -> Place:
    assert isinstance(subject, e.Var | e.Head)
    return subject.name if isinstance(subject, e.Var) else (subject.queue, subject.field)


def _as_heads(deferred: e.Expr, queue: str) -> e.Expr:
    return e.rewriter(lambda part: e.Head(queue, part.field) if isinstance(part, e.Field) else part)(deferred)


def _specialised(step: tuple[e.Expr, Effect], known: Known) -> tuple[e.Expr, Effect]:
    guard = substitute(known)(step[0])
    return guard, () if guard == e.FALSE else without_overwritten(specialise(step[1], dict(known)))
