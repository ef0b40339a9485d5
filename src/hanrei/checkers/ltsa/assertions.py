"""An LTL query as fluents, an `assert`, and the observer whose actions they speak of.

A fluent follows actions, and ours follow states. So after each step the observer takes one probe, which
tells the truth of every atom at once. It also serves the groups of steps in turn, which is weak fairness.
"""

from __future__ import annotations

from dataclasses import dataclass

from hanrei.checkers.ltsa.actions import Actions
from hanrei.checkers.ltsa.boxes import Box
from hanrei.checkers.ltsa.names import Names
from hanrei.steps.expressions import Const, Expr, Field, Named, Op, Var, all_of, any_of, negate
from hanrei.steps.queries import Formula, Ltl, atoms
from hanrei.steps.system import System

_PREFIXES = {"!": "!", "G": "[]", "F": "<>"}
_WORDS = {"==": "is", "!=": "is not", "<": "below", "<=": "at most", ">": "above", ">=": "at least"}
_WORDS |= {"&&": "and", "||": "or", "+": "plus", "-": "minus"}


@dataclass
class Group:
    name: str
    served: list[str]
    others: list[str]
    skipped: list[str]  # probes: none of its steps is enabled


class Assertion:
    def __init__(self, query: Ltl, number: int, system: System, actions: Actions, names: Names) -> None:
        self.query, splitter = query, actions.splitter
        self.name, self.observer, self.target, self.blocker = (
            names.upper(f"{stem} {number}") for stem in ("formula", "observer", "runs", "no probes of")
        )
        self.seen = f"{self.name}_Seen"
        self._fluent = {atom: names.upper(words(atom)) for atom in dict.fromkeys(atoms(query.formula))}
        readings: dict[tuple[bool, ...], list[Box]] = {(): splitter.where(system.stable, {})}
        for atom in self._fluent:
            readings = {
                (*truths, truth): found
                for truths, boxes in readings.items()
                for truth in (False, True)
                if (found := [each for box in boxes for each in splitter.where(atom, box, truth)])
            }
        probes = {
            truths: actions.probes(f"sees {''.join(str(int(truth)) for truth in truths)}", boxes)
            for truths, boxes in readings.items()
        }
        self.sights = [name for each in probes.values() for name in each]
        self.fluents = {
            fluent: [
                [name for truths, each in probes.items() if truths[place] == truth for name in each]
                for truth in (True, False)
            ]
            for place, fluent in enumerate(self._fluent.values())
        }
        self.unstable = actions.probes("within a step", splitter.where(system.stable, {}, False))
        self.groups = []
        moves = [
            (each.name, each.step.id) for each in actions.of_steps if each.step and not each.outcome.ending
        ]
        self.moves = [name for name, _ in moves]
        for group in system.fairness:
            can_act = any_of(*(step.guard for step in system.steps if step.id in group.steps))
            rests = splitter.where(all_of(system.stable, negate(can_act)), {})
            served = [name for name, step in moves if step in group.steps]
            others = [name for name, step in moves if step not in group.steps]
            self.groups.append(
                Group(group.name, served, others, actions.probes(f"{group.name} rests", rests))
            )
        self.probes = [*self.sights, *self.unstable, *(name for each in self.groups for name in each.skipped)]
        self.formula = self._at_next_sight(self._text(query.formula))

    def _at_next_sight(self, text: str) -> str:
        return f"(!{{{self.seen}}} U ({{{self.seen}}} && {text}))"

    def _text(self, formula: Formula | Expr) -> str:
        if not isinstance(formula, Formula):
            return self._fluent[formula]
        operands = [self._text(operand) for operand in formula.operands]
        if formula.operator == "X":
            return f"(X {self._at_next_sight(operands[0])})"
        if formula.operator in _PREFIXES:
            return f"({_PREFIXES[formula.operator]}{operands[0]})"
        return f"({f' {formula.operator} '.join(operands)})"


def words(expression: Expr) -> str:
    """What to name a condition after."""
    match expression:
        case Const(value, name):
            return name or str(value).replace("-", "minus ")
        case Var(name) | Named(name):
            return name
        case Op("!", (operand,)):
            return f"not {words(operand)}"
        case Op(symbol, operands):
            return f" {_WORDS.get(symbol, '')} ".join(map(words, operands[:4]))
    return "field" if isinstance(expression, Field) else f"{expression.queue} {type(expression).__name__}"
