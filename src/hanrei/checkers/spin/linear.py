"""The CTL formulas that ask the same as a simpler query."""

from __future__ import annotations

from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, Formula, Ltl, Query, Reach


def simplest(query: Query) -> Query:
    """An equivalent Reach or Ltl, which SPIN decides as it searches; else the query itself."""
    if not isinstance(query, Ctl):
        return query
    match query.formula:
        case Formula("AG", (operand,)) if (invariant := _condition(operand)) is not None:
            return Reach(e.negate(invariant))
    linear = _linear(query.formula)
    return query if linear is None else Ltl(linear)


def _condition(formula: Formula | e.Expr) -> e.Expr | None:
    """The formula as an expression, if it has no temporal operator."""
    if not isinstance(formula, Formula):
        return formula
    parts = [part for part in map(_condition, formula.operands) if part is not None]
    if formula.operator not in ("!", "&&", "||", "->") or len(parts) < len(formula.operands):
        return None
    if formula.operator == "->":
        return e.any_of(e.negate(parts[0]), parts[1])
    return e.apply(formula.operator, tuple(parts))


def _linear(formula: Formula | e.Expr) -> Formula | e.Expr | None:
    """A formula that all runs from a state satisfy exactly if the state satisfies the one given."""
    if (condition := _condition(formula)) is not None:
        return condition
    assert isinstance(formula, Formula)
    temporal = [_condition(operand) is None for operand in formula.operands]
    match formula.operator:
        case "AG" | "AX" | "&&":
            distributes = True
        case "AF" | "AU":
            distributes = not any(temporal)
        case "||":
            distributes = sum(temporal) == 1
        case "->":
            distributes = not temporal[0]
        case _:
            distributes = False
    parts = [part for part in map(_linear, formula.operands) if part is not None]
    if not distributes or len(parts) < len(formula.operands):
        return None
    return Formula(formula.operator.removeprefix("A"), tuple(parts))
