"""Never claims that accept the fair runs which break a formula.

pan's own fairness is between processes, and there is only one. So a counter, `awaited`, goes through the
groups in turn. It passes a group when one of its steps is taken, or a weak one when it is not enabled.
A claim may also shun a strong group, which passes it for good and drops every run that enables it again.
A claim accepts when its automaton does and the counter has come round; the counter then starts again.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hanrei.checkers.printing import AND
from hanrei.checkers.spin.expressions import Expressions
from hanrei.checkers.spin.names import PromelaNames
from hanrei.steps import expressions as e
from hanrei.steps.queries import Formula, Ltl, negation
from hanrei.steps.system import Step, System

Move = tuple[str, list[str], str]  # guard, statements, and the target's label


class FairnessTerm(NamedTuple):
    name: str
    enabled: str
    shunned: str  # the variable of a strong group; empty for a weak one


class ClaimState(NamedTuple):
    """A state of a claim. It is labelled as accepting only on arrival, for one move."""

    label: str
    moves: list[Move]
    formula: str = ""  # the one whose automaton starts here


class Claims:
    def __init__(
        self, system: System, queries: Sequence[Ltl], names: PromelaNames, expressions: Expressions
    ) -> None:
        self._system, self._fresh, self._text = system, names.identifiers.fresh, expressions.text
        self.groups: list[FairnessTerm] = []
        self._groups_of: dict[int, list[int]] = {}
        if queries:
            self._add_groups()
        self.stable = self._text(system.stable, AND) if queries and system.stable != e.TRUE else ""
        self.claims: dict[Ltl, int] = {}  # each one's value of `formula`
        # All are in one never claim, so that one pan serves them. Among several, pan keeps a claim's first
        # state in a byte, and one that does not fit passes in silence.
        self.places = [ClaimState(self._fresh("claim_start"), [])]
        self.declined: dict[Ltl, str] = {}
        for query in queries:
            self._add_claim(query)

    def served_by(self, step: Step) -> list[str]:
        return [f"served({group});" for group in self._groups_of.get(step.id, ())] if self.claims else []

    def _add_groups(self) -> None:
        guards = {step.id: step.guard for step in self._system.steps}
        for number, group in enumerate(self._system.fairness):
            steps = sorted(group.steps & guards.keys())
            enabled = e.Named(f"can_{group.name}", e.any_of(*(guards[step] for step in steps)))
            shunned = self._fresh(f"v_shunned_{group.name}") if group.strong else ""
            self.groups.append(FairnessTerm(group.name, self._text(enabled), shunned))
            for step in steps:
                self._groups_of.setdefault(step, []).append(number)

    def _add_claim(self, query: Ltl) -> None:
        from hanrei.checkers.automata import TooLarge, buchi

        try:
            automaton = buchi(negation(query.formula))
        except TooLarge as reason:
            self.declined[query] = str(reason)
            return
        number = len(self.claims) + 1
        labels = [self._fresh(f"claim{number}_s{state}") for state in range(len(automaton.transitions))]
        accepting = {state: self._fresh(f"accept_{labels[state]}") for state in automaton.accepting}
        places = []
        for state, transitions in enumerate(automaton.transitions):
            moves: list[Move] = [("passing", [], labels[state])] if self.stable else []
            for transition in transitions:
                condition, target = automaton.condition(transition), transition.target
                guard = "readable" if condition == e.TRUE else f"readable && {self._text(condition, AND)}"
                moves += self._moves(guard, labels[target], accepting.get(target))
            places.append(ClaimState(labels[state], moves))
            if state in accepting:
                places.append(ClaimState(accepting[state], moves))
        if not accepting:  # pan seeks no cycles in a program without such a label
            places.append(ClaimState(self._fresh("accept_nothing"), []))
        self.claims[query] = number
        first = places[0]
        entries = ((f"formula == {number} && {guard}", does, target) for guard, does, target in first.moves)
        self.places[0].moves.extend(entries)
        self.places += [first._replace(formula=f"{number}: {self._formula(query.formula)}"), *places[1:]]

    def _moves(self, guard: str, label: str, accepting: str | None) -> Iterator[Move]:
        if not self.groups:
            yield guard, [], accepting or label
        elif not accepting:
            yield guard, ["pass_groups()"], label
        else:
            yield f"{guard} && awaited == ALL_SERVED", ["awaited = 0", "pass_groups()"], accepting
            yield f"{guard} && awaited != ALL_SERVED", ["pass_groups()"], label
            if any(group.shunned for group in self.groups):
                yield f"{guard} && awaits_strong", ["shun()", "pass_groups()"], label

    def _formula(self, formula: Formula | e.Expr) -> str:
        if not isinstance(formula, Formula):
            return f"({self._text(formula)})"
        parts = [self._formula(operand) for operand in formula.operands]
        operator = formula.operator
        return f"({f' {operator} '.join(parts)})" if parts[1:] else f"{operator} {' '.join(parts)}"
