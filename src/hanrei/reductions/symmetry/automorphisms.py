"""Proves that every permutation of some owners is an automorphism of the system, and fixes the queries.

It is enough to show that for one exchange and one rotation, which generate all permutations. The first state
need not be symmetric, so the steps before the first stable state are not compared.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from hanrei.reductions.control_flow import ControlFlow, pinned
from hanrei.reductions.hints import Hints, Peers, Place
from hanrei.reductions.specialising import Known, specialise, substitute, without_overwritten
from hanrei.reductions.symmetry.permutations import Asymmetric, NormalForm, Orbit, Permutation, place_of
from hanrei.steps import expressions as e
from hanrei.steps.queries import Query, conditions
from hanrei.steps.statements import Append, Assign, Effect, Statement, operands, walk
from hanrei.steps.system import Queue, System, Variable

MAX_WORK = 100_000  # statements compared; about two seconds
PARTS_OF_A_STATEMENT = 6  # expression nodes that take about as long to compare
MAX_VALUES = 10_000


def interchangeable(system: System, queries: Sequence[Query], peers: Peers, hints: Hints) -> Orbit | None:
    flow = ControlFlow(system, hints)
    running = {step.id: step for step in flow.running()}
    parts: list[Variable | Queue] = [*system.variables, *system.queues]
    names = tuple(tuple(each.name for each in parts if each.owner == owner) for owner in peers.owners)
    steps = tuple(tuple(step for step in own if step in running) for own in peers.steps)
    present = _ranges(system)
    identities = {place: table for place, table in peers.identities.items() if place in present}
    # Where a member's control flow goes on is as much its own as its name.
    places = tuple(
        tuple(dict.fromkeys(flow.place_of[step][1] for step in own if step in flow.place_of)) for own in steps
    )
    sources = (source for name, _ in flow.at for source in flow.sources(e.Var(name)))
    controls = {source.name for source in sources if isinstance(source, e.Var)}
    group = Orbit(names, steps, identities | dict.fromkeys(controls, places))
    if not all(len(set(map(len, table))) == 1 for table in (names, steps, *group.identities.values())):
        return None
    count = len(peers.owners)
    try:
        for order in ([1, 0, *range(2, count)], [*range(1, count), 0]):
            proof = _Comparison(system, queries, group, controls, Permutation(group, order))
            proof.compare_structure()
            for step in running.values():
                image = running[proof.moved.steps.get(step.id, step.id)]
                proof.compare((step.guard, step.effect), (image.guard, image.effect), {})
    except Asymmetric:
        return None
    return group


class _Comparison:
    """Compares each step, permuted, with its image. Where their normal forms differ, it splits on the values
    of an identity that they test, and compares again. Raises Asymmetric."""

    def __init__(
        self, system: System, queries: Sequence[Query], group: Orbit, controls: set[str], moved: Permutation
    ):
        self.system, self.queries, self.identities, self.moved = system, queries, group.identities, moved
        self._controls, self._work = controls, 0
        self._moved = NormalForm(moved, queries)
        self._still = NormalForm(Permutation(group, range(len(group.names))), queries)
        self._ranges = _ranges(system)
        self._first_alike = {name: alike[0] for alike in zip(*group.names, strict=True) for name in alike}
        self._appends: dict[str, list[Append]] = defaultdict(list)
        for statement in system.statements():
            if isinstance(statement, Append):
                self._appends[self._first_alike.get(statement.queue, statement.queue)].append(statement)

    def compare_structure(self) -> None:
        queues, names = {queue.name: queue for queue in self.system.queues}, self.moved.names
        for place, table in self.identities.items():
            if self.identities.get(self.moved.place(place)) != table:
                raise Asymmetric
        for old, new in names.items():
            if (old in queues) != (new in queues):
                raise Asymmetric
        for queue in queues.values():
            image = queues[names.get(queue.name, queue.name)]
            if (queue.capacity, len(queue.fields)) != (image.capacity, len(image.fields)):
                raise Asymmetric
            deferred, its_image = _as_heads(queue.deferred, queue.name), _as_heads(image.deferred, image.name)
            self.compare((deferred, ()), (its_image, ()), {})
        asked = (each for query in self.queries for each in conditions(query))
        for condition in [self.system.stable, *asked]:
            self.compare((condition, ()), (condition, ()), {})

    def compare(self, one: tuple[e.Expr, Effect], image: tuple[e.Expr, Effect], known: Known) -> None:
        guard, effect = _specialised(one, known)
        statements = list(walk(effect))
        self._work += len(statements) + 1
        moved = dict(self._moved_fact(*fact) for fact in known.items())
        with suppress(Asymmetric):
            if self._moved.step(guard, effect) == self._still.step(*_specialised(image, moved)):
                return
        subject = self._most_tested(guard, statements, known)
        if subject is None or self._work > MAX_WORK:
            raise Asymmetric
        place = place_of(subject)
        # Each case rewrites the whole step, and a property that quantifies over the owners is a large one.
        size = sum(1 for _ in e.parts([one[0], *(part for s in walk(one[1]) for part in operands(s))]))
        for value in {*self._values(place, pinned(guard)), *self.moved.values(place)}:
            self._work += max(0, size // PARTS_OF_A_STATEMENT - len(statements))
            self.compare(one, image, known | {subject: e.Const(value)})

    def _most_tested(self, guard: e.Expr, statements: list[Statement], known: Known) -> e.Expr | None:
        """The identity that is used most often. A use of a copy counts for the copy's source."""
        assignments = (s for s in statements if isinstance(s, Assign))
        copies = {e.Var(s.variable): s.value for s in assignments if self._is_identity(s.value)}
        tests = Counter[e.Expr]()
        for part in e.parts([guard, *(each for statement in statements for each in operands(statement))]):
            if self._is_identity(part):
                tests[copies.get(part, part) if isinstance(part, e.Var) else part] += 1
        return next((subject for subject, _ in tests.most_common() if subject not in known), None)

    def _values(self, place: Place, fixed: dict[e.Expr, int]) -> Iterable[int]:
        """A field of an event of a known kind has only the values that are sent with that kind."""
        if isinstance(place, tuple) and (kind := fixed.get(e.Head(place[0]))):
            alike = self._appends[self._first_alike.get(place[0], place[0])]
            appends = [each for each in alike if each.values[0] == e.Const(kind)]
            sent = [each.values[place[1]] if place[1] < len(each.values) else e.ZERO for each in appends]
            if all(isinstance(value, e.Const) for value in sent):
                return [value.value for value in sent if isinstance(value, e.Const)]
        low, high = self._ranges[place]
        if high - low > MAX_VALUES:
            raise Asymmetric
        return range(low, high + 1)

    def _is_identity(self, part: e.Expr) -> bool:
        return (
            isinstance(part, e.Var | e.Head)
            and place_of(part) in self.identities
            and place_of(part) not in self._controls
        )

    def _moved_fact(self, subject: e.Expr, value: e.Const) -> tuple[e.Expr, e.Const]:
        new = self.moved.place(place_of(subject))
        image = e.Const(self.moved.values(place_of(subject)).get(value.value, value.value))
        return e.Var(new) if isinstance(new, str) else e.Head(*new), image


def _ranges(system: System) -> dict[Place, tuple[int, int]]:
    ranges: dict[Place, tuple[int, int]] = {each.name: (each.low, each.high) for each in system.variables}
    return ranges | {(q.name, f): values for q in system.queues for f, values in enumerate(q.fields)}


def _as_heads(deferred: e.Expr, queue: str) -> e.Expr:
    return e.rewriter(lambda part: e.Head(queue, part.field) if isinstance(part, e.Field) else part)(deferred)


def _specialised(step: tuple[e.Expr, Effect], known: Known) -> tuple[e.Expr, Effect]:
    guard = substitute(known)(step[0])
    return guard, () if guard == e.FALSE else without_overwritten(specialise(step[1], dict(known)))
