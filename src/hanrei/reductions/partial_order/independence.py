"""The independence relation: finds the steps that commute with all of other owners, and are invisible."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from hanrei.reductions.control_flow import ControlFlow, pinned
from hanrei.reductions.hints import Hints
from hanrei.reductions.partial_order.state_equation import StateEquation
from hanrei.steps import expressions as e
from hanrei.steps.graphs import reachable
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Take, operands
from hanrei.steps.system import Step, System

OBSERVER = "\0"  # stands for the queries, and is no owner's name


@dataclass
class Accesses:
    reads: set[str] = field(default_factory=set)  # variables, and queues whose length counts
    heads: set[str] = field(default_factory=set)  # queues that are taken from, or whose first event is read
    writes: set[str] = field(default_factory=set)
    appends: list[Append] = field(default_factory=list)

    def read(self, expressions: Iterable[e.Expr]) -> None:
        for part in e.parts(expressions):
            match part:
                case e.Var(name) | e.Length(name):
                    self.reads.add(name)
                case e.Head(queue):
                    self.heads.add(queue)


class Independence:
    """Two steps are independent if neither writes what the other accesses.

    An append and a take on one queue commute, as long as it is never full. So the test for a full queue is
    disregarded where the capacity is only a guess and the state equation proves the queue bounded: with room
    enough, that test never holds. Elsewhere it counts as a read, so no overflow is hidden.
    """

    def __init__(
        self, system: System, visible: Iterable[e.Expr], hints: Hints, equation: StateEquation
    ) -> None:
        self.system, self.hints, self._equation = system, hints, equation
        self._free = equation.bounded_queues()
        self._owner = {variable.name: variable.owner for variable in system.variables}
        self._deferral = {queue.name: e.names_read([queue.deferred]) for queue in system.queues}
        flow = ControlFlow(system, hints)
        self._next, self._steps = flow.following, flow.running()
        seen = Accesses()
        seen.read(visible)
        guards = Accesses()
        guards.read(step.guard for step in self._steps)
        self._free -= seen.reads | seen.heads | guards.reads
        self._accesses = {step.id: self._accessed(step) for step in self._steps}
        self._readers: dict[str, set[str]] = defaultdict(set)
        self._writers: dict[str, set[str]] = defaultdict(set)
        self._takers: dict[str, set[str]] = defaultdict(set)
        self._senders: dict[str, dict[str, set[tuple[e.Expr, ...]]]] = defaultdict(lambda: defaultdict(set))
        observed = seen.reads | seen.heads
        self._record(OBSERVER, Accesses(reads=observed | self._deferring(observed)))
        for step in self._steps:
            self._record(step.owner, self._accesses[step.id])
            for queue in self._accesses[step.id].heads:
                # A step that could be enabled by an empty queue could be disabled by an event.
                if not pinned(step.guard).get(e.Head(queue)) and step.kind != "continuation":
                    self._readers[queue].add(OBSERVER)

    def independent_entries(self) -> set[int]:
        """The steps that start in a stable state and are independent, as are all their continuations."""
        dependent = [step.id for step in self._steps if not self._is_independent(step)]
        before: dict[int, list[int]] = defaultdict(list)
        for step in self._steps:
            for following in self._next[step.id]:
                before[following].append(step.id)
        tainted = set(reachable(dependent, before.__getitem__))
        return {step.id for step in self._steps if step.kind != "continuation" and step.id not in tainted}

    def is_private(self, name: str, owner: str) -> bool:
        """No other owner changes the variable."""
        return name not in self._deferral and (name in self.hints.scratch or self._writers[name] <= {owner})

    def has_steady_head(self, queue: str, owner: str) -> bool:
        """Once the queue has a first event, only this owner can change which it is."""
        is_only_taker = self._takers[queue] <= {owner}
        return is_only_taker and all(self.is_private(n, owner) for n in self._deferral[queue])

    def _deferring(self, names: set[str]) -> set[str]:
        return {variable for name in names for variable in self._deferral.get(name, ())}

    def _accessed(self, step: Step) -> Accesses:
        accesses = Accesses()
        accesses.read([step.guard])
        self._add(step.effect, accesses)
        accesses.reads |= self._deferring(accesses.heads | accesses.reads)
        return accesses

    def _add(self, effect: Effect, accesses: Accesses) -> None:
        for statement in effect:
            match statement:
                case If(branches, otherwise):
                    appends = (each for each in otherwise if isinstance(each, Append))
                    is_delivery = any(append.queue in self._free for append in appends)
                    for test, body in branches:
                        if not (is_delivery and self._is_incidental(test, body)):
                            accesses.read([test])
                            self._add(body, accesses)
                    self._add(otherwise, accesses)
                case Assign(variable):
                    accesses.writes.add(variable)
                case Append():
                    accesses.appends.append(statement)
                case Take(queue):
                    accesses.heads.add(queue)
            accesses.read(() if isinstance(statement, If) else operands(statement))

    def _is_incidental(self, test: e.Expr, body: Effect) -> bool:
        match test, body:
            case e.Op(">=", (e.Length(queue, False), e.Const())), (Fail(),):
                return queue in self._free
            case _, (Emit(label),):
                return label in self.hints.futile
        return False

    def _record(self, owner: str, accesses: Accesses) -> None:
        for names, users in (
            (accesses.reads, self._readers),
            (accesses.writes, self._writers),
            (accesses.heads, self._takers),
        ):
            for name in names:
                users[name].add(owner)
        for append in accesses.appends:
            self._senders[append.queue][owner].add(append.values)

    def _is_independent(self, step: Step) -> bool:
        accesses, me = self._accesses[step.id], {step.owner}
        return (
            all(self._may_use(name, step.owner) for name in accesses.reads)
            and all(self._may_write(name, step.owner) for name in accesses.writes)
            and all(self.has_steady_head(q, step.owner) and self._readers[q] <= me for q in accesses.heads)
            and all(
                self._readers[each.queue] <= me and self._commutes(each, step.owner)
                for each in accesses.appends
            )
        )

    def _may_use(self, name: str, owner: str) -> bool:
        if name in self._deferral:
            return self._senders[name].keys() | self._takers[name] <= {owner}
        return self.is_private(name, owner) or (name in self.hints.replies and self._owner[name] == owner)

    def _may_write(self, name: str, owner: str) -> bool:
        if name in self.hints.replies:
            return self._readers[name] <= {self._owner[name]}
        return name in self.hints.scratch or self._readers[name] | self._writers[name] <= {owner}

    def _commutes(self, append: Append, owner: str) -> bool:
        senders = self._senders[append.queue]
        others = (values for sender, sent in senders.items() if sender != owner for values in sent)
        return all(self._have_no_order(append.queue, append.values, values) for values in others)

    def _have_no_order(self, queue: str, one: tuple[e.Expr, ...], other: tuple[e.Expr, ...]) -> bool:
        """The order of two events is of no account if they are the same, or never ready together."""
        if one == other and all(isinstance(value, e.Const) for value in one):
            return True
        kinds = frozenset(kind.value for kind in (one[0], other[0]) if isinstance(kind, e.Const))
        return self._equation.are_apart(queue, kinds)

    def receivers_first(self) -> list[str]:
        """The owners, each after those that it sends to where that is possible: it keeps queues short."""
        receivers = defaultdict(list)
        for queue in self.system.queues:
            for sender in self._senders[queue.name]:
                receivers[sender].append(queue.owner)
        order: list[str] = []
        seen: set[str] = set()

        def visit(owner: str) -> None:
            if owner not in seen:
                seen.add(owner)
                for receiver in receivers[owner]:
                    visit(receiver)
                order.append(owner)

        for step in self._steps:
            visit(step.owner)
        return order
