"""Groups of steps, and the code that decides after each step whose turn it is.

A state in which only one step is to be taken is passed within an atomic sequence, so pan does not store it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hanrei.checkers.spin.effects import selection
from hanrei.checkers.spin.expressions import Expressions
from hanrei.checkers.spin.names import PromelaNames
from hanrei.steps import expressions as e
from hanrei.steps.system import Step, System

# States passed in a row. Nothing is remembered of them, so this bounds the work that is done twice.
MOST_PASSED = 200
STEPS_IN_A_GROUP = 12  # pan tries a group's options one by one
MOST_PRIORITIES, MOST_PARTS = 300, 100  # a d_step must hold their tests


class StepGroup(NamedTuple):
    label: str
    number: str  # the name of its value of `turn`
    steps: Sequence[Step]
    enabled: str  # a macro: how many of its steps are
    can_lead: bool  # whether it can have a turn of its own


class TurnTaking:
    def __init__(self, system: System, names: PromelaNames, expressions: Expressions) -> None:
        self._system, self._fresh, self._text = system, names.identifiers.fresh, expressions.text
        self.groups: list[StepGroup] = []
        left = {step.id: step for step in system.steps if step.kind != "continuation"}
        continuations = [step for step in system.steps if step.kind == "continuation"]
        self._continuations = [self._group("continue", part, True) for part in _parts(continuations)]
        self._priorities: list[tuple[e.Expr, StepGroup]] = []
        for priority in system.priorities[:MOST_PRIORITIES]:
            if steps := [left.pop(number) for number in sorted(priority.steps & left.keys())]:
                self._priorities.append((priority.condition, self._group(steps[0].owner, steps, True)))
        owners = list(dict.fromkeys(step.owner for step in left.values()))
        for part in _parts(sorted(left.values(), key=lambda step: owners.index(step.owner))):
            self._group(part[0].owner if part[0].owner == part[-1].owner else "others", part, False)

    def decision(self, can_fail: bool, most_passed: int) -> list[str]:
        """Sets `turn`, and `passed` if the state need not be stored."""
        branches = [("!running", ["turn = NOBODY;"])] if can_fail else []
        if self._continuations:
            first, *others = self._continuations
            lines = [f"turn = {first.number};", f"choices = {first.enabled};"]
            for group in others:
                lines.append(f"turn = (choices == 0 -> {group.number} : turn);")
                lines.append(f"choices = choices + {group.enabled};")
            lines.append("turn = (choices == 1 -> turn : EVERYBODY);")
            branches.append((self._text(e.negate(self._system.stable)), lines))
        for condition, group in self._priorities:
            lines = [f"choices = {group.enabled};", f"turn = (choices > 0 -> {group.number} : EVERYBODY);"]
            branches.append((self._text(condition), lines))
        lines = selection(branches, ["turn = EVERYBODY;"])
        if most_passed:
            lines.append(f"passed = (choices == 1 && passed < {most_passed} -> passed + 1 : 0);")
        return [*lines, "choices = 0;"]

    def _group(self, name: str, steps: Sequence[Step], can_lead: bool) -> StepGroup:
        count = _sum([_truth(step.guard) for step in steps])
        enabled = self._text(e.Named(f"enabled_{name}", count))
        group = StepGroup(self._fresh(f"steps_{name}"), self._fresh(f"turn_{name}"), steps, enabled, can_lead)
        self.groups.append(group)
        return group


def _parts(steps: Sequence[Step]) -> Iterator[Sequence[Step]]:
    size = max(STEPS_IN_A_GROUP, len(steps) // MOST_PARTS + 1)
    return (steps[start : start + size] for start in range(0, len(steps), size))


def _truth(guard: e.Expr) -> e.Expr:
    is_truth = isinstance(guard, e.Op) and guard.operator in ("&&", "||", "!", *e.OPPOSITE)
    return guard if is_truth else e.binary("!=", guard, e.ZERO)


def _sum(terms: Sequence[e.Expr]) -> e.Expr:
    """Balanced, since printers and parsers recurse."""
    half = (len(terms) + 1) // 2
    return e.Op("+", (_sum(terms[:half]), _sum(terms[half:]))) if terms[1:] else terms[0]
