"""The values of Promela's expressions along a replay."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from hanrei.checkers.formulas.syntax import Notation, parse
from hanrei.checkers.formulas.terms import term_of
from hanrei.checkers.formulas.values import Series, Valuation
from hanrei.checkers.spin.handwritten.outline import Outline
from hanrei.checkers.spin.handwritten.replays import proctype_of
from hanrei.tables.table import Column, Table
from hanrei.tables.timeline import Term

_LEVELS = ("-> <->", "||", "&&", "U V W", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %")
_PREFIXES = {"[]": "G", "<>": "F", "X": "X", "!": "!", "-": "minus", "~": "~"}
_NOTATION = Notation(
    re.compile(r"\w+|\[\]|<>|<->|->|[=!<>]=|<<|>>|&&|\|\||\?\??\[|\S"),
    {mark: (name, 20) for mark, name in _PREFIXES.items()},  # SPIN prints every operand in brackets
    {each: (each.replace("==", "="), level) for level, row in enumerate(_LEVELS, 1) for each in row.split()},
    members=(".", "@", ":"),
)
_CHANNEL_TESTS: dict[str, Callable[[int, int], int]] = {
    "len": lambda length, capacity: length,
    "empty": lambda length, capacity: not length,
    "nempty": lambda length, capacity: length > 0,
    "full": lambda length, capacity: length == capacity,
    "nfull": lambda length, capacity: length < capacity,
}


def readable(formula: str) -> Term:
    return _respelt(parse(formula, _NOTATION))


def formula_term(formula: str, table: Table, outline: Outline, states: Mapping[str, Column]) -> Term:
    """`states` has each process's state number in each row, if they are known."""
    return term_of(readable(formula), _PromelaValuation(table, outline, states))


def _respelt(node: Term) -> Term:
    """Without the brackets that SPIN adds, and with the implications that it rewrites."""
    operands, operator = tuple(map(_respelt, node.operands)), node.operator
    if operator == "||" and operands[0].operator == "!":
        operands, operator = (operands[0].operands[0], operands[1]), "->"
    marks = {name: mark for mark, name in _PREFIXES.items()} if len(operands) == 1 else {}
    infixes = {name: (mark, level) for mark, (name, level) in _NOTATION.infixes.items()}

    def inner(operand: Term) -> str:
        level = infixes[operand.operator][1] if operand.operator in infixes else None
        is_clear = level is None or (not marks and infixes[operator][1] < 5 < 7 < level)
        is_chain = operator in ("&&", "||") and operand.operator == operator
        return operand.text if is_clear or is_chain else f"({operand.text})"

    if operator in marks:
        return Term(marks[operator] + " " * (operator in "GFX") + inner(operands[0]), operator, operands)
    if operator in infixes:
        return Term(f" {infixes[operator][0]} ".join(map(inner, operands)), operator, operands)
    return replace(node, operands=operands)


class _PromelaValuation(Valuation):
    def __init__(self, table: Table, outline: Outline, states: Mapping[str, Column]) -> None:
        super().__init__(table)
        self._outline, self._states = outline, states

    def cell(self, text: str) -> Any:
        return self._outline.mtypes.get(text) or super().cell(text)

    def constant(self, name: str) -> Any:
        is_known = name.isdecimal() or name in self._outline.mtypes or name in self.symbols
        return self.cell(name) if is_known else {"true": 1, "false": 0}.get(name)

    def special(self, node: Term) -> Series | None:
        first, last = (node.operands[0], node.operands[-1]) if node.operands else (node, node)
        if node.operator == "()" and first.text in _CHANNEL_TESTS:
            return self.along(self.names(last), partial(self._channel_test, first.text))
        if node.operator in ("?[]", "??[]"):
            return self.along(self.names(first), partial(self._poll, node))
        if node.operator == "@":
            return self.along(self._processes(first), partial(self._is_at, last.text))
        if node.operator == ":":
            return self.along([f"{each}:{last.text}" for each in self._processes(first)], self.variable)
        return None

    def _processes(self, node: Term) -> list[str]:
        """A proctype alone stands for its instance with the lowest number."""
        instances = [name for name in self._states if proctype_of(name) == node.text]
        instances.sort(key=lambda name: (len(name), name))
        return instances[:1] * len(self.table) or list(self.names(node))

    def _is_at(self, label: str, process: str) -> Series:
        state = self._outline.labels.get((proctype_of(process), label))
        if state is None or not self._states or "[" not in process:
            return [None] * len(self.table)
        column = self._states.get(process, Column(process))
        return [each == str(state) for each in column.cells(len(self.table))]

    def _contents(self, channel: str, test: Callable[[list[str]], Any]) -> Series:
        if (texts := self.texts(channel)) is None:
            return [None] * len(self.table)
        return list(map(cache(lambda text: test(re.findall(r"\[(.*?)\]", text))), texts))

    def _channel_test(self, name: str, channel: str) -> Series:
        capacity = self._outline.capacities.get(channel, 0)
        if "full" in name and not capacity:
            return [None] * len(self.table)
        return self._contents(channel, lambda messages: _CHANNEL_TESTS[name](len(messages), capacity))

    def _poll(self, node: Term, channel: str) -> Series:
        """A variable matches any value."""
        fields = node.operands[1:]
        if any(field.operator for field in fields):
            return [None] * len(self.table)
        wanted = [None if field.text in self.table.columns else self.constant(field.text) for field in fields]

        def matches(messages: list[str]) -> bool:
            polled = messages if node.operator == "??[]" else messages[:1]
            pairings = (zip(wanted, message.split(","), strict=False) for message in polled)
            return any(all(w in (None, self.cell(text)) for w, text in pairs) for pairs in pairings)

        return self._contents(channel, matches)
