"""Integer expressions over a step system's state. False is 0 and true is 1."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

INT_MIN, INT_MAX = -(2**31), 2**31 - 1


@dataclass(frozen=True, slots=True)
class Const:
    value: int
    name: str = field(default="", compare=False)  # what the value stands for, for printers


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class Op:
    """`&&` and `||` take any number of operands; they and `?:` evaluate only those they need.

    The others are `!` and the keys of BINARY. `/` and `%` truncate, as in C. Whoever builds a system
    tests `fits+`, `fits-`, `fits*` and the divisor first, so no evaluated operation leaves 32 bits.
    """

    operator: str
    operands: "tuple[Expr, ...]"


@dataclass(frozen=True, slots=True, eq=False)
class Named:
    """An expression that many others share, to be printed once. Names need not be unique."""

    name: str
    body: "Expr"


@dataclass(frozen=True, slots=True)
class Length:
    """How many events a queue holds, or how many of them are not deferred."""

    queue: str
    ready_only: bool = False


@dataclass(frozen=True, slots=True)
class Head:
    """A field of the first event that is not deferred; 0 if there is none."""

    queue: str
    field: int = 0


@dataclass(frozen=True, slots=True)
class Field:
    """In a queue's `deferred` alone, and never inside a Named: a field of the event in question."""

    field: int = 0


Expr = Const | Var | Op | Named | Length | Head | Field
FALSE, TRUE = Const(0, "false"), Const(1, "true")
ZERO, ONE = Const(0), Const(1)


def divide(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def remainder(a: int, b: int) -> int:
    return a - b * divide(a, b)


BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": remainder,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "fits+": lambda a, b: INT_MIN <= a + b <= INT_MAX,
    "fits-": lambda a, b: INT_MIN <= a - b <= INT_MAX,
    "fits*": lambda a, b: INT_MIN <= a * b <= INT_MAX,
}
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def binary(symbol: str, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Const) and isinstance(right, Const) and (right.value or symbol not in "/%"):
        value = BINARY[symbol](left.value, right.value)
        return (TRUE if value else FALSE) if isinstance(value, bool) else Const(value)
    return Op(symbol, (left, right))


def equal(left: Expr, right: Expr) -> Expr:
    return binary("==", left, right)


def negate(condition: Expr) -> Expr:
    match condition:
        case Const(value):
            return FALSE if value else TRUE
        case Op("!", (operand,)):
            return operand
        case Op(symbol, operands) if symbol in OPPOSITE:
            return Op(OPPOSITE[symbol], operands)
    return Op("!", (condition,))


def _connect(symbol: str, neutral: Const, conditions: Iterable[Expr]) -> Expr:
    operands: list[Expr] = []
    for condition in conditions:
        if isinstance(condition, Const):
            if bool(condition.value) != bool(neutral.value):
                return negate(neutral)
        elif isinstance(condition, Op) and condition.operator == symbol:
            operands += condition.operands
        else:
            operands.append(condition)
    return Op(symbol, tuple(operands)) if len(operands) > 1 else operands[0] if operands else neutral


def all_of(*conditions: Expr) -> Expr:
    return _connect("&&", TRUE, conditions)


def any_of(*conditions: Expr) -> Expr:
    return _connect("||", FALSE, conditions)


def either(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    return then if then == otherwise else Op("?:", (condition, then, otherwise))


def named(name: str, body: Expr) -> Expr:
    """Names an expression, unless it is as short as a name."""
    is_short = not isinstance(body, Op) or (
        len(body.operands) <= 2 and not any(isinstance(operand, Op) for operand in body.operands)
    )
    return body if is_short else Named(name, body)


def apply(symbol: str, operands: tuple[Expr, ...]) -> Expr:
    """An operation with its constants folded."""
    match symbol:
        case "&&":
            return all_of(*operands)
        case "||":
            return any_of(*operands)
        case "!":
            return negate(*operands)
        case "?:":
            return either(*operands)
    return binary(symbol, *operands)


def conjuncts(condition: Expr) -> tuple[Expr, ...]:
    return condition.operands if isinstance(condition, Op) and condition.operator == "&&" else (condition,)


def alternatives(value: Expr, tests: list[Expr]) -> Iterator[Expr]:
    """The values among which nested conditionals choose. Their conditions are added to `tests`."""
    if isinstance(value, Op) and value.operator == "?:":
        tests.append(value.operands[0])
        for branch in value.operands[1:]:
            yield from alternatives(branch, tests)
    else:
        yield value


def parts(expressions: Iterable[Expr]) -> Iterator[Expr]:
    """Every subexpression; a Named one and its parts come once."""
    pending, seen = list(expressions), set()
    while pending:
        expression = pending.pop()
        if isinstance(expression, Named):
            if expression in seen:
                continue
            seen.add(expression)
            pending.append(expression.body)
        elif isinstance(expression, Op):
            pending += expression.operands
        yield expression


def sizer() -> Callable[[Expr], int]:
    """A function that counts an expression's parts as they are printed, without visiting any twice."""
    sizes: dict[int, tuple[Op, int]] = {}  # by identity, as hashing would visit them all

    def size(expression: Expr) -> int:
        if not isinstance(expression, Op):
            return 1
        if id(expression) not in sizes:
            sizes[id(expression)] = expression, 1 + sum(map(size, expression.operands))
        return sizes[id(expression)][1]

    return size


def names_read(expressions: Iterable[Expr]) -> set[str]:
    """The variables and queues that the expressions mention. The two never share a name."""
    return {
        part.name if isinstance(part, Var) else part.queue
        for part in parts(expressions)
        if isinstance(part, Var | Length | Head)
    }


def rewriter(replace: Callable[[Expr], Expr], keep_names: bool = True) -> Callable[[Expr], Expr]:
    """A function that applies `replace` to each part, innermost first, and folds constants.

    What is shared stays shared. Without `keep_names`, a Named that changes gives way to its body.
    """
    done: dict[Named, Expr] = {}

    def rewrite(expression: Expr) -> Expr:
        if isinstance(expression, Named):
            if expression not in done:
                body = rewrite(expression.body)
                changed = named(expression.name, body) if keep_names else body
                done[expression] = expression if body is expression.body else changed
            return done[expression]
        if isinstance(expression, Op):
            operands = tuple(map(rewrite, expression.operands))
            if any(map(operator.is_not, operands, expression.operands)):
                expression = apply(expression.operator, operands)
        return replace(expression)

    return rewrite
