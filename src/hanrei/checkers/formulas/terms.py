"""Rewrites a parsed formula for a timeline, and gives each of its atoms a truth in each row."""

from collections.abc import Sequence

from hanrei.checkers.formulas.values import Valuation
from hanrei.steps.temporal import TruthValue, combined
from hanrei.tables.timeline import TRUTHS, Labelling, Term, subterms

_FUTURE = {"X", "F", "G", "U", "W", "AX", "AF", "AG", "AU", "EX", "EF", "EG", "EU"}
_CONNECTIVES = {"!", "&&", "||", "->"}
_PAST = {"Y", "Z", "H", "O", "S", "T"}


def term_of(node: Term, valuation: Valuation) -> Term:
    if _is_temporal(node):
        node = _plainer(node)
    if node.operator in _FUTURE | _CONNECTIVES:
        return Term(node.text, node.operator, tuple(term_of(part, valuation) for part in node.operands))
    valuation.reads.clear()
    truths = _looking_back(node, valuation) if node.operator in _PAST else _truths(node, valuation)
    return Term(node.text, truths=truths, reads=tuple(valuation.reads))


def value_of(formula: Term, loop_start: int | None) -> TruthValue:
    return TruthValue(Labelling(formula, loop_start).strands[formula].values[0])


def _is_temporal(node: Term) -> bool:
    return not {"V", *_FUTURE, *_PAST}.isdisjoint(part.operator for part, _ in subterms(node))


def _truths(node: Term, valuation: Valuation) -> list[bool | None]:
    return [bool(value) if isinstance(value, int) else None for value in valuation.of(node)]


def _plainer(node: Term) -> Term:
    """Release and equivalence, in the operators that a timeline has."""
    if node.operator not in ("V", "<->", "xor"):
        return node
    left, right = node.operands

    def joined(one: Term, operator: str, other: Term) -> Term:
        return Term(f"({one.text}) {operator} ({other.text})", operator, (one, other))

    if node.operator == "V":
        return Term(node.text, "W", (right, joined(left, "&&", right)))
    if node.operator == "xor":
        right = Term(f"!({right.text})", "!", (right,))
    return Term(node.text, "&&", (joined(left, "->", right), joined(right, "->", left)))


def _looking_back(node: Term, valuation: Valuation) -> list[bool | None]:
    """The past differs from one round of a loop to the next, so a row has a value only if all agree."""
    length, loop = len(valuation.table), valuation.table.loop_start
    rows = list(range(length))
    if loop is not None:  # each past operator takes at most one more round to settle
        rows = rows[: max(length - 1, loop + 1)]
        rows += rows[loop:] * (1 + sum(part.operator in _PAST for part, _ in subterms(node)))
    seen: list[set[int]] = [set() for _ in range(length)]
    for row, value in zip(rows, _past(node, rows, valuation), strict=True):
        seen[row].add(value)
    seen[-1] = seen[-1] or seen[loop or 0]
    return [TRUTHS[min(values)] if len(values) == 1 else None for values in seen]


def _past(node: Term, rows: Sequence[int], valuation: Valuation) -> list[int]:
    if node.operator not in _PAST | _CONNECTIVES:
        truths = _truths(node, valuation)
        return [TRUTHS.index(truths[row]) for row in rows]
    parts = [_past(part, rows, valuation) for part in node.operands]
    if node.operator in _CONNECTIVES:
        return combined(node.operator, parts, None)
    value: int = TruthValue.TRUE if node.operator in "ZHT" else TruthValue.FALSE
    if node.operator in "YZ":
        return [value, *parts[0][:-1]]
    values = []
    for first, last in zip(parts[0], parts[-1], strict=True):
        if node.operator in "OS":
            value = max(last, value if node.operator == "O" else min(first, value))
        else:
            value = min(last, value if node.operator == "H" else max(first, value))
        values.append(value)
    return values
