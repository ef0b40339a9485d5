"""Arithmetic on intervals: pairs of a lowest and a highest value."""

from hanrei.steps.expressions import INT_MAX, INT_MIN, divide, remainder

Interval = tuple[int, int]
INTEGERS: Interval = (INT_MIN, INT_MAX)


def hull(a: Interval, b: Interval) -> Interval:
    return (a[0] if a[0] < b[0] else b[0], a[1] if a[1] > b[1] else b[1])


def overlap(a: Interval, b: Interval) -> Interval | None:
    low, high = a[0] if a[0] > b[0] else b[0], a[1] if a[1] < b[1] else b[1]
    return (low, high) if low <= high else None


def clamp(values: Interval, limits: Interval) -> Interval:
    """Cuts an interval down to the limits, which its values are known to respect. It is never empty."""
    low, high = limits
    return (min(max(values[0], low), high), max(min(values[1], high), low))


def calculate(symbol: str, a: Interval, b: Interval) -> Interval:
    """An interval that contains every result of `+ - * / %` on unbounded integers. A divisor is never 0."""
    if symbol == "+":
        return (a[0] + b[0], a[1] + b[1])
    if symbol == "-":
        return (a[0] - b[1], a[1] - b[0])
    if symbol == "*":
        corners = [x * y for x in a for y in b]
        return (min(corners), max(corners))
    divisors = [y for y in (*b, -1, 1) if y and b[0] <= y <= b[1]] or [1]
    quotients = [divide(x, y) for x in a for y in divisors]
    if symbol == "/":
        return (min(quotients), max(quotients))
    if len(set(divisors)) == len(set(quotients)) == 1:
        return (remainder(a[0], divisors[0]), remainder(a[1], divisors[0]))
    largest = max(map(abs, divisors)) - 1
    return (max(min(a[0], 0), -largest), min(max(a[1], 0), largest))


def satisfying(symbol: str, a: Interval, b: Interval) -> Interval | None:
    """The values of `a` for which the comparison holds with some value of `b`."""
    low, high = a
    if symbol == "==":
        return overlap(a, b)
    if symbol == "!=":
        if b[0] == b[1]:
            low, high = low + (low == b[0]), high - (high == b[0])
    elif symbol[0] == "<":
        high = min(high, b[1] - (symbol == "<"))
    else:
        low = max(low, b[0] + (symbol == ">"))
    return (low, high) if low <= high else None
