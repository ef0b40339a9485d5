"""Temporal formulas in SMV, which see the stable states only. Each is read in a stable state."""

from collections.abc import Callable

from hanrei.steps.expressions import TRUE, Expr
from hanrei.steps.queries import Ctl, Formula, Ltl, negation
from hanrei.steps.temporal import is_temporal

_CONNECTIVES = {"!": "!{0}", "->": "({0} -> {1})"}
_PLAIN = {
    **{name: f"({name} {{0}})" for name in ("X", "F", "G", "AX", "AF", "AG", "EX", "EF", "EG")},
    "U": "({0} U {1})",
    "W": "(({0} U {1}) | G {0})",
    "W by V": "({1} V ({0} | {1}))",
    "AU": "A [{0} U {1}]",
    "EU": "E [{0} U {1}]",
    "first Ltl": "{0}",
    "first Ctl": "{0}",
}
_SKIPPING = {
    **{name: f"({name} ({{stable}} & {{0}}))" for name in ("F", "AF", "EF")},
    **{name: f"({name} ({{stable}} -> {{0}}))" for name in ("G", "AG", "EG")},
    "X": "(X (!{stable} U ({stable} & {0})))",
    "U": "(({stable} -> {0}) U ({stable} & {1}))",
    "W": "((({stable} -> {0}) U ({stable} & {1})) | G ({stable} -> {0}))",
    "W by V": "(({stable} & {1}) V ({stable} -> ({0} | {1})))",
    "EX": "(EX E [!{stable} U ({stable} & {0})])",
    "AX": "(AX !E [!{stable} U ({stable} & !{0})])",
    "AU": "A [({stable} -> {0}) U ({stable} & {1})]",
    "EU": "E [({stable} -> {0}) U ({stable} & {1})]",
    "first Ltl": "(!{stable} U ({stable} & {0}))",
    "first Ctl": "!E [!{stable} U ({stable} & !{0})]",
}
_DUALS = {"F": "G", "G": "F", "X": "X", "&&": "||", "||": "&&"}
_GOES_ON = Formula("EG", (TRUE,))


def formula_text(query: Ltl | Ctl, stable: str, atom: Callable[[Expr], str]) -> str:
    """`stable` and the atoms are bracketed. Every fair run has stable states without end."""
    patterns = _CONNECTIVES | (_PLAIN if stable == "TRUE" else _SKIPPING)

    def text(formula: Formula | Expr) -> str:
        if not isinstance(formula, Formula):
            return atom(formula)
        operands = [text(operand) for operand in formula.operands]
        if formula.operator in ("&&", "||"):
            return f"({f' {formula.operator[0]} '.join(operands)})"
        # SMV has no W. Each way to say it repeats one operand, which must be the shorter if W is nested.
        is_by_release = formula.operator == "W" and len(operands[0]) > len(operands[1])
        return patterns["W by V" if is_by_release else formula.operator].format(*operands, stable=stable)

    return patterns[f"first {type(query).__name__}"].format(text(query.formula), stable=stable)


def branching(formula: Formula | Expr) -> Formula | Expr | None:
    """A CTL formula that means the same as an LTL one, if it has one of the usual shapes.

    NuSMV checks it much faster. `EG TRUE` holds on every fair run, and makes a trace go on to a loop.
    """
    if not isinstance(formula, Formula) or not is_temporal(formula):
        return negation(_all(negation(formula), _GOES_ON))
    operator, operands = formula.operator, formula.operands
    first, last = operands[0], operands[-1]
    if operator == "->":
        return branching(Formula("||", (negation(first), last)))
    if operator == "!" and isinstance(first, Formula):
        if first.operator == "!":
            return branching(first.operands[0])
        dual = _DUALS.get(first.operator)
        return branching(Formula(dual, tuple(map(negation, first.operands)))) if dual else None
    if operator in ("F", "U", "W"):
        if any(map(is_temporal, operands)):
            return None
        comes = Formula("AF", (last,))
        holds = negation(Formula("EU", (negation(last), _all(*map(negation, operands), _GOES_ON))))
        return {"F": comes, "W": holds, "U": _all(comes, holds)}[operator]
    if operator == "||" and sum(map(is_temporal, operands)) > 1:
        return None
    parts = [part if operator == "||" and not is_temporal(part) else branching(part) for part in operands]
    known = tuple(part for part in parts if part is not None)
    operator = {"G": "AG", "X": "AX"}.get(operator, operator)
    return Formula(operator, known) if len(known) == len(parts) else None


def _all(*formulas: Formula | Expr) -> Formula:
    return Formula("&&", formulas)
