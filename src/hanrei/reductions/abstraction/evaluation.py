"""Abstract evaluation: where a condition may hold and where it must, given only classes of values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from hanrei.reductions.ranges import declared_table
from hanrei.steps import expressions as e
from hanrei.steps.folding import Facts, IntervalEvaluator
from hanrei.steps.intervals import Interval
from hanrei.steps.system import System

Classes = Sequence[Sequence[Interval]]  # a variable holds the number of its class
MAX_COMBINATIONS = 256  # of classes, in one comparison; past that it may be anything


class AbstractEvaluator:
    """The `short` queues lack their loose events, so their lengths and heads are unknown; except the head of
    the `taken` one, from which the step in hand takes an event that is not loose."""

    def __init__(
        self, system: System, classes: Mapping[str, Classes], short: frozenset[str], taken: str = ""
    ) -> None:
        # No bound is tested on a short queue, so its guessed capacity does not limit its length.
        queues = tuple(replace(q, capacity=e.INT_MAX) if q.name in short else q for q in system.queues)
        self._folder = IntervalEvaluator(replace(system, queues=queues), declared_table(system))
        self._classes, self._short, self._taken = classes, short, taken
        self._shared: dict[tuple[e.Named, bool], e.Expr] = {}

    def is_abstract(self, expression: e.Expr) -> bool:
        return any(map(self._is_abstract_part, e.parts([expression])))

    def may(self, condition: e.Expr, be: bool = True) -> e.Expr:
        """A condition on the abstract state that holds wherever the concrete one can have the value `be`."""
        if not self.is_abstract(condition):
            return condition if be else e.negate(condition)
        match condition:
            case e.Named():
                if (condition, be) not in self._shared:
                    body = self.may(condition.body, be)
                    self._shared[condition, be] = e.named(f"may {condition.name}", body)
                return self._shared[condition, be]
            case e.Op("!", (operand,)):
                return self.may(operand, not be)
            case e.Op("&&" | "||" as symbol, operands):
                connective = e.all_of if (symbol == "&&") == be else e.any_of
                return connective(*(self.may(each, be) for each in operands))
        wanted = condition if be else e.negate(condition)
        match wanted:
            case e.Op("<" | "<=", (e.Length(), e.Const())) | e.Op("==", (e.Length(), e.Const(0))):
                return wanted  # a short queue is no longer than the whole one
        ways = ((test, self._folder.value(wanted, facts)[0]) for test, facts in self._situations(wanted))
        return e.any_of(*(e.all_of(test, e.TRUE if self.is_abstract(rest) else rest) for test, rest in ways))

    def must(self, condition: e.Expr) -> e.Expr:
        return e.negate(self.may(condition, False))

    def may_lie_in(self, value: e.Expr, intervals: Sequence[Interval]) -> e.Expr:
        bounds = ((e.Const(low), e.Const(high)) for low, high in intervals)
        tests = ((e.Op(">=", (value, low)), e.Op("<=", (value, high))) for low, high in bounds)
        return e.any_of(*(e.all_of(*map(self.may, both)) for both in tests))

    def _is_abstract_part(self, part: e.Expr) -> bool:
        match part:
            case e.Var(name):
                return name in self._classes
            case e.Head(queue):
                return queue in self._short and queue != self._taken
        return isinstance(part, e.Length) and part.queue in self._short

    def _situations(self, expression: e.Expr) -> Iterator[tuple[e.Expr, Facts]]:
        names = sorted(e.names_read([expression]) & self._classes.keys())
        partitions = (self._classes[name] for name in names)
        pieces = [[(n, each) for n, kind in enumerate(kinds) for each in kind] for kinds in partitions]
        if prod(map(len, pieces)) > MAX_COMBINATIONS:
            names, pieces = [], []
        for chosen in product(*pieces):
            pairs = list(zip(names, chosen, strict=True))
            test = e.all_of(
                *(e.equal(e.Var(name), e.Const(n)) for name, (n, _) in pairs if len(self._classes[name]) > 1)
            )
            yield test, {name: values for name, (_, values) in pairs}
