"""Seeded step systems that are rich in integer arithmetic, and a plain search of their states."""

import random

from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.statements import Append, Assign, Emit, Fail, Label, Take, when
from hanrei.steps.system import Queue, Step, System, Variable

OUT_OF_RANGE = Label("value-range")
FULL = Label("queue-overflow")
WIDE = (e.INT_MIN, e.INT_MAX)


def op(symbol, *operands):
    """An operation on expressions, numbers and variables' names."""
    return e.apply(symbol, tuple(map(expression, operands)))


def expression(short):
    return e.Const(short) if isinstance(short, int) else e.Var(short) if isinstance(short, str) else short


def checks_of(value):
    """The statements that fail before a value would overflow or divide by zero."""
    if not isinstance(value, e.Op):
        return ()
    before = tuple(test for operand in value.operands for test in checks_of(operand))
    if value.operator in ("+", "-", "*"):
        return before + when(e.negate(op("fits" + value.operator, *value.operands)), [Fail(OUT_OF_RANGE)])
    if value.operator in ("/", "%"):
        a, b = value.operands
        is_bad = op("||", op("==", b, 0), op("&&", op("==", a, e.INT_MIN), op("==", b, -1)))
        return before + when(is_bad, [Fail(OUT_OF_RANGE)])
    return before


def assign(name, value, limits=WIDE):
    value = expression(value)
    outside = op("||", op("<", value, limits[0]), op(">", value, limits[1])) if limits != WIDE else e.FALSE
    return (*checks_of(value), *when(outside, [Fail(OUT_OF_RANGE)]), Assign(name, value))


def append(queue, *values):
    values = tuple(map(expression, values))
    return (
        *(test for value in values for test in checks_of(value)),
        *when(op("==", e.Length(queue.name), queue.capacity), [Fail(FULL)]),
        Append(queue.name, values),
    )


def system_of(initial, steps, queues=(), **more):
    """`initial` maps each 32-bit variable to its first value; a step is a guard and statements."""
    return System(
        "test",
        tuple(v if isinstance(v, Variable) else Variable(name, "o", *WIDE, v) for name, v in initial.items()),
        tuple(queues),
        tuple(Step(n, "o", "own", guard, tuple(effect)) for n, (guard, *effect) in enumerate(steps)),
        **more,
    )


def moves(system, most):
    """For the first states of a breadth-first search: their steps, what they emit and where they lead."""
    interpreter = Interpreter(system)
    order, found = [interpreter.initial], {}
    seen = set(order)
    for state in order:
        if len(found) == most:
            break
        found[state] = []
        for step in sorted(interpreter.enabled(state)):
            events = []
            after = interpreter.successor(state, step, events)
            found[state].append((step, events, after))
            if after is not None and after not in seen:
                seen.add(after)
                order.append(after)
    return found


def arithmetic_system(seed, wide_share=0.6):
    rng = random.Random(seed)
    limits = {
        name: WIDE if rng.random() < wide_share else (rng.randint(-4, 0), rng.randint(2, 9)) for name in "abc"
    }
    deferred = rng.choice([e.FALSE, op("&&", op("==", e.Field(0), 2), op(">", "a", 0))])
    queue = Queue("q", "o", rng.randint(1, 3), ((0, 3), WIDE), deferred)

    def number(depth):
        if depth == 0 or rng.random() < 0.3:
            return expression(
                rng.choice([*"abcabc", rng.randint(-3, 5), 1, e.Length("q", rng.random() < 0.5)])
            )
        if rng.random() < 0.15:
            return op("?:", condition(0), number(depth - 1), number(0))
        return op(rng.choice("++--*/%%"), number(depth - 1), number(depth - 1))

    def condition(depth):
        if depth and rng.random() < 0.5:
            joined = op(rng.choice(["&&", "||"]), condition(depth - 1), condition(depth - 1))
            return rng.choice([joined, e.negate(joined), e.named("both", joined)])
        return op(rng.choice(list(e.OPPOSITE)), rng.choice("abc"), number(0))

    def statements(depth):
        name, draw = rng.choice("abc"), rng.random()
        if draw < 0.25 and depth:
            return when(condition(1), block(depth - 1), block(depth - 1) if rng.random() < 0.5 else ())
        if draw < 0.4:
            return append(queue, op("?:", condition(0), rng.randint(1, 3), rng.randint(1, 2)), number(1))
        if draw < 0.5:
            return (Emit(Label("seen", name), (number(0),)),)
        value = number(2)
        return assign(name, op("%", value, rng.randint(2, 6)) if rng.random() < 0.5 else value, limits[name])

    def block(depth):
        return tuple(statement for _ in range(rng.randint(1, 2)) for statement in statements(depth))

    def step():
        if rng.random() < 0.7:
            return (condition(2), *block(2))
        name, is_next = rng.choice("bc"), op("==", e.Head("q"), rng.randint(1, 3))
        return (is_next, *assign(name, e.Head("q", 1), limits[name]), Take("q"), *block(1))

    variables = {name: Variable(name, "o", *limits[name], rng.randint(0, 2)) for name in limits}
    return system_of(variables, [step() for _ in range(rng.randint(2, 6))], [queue])
