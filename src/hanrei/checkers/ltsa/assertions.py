"""A query about endless runs as fluents, an `assert`, and the observer whose actions they speak of.

A fluent follows actions, and our atoms follow states. So after each step the observer takes one probe,
which tells the truth of every atom at once. It also waits for each group of steps in turn to act or
to be excused, which is fairness.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from hanrei.checkers.ltsa.actions import Actions
from hanrei.checkers.ltsa.boxes import MOST_CASES, Box
from hanrei.checkers.ltsa.guesses import FspTooLarge
from hanrei.checkers.ltsa.names import FspNames, action_set, words
from hanrei.steps.expressions import Expr, all_of, any_of, negate
from hanrei.steps.queries import Formula, Livelock, Ltl
from hanrei.steps.runs import fairness_to_owners
from hanrei.steps.system import OWN_KINDS, STIMULI, Fairness, System

_PREFIXES = {"!": "!", "G": "[]", "F": "<>"}


@dataclass
class FairActions:
    name: str
    served: list[str]
    others: list[str]
    excuses: list[str]  # probes: none of its steps is enabled now (weak), or ever will be again (strong)
    promise: str = ""  # if strong: the process that withdraws the excuse once a step is enabled after all
    can_act: str = ""  # and the fluent that tells it


class Assertion:
    def __init__(
        self, query: Ltl | Livelock, number: int, system: System, actions: Actions, names: FspNames
    ) -> None:
        self._system, self._actions, self._names = system, actions, names
        self.name, self.observer, self.target, self.blocker = (
            names.upper(f"{stem} {number}") for stem in ("formula", "observer", "runs", "no probes of")
        )
        self.seen = f"{self.name}_Seen"
        self._atoms: dict[Expr, str] = {}  # with their fluents

        fairness = system.fairness if isinstance(query, Ltl) else fairness_to_owners(system)
        self.groups = [self._group(group) for group in fairness]
        claim = self._at_next_sight(self._text(query.formula)) if isinstance(query, Ltl) else self._settles()
        self.formula = f"[]<>fair_round -> {claim}"

        sights = self._sights()
        self.sights = [name for probes in sights.values() for name in probes]
        self.fluents = {
            fluent: [
                [name for truths, probes in sights.items() if truths[place] == truth for name in probes]
                for truth in (True, False)
            ]
            for place, fluent in enumerate(self._atoms.values())
        }
        self.unstable = actions.probes("within a step", actions.conditions.where(system.stable, False))
        self.probes = [*self.sights, *self.unstable, *(name for each in self.groups for name in each.excuses)]

    def _sights(self) -> dict[tuple[bool, ...], list[str]]:
        """The probes for each combination of the atoms' truths."""
        conditions = self._actions.conditions
        readings: dict[tuple[bool, ...], list[Box]] = {(): conditions.where(self._system.stable, True)}
        for atom in self._atoms:
            readings = {
                (*truths, truth): found
                for truths, boxes in readings.items()
                for truth in (False, True)
                if (found := conditions.within(boxes, atom, truth))
            }
            if len(readings) > MOST_CASES:
                raise FspTooLarge("the formula and the fairness have too many conditions for FSP")
        return {
            truths: self._actions.probes(f"sees {''.join(str(int(truth)) for truth in truths)}", boxes)
            for truths, boxes in readings.items()
        }

    def _group(self, group: Fairness) -> FairActions:
        actions, can_act = self._actions, self._can_act(group.steps)
        served = self._moves(group.steps)
        others = self._moves(step.id for step in self._system.steps if step.id not in group.steps)
        if group.strong:
            excuse = actions.probes(f"{group.name} rests for good", [{}])
            promise = self._names.upper(f"promise of {group.name}")
            fluent = self._fluent(can_act, f"{group.name} can act")
            return FairActions(group.name, served, others, excuse, promise, fluent)
        rests = actions.conditions.where(all_of(self._system.stable, negate(can_act)), True)
        return FairActions(group.name, served, others, actions.probes(f"{group.name} rests", rests))

    def _settles(self) -> str:
        """After a stimulus to a system at rest, another one comes or the run ends."""
        steps = self._system.steps
        is_busy = self._fluent(self._can_act(step.id for step in steps if step.kind in OWN_KINDS), "busy")
        stimuli = self._moves(step.id for step in steps if step.kind in STIMULI)
        return f"[]((!{is_busy} && {action_set(stimuli)}) -> X <>{action_set([*stimuli, 'idle'])})"

    def _can_act(self, steps: Iterable[int]) -> Expr:
        ids = set(steps)
        return any_of(*(step.guard for step in self._system.steps if step.id in ids))

    def _moves(self, steps: Iterable[int]) -> list[str]:
        ids = set(steps)
        chosen = (action for action in self._actions.of_steps if action.step and action.step.id in ids)
        return [action.name for action in chosen if not action.outcome.ending]

    def _fluent(self, atom: Expr, name: str) -> str:
        if atom not in self._atoms:
            self._atoms[atom] = self._names.upper(name)
        return self._atoms[atom]

    def _at_next_sight(self, text: str) -> str:
        return f"(!{{{self.seen}}} U ({{{self.seen}}} && {text}))"

    def _text(self, formula: Formula | Expr) -> str:
        if not isinstance(formula, Formula):
            return self._fluent(formula, words(formula))
        operands = [self._text(operand) for operand in formula.operands]
        if formula.operator == "X":
            return f"(X {self._at_next_sight(operands[0])})"
        if formula.operator in _PREFIXES:
            return f"({_PREFIXES[formula.operator]}{operands[0]})"
        return f"({f' {formula.operator} '.join(operands)})"
