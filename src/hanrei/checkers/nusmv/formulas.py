"""Temporal formulas in SMV, which see the stable states only. Each is read in a stable state."""

from __future__ import annotations

from collections.abc import Callable

from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Ctl, Formula, Ltl

_CONNECTIVES = {"!": "!{0}", "->": "({0} -> {1})"}
_PLAIN = {
    **{name: f"({name} {{0}})" for name in ("X", "F", "G", "AX", "AF", "AG", "EX", "EF", "EG")},
    "U": "({0} U {1})",
    "W": "(({0} U {1}) | G {0})",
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
    "EX": "(EX E [!{stable} U ({stable} & {0})])",
    "AX": "(AX !E [!{stable} U ({stable} & !{0})])",
    "AU": "A [({stable} -> {0}) U ({stable} & {1})]",
    "EU": "E [({stable} -> {0}) U ({stable} & {1})]",
    "first Ltl": "(!{stable} U ({stable} & {0}))",
    "first Ctl": "!E [!{stable} U ({stable} & !{0})]",
}


def formula_text(query: Ltl | Ctl, stable: str, atom: Callable[[Expr], str]) -> str:
    """`stable` and the atoms are bracketed. Every fair run has stable states without end."""
    patterns = _CONNECTIVES | (_PLAIN if stable == "TRUE" else _SKIPPING)

    def text(formula: Formula | Expr) -> str:
        if not isinstance(formula, Formula):
            return atom(formula)
        operands = [text(operand) for operand in formula.operands]
        if formula.operator in ("&&", "||"):
            return f"({f' {formula.operator[0]} '.join(operands)})"
        return patterns[formula.operator].format(*operands, stable=stable)

    return patterns[f"first {type(query).__name__}"].format(text(query.formula), stable=stable)


def linear(formula: Formula | Expr) -> Formula | Expr:
    """A CTL formula without its A and E."""
    if not isinstance(formula, Formula):
        return formula
    return Formula(formula.operator.lstrip("AE"), tuple(map(linear, formula.operands)))
