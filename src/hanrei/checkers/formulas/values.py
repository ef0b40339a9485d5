"""An expression's value in each row of a table. What the table cannot tell is None."""

import operator
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from hanrei.steps.expressions import BINARY
from hanrei.tables.table import Table
from hanrei.tables.timeline import Term

Series = Sequence[Any]


def _members(value: Any) -> frozenset[Any]:
    return frozenset(value if isinstance(value, frozenset | range) else [value])


_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    **{sign: BINARY[sign] for sign in "+-*/%"},
    "<<": lambda a, b: a << b if b < 32 else None,
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "~": operator.invert,
    "minus": operator.neg,
    "!": operator.not_,
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
    "->": lambda a, b: bool(not a or b),
    "<->": lambda a, b: bool(a) == bool(b),
    "xor": lambda a, b: bool(a) != bool(b),
    "abs": abs,
    "min": min,
    "max": max,
    "toint": int,
    "bool": bool,
    "count": lambda *truths: sum(truths),
}
_ON_ANY: dict[str, Callable[..., Any]] = {
    "=": operator.eq,
    **{sign: BINARY[sign] for sign in ("!=", "<", "<=", ">", ">=")},
    "?": lambda condition, chosen, other: chosen if condition else other,
    "{}": lambda *members: frozenset(members),
    "..": lambda low, high: range(low, high + 1),
    "union": lambda one, other: _members(one) | _members(other),
    "in": lambda part, whole: _members(part) <= _members(whole),
}


def _applied(name: str, *values: Any) -> Any:
    function = _ON_ANY.get(name) or (all(isinstance(v, int) for v in values) and _ON_INTEGERS.get(name))
    try:
        return function(*values) if function and None not in values else None
    except (ArithmeticError, TypeError, ValueError):
        return None


class Valuation:
    """A checker's subclass says what its cells and constants mean."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.symbols = {value for column in table.columns.values() for value in column.values}
        self.reads: dict[str, None] = {}  # the columns used since it was last cleared

    def cell(self, text: str) -> Any:
        return int(text) if text.removeprefix("-").isdecimal() else text or None

    def constant(self, name: str) -> Any:
        """The value of a name that has no column."""
        return int(name) if name.isdecimal() else None

    def special(self, node: Term) -> Series | None:
        """The values of a construct that only this language has."""
        return None

    def texts(self, name: str) -> list[str] | None:
        if name not in self.table.columns:
            return None
        self.reads[name] = None
        return list(self.table.columns[name].cells(len(self.table)))

    def of(self, node: Term) -> Series:
        if (special := self.special(node)) is not None:
            return special
        if node.operator in ("", ".", "[]"):
            return self.along(self.names(node), self.variable)
        name, operands = node.operator, node.operands
        if name == "()":
            name, operands = operands[0].text, operands[1:]
        return list(map(cache(lambda *values: _applied(name, *values)), *map(self.of, operands)))

    def variable(self, name: str) -> Series:
        if (texts := self.texts(name)) is None:
            return [self.constant(name)] * len(self.table)
        return list(map(cache(self.cell), texts))

    def names(self, node: Term) -> Sequence[str]:
        """What a path such as `a[i].b` names, in each row."""
        if node.operator == "[]":
            pairs = zip(self.names(node.operands[0]), self.of(node.operands[1]), strict=True)
            return [f"{name}[{index}]" for name, index in pairs]
        if node.operator == ".":
            return [f"{name}.{node.operands[1].text}" for name in self.names(node.operands[0])]
        return [node.text] * len(self.table)

    def along(self, names: Sequence[str], series: Callable[[str], Series]) -> Series:
        found = {name: series(name) for name in dict.fromkeys(names)}
        return [found[name][row] for row, name in enumerate(names)]
