"""Evaluates a temporal formula on one run, in three-valued logic. It shares no code with the automata that
the checkers use, so it can test their counterexamples."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from hanrei.steps.expressions import TRUE, Expr
from hanrei.steps.queries import Formula, negation


class TruthValue(IntEnum):
    """In this order, so that `min` is "and" and `max` is "or"."""

    FALSE = 0
    OPEN = 1
    TRUE = 2


def verdict(
    formula: Formula | Expr, truths: Callable[[Expr], Sequence[int]], loop_start: int | None
) -> TruthValue:
    """The formula's value at the start of a fair run, given each atom's truth in each of its states.

    It is OPEN if it depends on other runs, as in CTL, or on how a run without a loop goes on.
    """
    return TruthValue(verdicts(formula, truths, loop_start)[0])


def verdicts(
    formula: Formula | Expr, truths: Callable[[Expr], Sequence[int]], loop_start: int | None
) -> list[int]:
    """The formula's truth value from each state of the run."""

    def values(formula: Formula | Expr) -> list[int]:
        if not isinstance(formula, Formula):
            return [TruthValue.TRUE if truth else TruthValue.FALSE for truth in truths(formula)]
        return combined(formula.operator, [values(operand) for operand in formula.operands], loop_start)

    return values(formula)


def combined(operator: str, parts: list[list[int]], loop_start: int | None) -> list[int]:
    """An operator's verdicts, given those of its operands."""
    match operator:
        case "!":
            return [TruthValue.TRUE - value for value in parts[0]]
        case "&&" | "||":
            return list(map(min if operator == "&&" else max, zip(*parts, strict=True)))
        case "->":
            return [max(TruthValue.TRUE - premise, result) for premise, result in zip(*parts, strict=True)]
    return _temporal(operator, parts, loop_start)


# What the value in this run's next state says about the next state of every run, or of some.
_NEXT = {
    "": (TruthValue.FALSE, TruthValue.OPEN, TruthValue.TRUE),
    "A": (TruthValue.FALSE, TruthValue.OPEN, TruthValue.OPEN),
    "E": (TruthValue.OPEN, TruthValue.OPEN, TruthValue.TRUE),
}


def _temporal(operator: str, parts: list[list[int]], loop_start: int | None) -> list[int]:
    seen_from_before, operator, length = _NEXT[operator[:-1]], operator[-1], len(parts[0])
    if operator == "X":
        after_last = TruthValue.OPEN if loop_start is None else parts[0][loop_start]
        return [seen_from_before[value] for value in (*parts[0][1:], after_last)]
    meanwhile = [TruthValue.TRUE] * length if operator == "F" else parts[0]
    goal = [TruthValue.FALSE] * length if operator == "G" else parts[-1]
    value: int = TruthValue.OPEN
    places = list(range(length))
    if loop_start is not None:
        # Backwards, twice round the loop, from the answer that stands if nothing in it settles the matter.
        value = TruthValue.FALSE if operator in "FU" else TruthValue.TRUE
        places += range(loop_start, length)
    result = [0] * length
    for place in reversed(places):
        value = result[place] = max(goal[place], min(meanwhile[place], seen_from_before[value]))
    return result


def existential(formula: Formula | Expr) -> Formula | Expr:
    """The same CTL formula, written with `!`, `&&`, `||`, EX, EU and EG alone."""
    if not isinstance(formula, Formula):
        return formula
    operands = tuple(map(existential, formula.operands))
    first, last = operands[0], operands[-1]
    match formula.operator:
        case "->":
            return Formula("||", (negation(first), last))
        case "EF":
            return Formula("EU", (TRUE, last))
        case "AX":
            return negation(Formula("EX", (negation(last),)))
        case "AG":
            return negation(Formula("EU", (TRUE, negation(last))))
        case "AF":
            return negation(Formula("EG", (negation(last),)))
        case "AU":
            gives_up = Formula("EU", (negation(last), Formula("&&", (negation(first), negation(last)))))
            return negation(Formula("||", (gives_up, Formula("EG", (negation(last),)))))
    return Formula(formula.operator, operands)


def one_run_shows(formula: Formula | Expr, value: bool) -> bool:
    """Whether, wherever a formula from `existential` has this value, a single run can prove it."""
    if not isinstance(formula, Formula):
        return True
    operator, operands = formula.operator, formula.operands
    if operator == "!":
        return one_run_shows(operands[0], not value)
    if operator in ("&&", "||"):
        needs_all = value == (operator == "&&")
        if needs_all and sum(map(is_temporal, operands)) > 1:
            return False
        return all(one_run_shows(operand, value) for operand in operands)
    return value and (operator == "EX" or not is_temporal(operands[0])) and one_run_shows(operands[-1], True)


def is_temporal(formula: Formula | Expr) -> bool:
    return isinstance(formula, Formula) and (
        formula.operator.isalpha() or any(map(is_temporal, formula.operands))
    )


def without_quantifiers(formula: Formula | Expr) -> Formula | Expr:
    """A CTL formula without its A and E."""
    if not isinstance(formula, Formula):
        return formula
    return Formula(formula.operator.lstrip("AE"), tuple(map(without_quantifiers, formula.operands)))
