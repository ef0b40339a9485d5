"""Prints expressions over cells in SMV, whose booleans, symbols, integers and words never mix."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from hanrei.checkers.nusmv.cells import LARGEST_INTEGER, Cell
from hanrei.checkers.nusmv.sizes import NEXT, Sizes, width
from hanrei.checkers.printing import AND, ATOM, COMPARISON, OR, PRECEDENCE, SUM, Identifiers
from hanrei.steps import expressions as e
from hanrei.steps.expressions import Const, Expr, Named, Op, Var
from hanrei.steps.folding import ARITHMETIC
from hanrei.steps.intervals import satisfying

Symbols = dict[int, str]


class SmvTerm(NamedTuple):
    text: str
    level: int = ATOM  # how tightly it binds

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


class Terms:
    def __init__(self, cells: Iterable[Cell], names: Identifiers) -> None:
        self.cells = {cell.key: cell for cell in cells}
        self.identifiers = {key: names.fresh(cell.name) for key, cell in self.cells.items()}
        self.symbols = {key: _symbols(cell, names) for key, cell in self.cells.items()}
        self.definitions: list[tuple[str, str]] = []
        self.word_groups: list[set[str]] = []  # cells whose bits meet in one comparison
        self._names, self._sizes = names, Sizes(self.cells)
        self._defined: dict[Hashable, SmvTerm] = {}

    def type_of(self, cell: Cell) -> str:
        if cell.symbols:
            return f"{{{', '.join(self.symbols[cell.key].values())}}}"
        if cell.is_word:
            return f"signed word[{width((cell.low, cell.high))}]"
        if len(cell.values) <= cell.high - cell.low or max(-cell.low, cell.high) > LARGEST_INTEGER:
            return f"{{{', '.join(map(str, cell.values))}}}"
        return "boolean" if cell.is_boolean else f"{cell.low}..{cell.high}"

    def becomes(self, key: str, value: Expr) -> str:
        """That the cell's next value is this one."""
        body = value.body if isinstance(value, Named) else value
        return self.condition(Op("==", (Var(NEXT + key), body))).at(AND)

    def define(self, key: Hashable, name: str, body: Callable[[], SmvTerm]) -> SmvTerm:
        if key not in self._defined:
            text = body().text
            self._defined[key] = SmvTerm(self._names.fresh(name))
            self.definitions.append((self._defined[key].text, text))
        return self._defined[key]

    def condition(self, expression: Expr) -> SmvTerm:
        match expression:
            case Const(value):
                return SmvTerm("TRUE" if value else "FALSE")
            case Var() if self._sizes.cell(expression).is_boolean:
                return self._variable(expression)
            case Named(name, body):
                return self.define((expression, bool), name, lambda: self.condition(body))
            case Op("!", (operand,)):
                return SmvTerm("!" + self.condition(operand).at(ATOM))
            case Op("&&", operands):
                return SmvTerm(" & ".join(self.condition(operand).at(AND) for operand in operands), AND)
            case Op("||", operands):
                return SmvTerm(" | ".join(self.condition(operand).at(AND) for operand in operands), OR)
            case Op("?:"):
                return self._cases(expression, self.condition)
            case Op(symbol, (left, right)) if symbol in e.OPPOSITE:
                return self._comparison(symbol, left, right)
            case Op(symbol, operands) if symbol.startswith("fits"):
                result = Op(symbol[-1], operands)
                limits = Op(">=", (result, Const(e.INT_MIN))), Op("<=", (result, Const(e.INT_MAX)))
                return self.condition(e.all_of(*limits))
        return self._comparison("!=", expression, e.ZERO)

    def _comparison(self, symbol: str, left: Expr, right: Expr) -> SmvTerm:
        sizes, sign = self._sizes, "=" if symbol == "==" else symbol
        a, b = sizes.values(left), sizes.values(right)
        if not satisfying(symbol, a, b) or not satisfying(e.OPPOSITE[symbol], a, b):
            return SmvTerm("TRUE" if satisfying(symbol, a, b) else "FALSE")
        if isinstance(right, Const) and sizes.is_boolean(left):
            return self.condition(left if e.BINARY[symbol](1, right.value) else Op("!", (left,)))
        is_equality = symbol in ("==", "!=")
        if is_equality and sizes.is_boolean(left) and sizes.is_boolean(right):
            texts = [self.condition(operand).at(ATOM) for operand in (left, right)]
        elif is_equality and (symbols := self._common_symbols(left, right)):
            texts = [self._symbol(operand, symbols).text for operand in (left, right)]
        elif sizes.is_small_pair(left, right):
            texts = [self._integer(operand).at(SUM) for operand in (left, right)]
        else:
            texts = [self._word(operand, max(width(a), width(b))).at(SUM) for operand in (left, right)]
            keys = (key.removeprefix(NEXT) for key in e.names_read([left, right]))
            self.word_groups.append({key for key in keys if self.cells[key].is_word})
        return SmvTerm(f" {sign} ".join(texts), COMPARISON)

    def _common_symbols(self, left: Expr, right: Expr) -> Symbols:
        """The one enumeration that has every value of both sides; empty if there is none."""
        leaves = self._sizes.leaves(left) | self._sizes.leaves(right)
        enumerations = [self.symbols[self._sizes.cell(leaf).key] for leaf in leaves if isinstance(leaf, Var)]
        symbols = enumerations[0] if enumerations else {}
        others = (leaf for leaf in leaves if not isinstance(leaf, Var))
        are_members = all(isinstance(leaf, Const) and leaf.value in symbols for leaf in others)
        return symbols if are_members and all(other == symbols for other in enumerations) else {}

    def _symbol(self, expression: Expr, symbols: Symbols) -> SmvTerm:
        match expression:
            case Const(value):
                return SmvTerm(symbols[value])
            case Var():
                return self._variable(expression)
            case Named(name, body):
                return self.define((expression, *symbols.items()), name, lambda: self._symbol(body, symbols))
        return self._cases(expression, lambda part: self._symbol(part, symbols))

    def _integer(self, expression: Expr) -> SmvTerm:
        match expression:
            case Const(value, name) if name and name not in ("true", "false"):
                return self.define((name, value), name, lambda: SmvTerm(f"{value:d}"))
            case Const(value):
                return SmvTerm(f"{value:d}")
            case Var() if self._sizes.cell(expression).symbols:
                return self._converted(expression, "number", str)
            case Var() if not self._sizes.cell(expression).is_boolean:
                return self._variable(expression)
            case Named(name, body):
                return self.define((expression, int), name, lambda: self._integer(body))
            case Op("?:"):
                return self._cases(expression, self._integer)
            case Op(symbol) if symbol in ARITHMETIC:
                return self._arithmetic(expression, self._integer)
        return SmvTerm(f"({self.condition(expression).text} ? 1 : 0)")  # bounded search in 2.5 has no toint

    def _word(self, expression: Expr, bits: int) -> SmvTerm:
        """As a signed word of so many bits, which hold its value."""
        sizes = self._sizes
        own = width(sizes.values(expression))
        match expression:
            case Const(value):
                return SmvTerm(_word_constant(value, bits))
            case Var() if sizes.cell(expression).is_word:
                term = self._variable(expression)
            case Var() if not sizes.cell(expression).is_boolean:
                term = self._converted(expression, "word", lambda value: _word_constant(value, own))
            case Named(name, body):
                term = self.define((expression, "word"), name, lambda: self._word(body, own))
            case Op("?:"):
                return self._cases(expression, lambda part: self._word(part, bits))
            case Op(symbol, operands) if symbol in ARITHMETIC:
                own = max(own, *(width(sizes.operand_values(operand)) for operand in operands))
                term = self._arithmetic(expression, lambda part: self._word(part, own))
            case _:
                return self._word(Op("?:", (expression, e.ONE, e.ZERO)), bits)
        return term if own == bits else SmvTerm(f"resize({term.text}, {bits})")

    def _arithmetic(self, operation: Op, operand: Callable[[Expr], SmvTerm]) -> SmvTerm:
        left, right = operation.operands
        sign, level = operation.operator.replace("%", "mod"), PRECEDENCE[operation.operator]
        a, b = operand(left).at(level), operand(right).at(level + 1)
        if operation.operator not in "/%" or (isinstance(right, Const) and right.value):
            return SmvTerm(f"{a} {sign} {b}", level)
        # NuSMV refuses a divisor that could be 0, even where a guard rules that out.
        zero, one = operand(e.ZERO).text, operand(e.ONE).text
        if zero != "0":
            return SmvTerm(f"{a} {sign} ({b} = {zero} ? {one} : {b})", level)
        low, high = self._sizes.values(right)
        rows = [(f"{b} = {value}", f"{a} {sign} {value}") for value in range(low, high + 1) if value]
        return _table([*rows, ("TRUE", zero)])

    def _cases(self, choice: Expr, value: Callable[[Expr], SmvTerm]) -> SmvTerm:
        rows = []
        while isinstance(choice, Op) and choice.operator == "?:":
            test, then, choice = choice.operands
            rows.append((self.condition(test).text, value(then).text))
        if len(rows) == 1:
            return SmvTerm(f"({rows[0][0]} ? {rows[0][1]} : {value(choice).text})")
        return _table([*rows, ("TRUE", value(choice).text)])

    def _variable(self, variable: Var, identifier: str = "") -> SmvTerm:
        identifier = identifier or self.identifiers[self._sizes.cell(variable).key]
        return SmvTerm(f"next({identifier})" if variable.name.startswith(NEXT) else identifier)

    def _converted(self, variable: Var, sort: str, constant: Callable[[int], str]) -> SmvTerm:
        cell = self._sizes.cell(variable)

        def table() -> SmvTerm:
            values = self.symbols[cell.key] or {n: str(n) for n in cell.values}
            rows = [(f"{self.identifiers[cell.key]} = {text}", constant(n)) for n, text in values.items()]
            return _table([*rows[:-1], ("TRUE", rows[-1][1])])

        return self._variable(variable, self.define((cell.key, sort), f"{cell.name} {sort}", table).text)


def _symbols(cell: Cell, names: Identifiers) -> Symbols:
    """A different identifier for each value. Enumerations share those of the same name."""
    uses, symbols = Counter[str](), {}
    for value, name in cell.symbols.items():
        uses[name] += 1
        symbols[value] = names.of(("symbol", name, uses[name]), name)
    return symbols


def _word_constant(value: int, bits: int) -> str:
    return f"{'-' if value < 0 else ''}0sd{bits}_{min(abs(value), 2 ** (bits - 1) - 1)}"


def _table(rows: list[tuple[str, str]]) -> SmvTerm:
    return SmvTerm(f"case {' '.join(f'{test} : {value};' for test, value in rows)} esac")
