"""The sets of states that queries ask about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from hanrei.checkers.nusmv.relation import Emission, SymbolicStep, TransitionRelation
from hanrei.steps import expressions as e
from hanrei.steps.expressions import Const, Expr
from hanrei.steps.queries import End, Occurs, ProgressGoal, Reach
from hanrei.steps.statements import Label
from hanrei.steps.system import AmpleSet


class Goals:
    def __init__(self, relation: TransitionRelation) -> None:
        self.read, self._moves = relation.reader.read, relation.moves
        self._enabled = {move.step.id: move.enabled for move in relation.moves}
        self.stable = _name("stable", self.read(relation.system.stable))
        self.ended = _name("ended", e.negate(self.enabled(self._enabled)))
        self.can_fail = _name("can fail", e.any_of(*(e.all_of(m.enabled, m.fails) for m in self._moves)))
        self._emissions: defaultdict[Label, list[tuple[int, SymbolicStep, Emission]]] = defaultdict(list)
        for move in relation.moves:
            for number, emission in enumerate(move.emissions):
                self._emissions[emission.label].append((number, move, emission))

    def enabled(self, steps: Iterable[int]) -> Expr:
        return e.any_of(*(self._enabled[step] for step in sorted(steps) if step in self._enabled))

    def turns(self, priorities: Sequence[AmpleSet]) -> dict[int, Expr]:
        """For each step, the states in which the priorities let it be taken."""
        none_so_far: Expr = e.TRUE
        firsts = []
        for priority in priorities:
            holds = e.named("priority", e.all_of(self.stable, self.read(priority.condition)))
            firsts.append(e.all_of(none_so_far, holds))
            none_so_far = e.named("no priority", e.all_of(none_so_far, e.negate(holds)))
        turns = dict.fromkeys(self._enabled, none_so_far)
        for priority, is_first in zip(priorities, firsts, strict=True):
            turns |= dict.fromkeys(priority.steps, e.named("turn", e.any_of(is_first, none_so_far)))
        return turns

    def of(self, query: Reach | End | Occurs) -> dict[int, Expr]:
        """For each variant, the states in which its run ends, or from which its last step is taken."""
        if not isinstance(query, Occurs):
            is_over = self.ended if isinstance(query, End) else e.TRUE
            return {0: e.all_of(self.stable, is_over, self.read(query.condition))}
        ways: defaultdict[Expr, list[Expr]] = defaultdict(list)
        for move, emission in self._emitting(query.labels):
            value = emission.first_value if query.variants else e.ZERO
            ways[value].append(e.all_of(move.enabled, emission.condition))
        variants: defaultdict[int, list[Expr]] = defaultdict(list)
        for value, conditions in ways.items():
            is_emitted = e.any_of(*conditions)
            if isinstance(value, Const):
                variants[value.value].append(is_emitted)
                continue
            is_emitted = e.named("emitted", is_emitted)
            for variant in range(query.variants):
                variants[variant].append(e.all_of(is_emitted, e.equal(value, Const(variant))))
        return {variant: e.any_of(*variants[variant]) for variant in sorted(variants)} or {0: e.FALSE}

    def way_out(self, goal: ProgressGoal) -> Expr:
        """The g of `AG EF g`: the states in which the goal is reached, or a run can end or fail."""
        emits = [e.all_of(move.enabled, each.condition) for move, each in self._emitting([goal.label])]
        is_met = e.all_of(self.stable, self.read(goal.condition))
        return _name(goal.name, e.any_of(is_met, *emits, self.ended, self.can_fail))

    def _emitting(self, labels: Iterable[Label]) -> list[tuple[SymbolicStep, Emission]]:
        """In the order of the steps, so that the text does not depend on how a set is hashed."""
        found = [each for label in labels for each in self._emissions.get(label, ())]
        return [(move, emission) for _, move, emission in sorted(found, key=lambda x: (x[1].step.id, x[0]))]


def _name(name: str, condition: Expr) -> Expr:
    return condition if isinstance(condition, Const) else e.Named(name, condition)
