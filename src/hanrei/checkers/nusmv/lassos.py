"""Finds where a trace's loop starts. NuSMV marks every state that equals the last one, and from some
of them the loop is unfair or satisfies the formula."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from hanrei.steps.expressions import Expr
from hanrei.steps.interpreter import Interpreter, State
from hanrei.steps.queries import Formula
from hanrei.steps.system import Fairness


def loop_start(
    interpreter: Interpreter,
    steps: Sequence[int],
    marks: Iterable[int],
    fairness: Iterable[Fairness],
    violated: Formula | Expr | None = None,
) -> int | None:
    """The last mark from which the loop is fair, and the run does not satisfy the LTL formula."""
    states = [
        interpreter.initial,
        *(move.state for move in interpreter.replay(steps) if move.state is not None),
    ]
    for mark in sorted(marks, reverse=True):
        loop = [state for state in states[mark:-1] if interpreter.is_stable(state)]
        if not loop or states[mark] != states[-1] or not _is_fair(interpreter, loop, steps[mark:], fairness):
            continue
        prefix = [state for state in states[:mark] if interpreter.is_stable(state)]
        if violated is None or not _truth(interpreter, violated, prefix + loop, len(prefix))[0]:
            return mark
    return None


def _is_fair(
    interpreter: Interpreter, loop: list[State], steps: Sequence[int], groups: Iterable[Fairness]
) -> bool:
    enabled = [interpreter.enabled(state) for state in loop]
    for group in groups:
        offered = [not group.steps.isdisjoint(each) for each in enabled]
        if (any if group.strong else all)(offered) and group.steps.isdisjoint(steps):
            return False
    return True


def _truth(interpreter: Interpreter, formula: Formula | Expr, states: list[State], start: int) -> list[bool]:
    """Whether the formula holds from each state on, when the state at `start` follows the last."""
    if not isinstance(formula, Formula):
        return list(map(bool, map(interpreter.evaluator(formula), states)))
    operands = [_truth(interpreter, operand, states, start) for operand in formula.operands]
    first, last = operands[0], operands[-1]
    match formula.operator:
        case "!":
            return [not value for value in first]
        case "&&" | "||":
            return list(map(all if formula.operator == "&&" else any, zip(*operands, strict=True)))
        case "->":
            return [b or not a for a, b in zip(first, last, strict=True)]
        case "X":
            return [*first[1:], first[start]]
        case "F":
            first = [True] * len(states)
        case "G":
            last = [False] * len(states)
    truth, later = list(last), formula.operator in ("G", "W")
    for place in reversed([*range(len(states)), *range(start, len(states))]):  # twice round the loop
        later = truth[place] = last[place] or (first[place] and later)
    return truth
