"""Small step systems written out, whose behaviour can be worked out on paper."""

from random import Random

from hanrei.steps import expressions as e
from hanrei.steps.statements import Append, Assign, Emit, Label, Take
from hanrei.steps.system import Fairness, Queue, Step, System, Variable

THINKS, WAITS_LEFT, WAITS_RIGHT, EATS = range(4)
REQUEST, RELEASE = 1, 2


def at(variable, value):
    return e.equal(e.Var(variable), e.Const(value))


def put(variable, value):
    return Assign(variable, e.Const(value))


def plus(variable, amount):
    return Assign(variable, e.binary("+", e.Var(variable), e.Const(amount)))


def system_of(variables, steps, queues=(), **others):
    """`variables` maps each name to its highest value, and a step is (owner, kind, guard, *effect)."""
    return System(
        "example",
        tuple(Variable(name, name, 0, high) for name, high in variables.items()),
        tuple(queues),
        tuple(
            Step(n, owner, kind, guard, tuple(effect))
            for n, (owner, kind, guard, *effect) in enumerate(steps)
        ),
        **others,
    )


def machine(*edges, **others):
    """One variable `x`, and a step for each (source, target) or (source, target, kind, *effect)."""
    steps = [("x", (rest or ["own"])[0], at("x", a), put("x", b), *rest[1:]) for a, b, *rest in edges]
    return system_of({"x": max(max(edge[:2]) for edge in edges)}, steps, **others)


def meal(philosopher):
    return Label("eats", f"p{philosopher}")


def philosophers(count, with_meter=False, lefty=False):
    """They ask for their forks by message, and a fork in use defers requests.

    The deadlock takes three steps of each: to ask, to be granted the first fork, to ask for the second.
    A meter goes on for ever beside them. With a lefty, who starts with the other fork, there is no deadlock.
    """
    variables, queues, steps = {}, [], []
    for n in range(count):
        me, fork = f"p{n}", f"f{n}"
        first, second = [f"{fork}.queue", f"f{(n + 1) % count}.queue"][:: -1 if lefty and n == 0 else 1]
        variables |= {me: EATS, fork: 1}
        in_use = e.all_of(at(fork, 1), e.equal(e.Field(), e.Const(REQUEST)))
        queues += [
            Queue(f"{me}.queue", me, 1, ((0, 1),)),
            Queue(f"{fork}.queue", fork, 3, ((0, 2), (0, count)), in_use),
        ]
        request, release = (e.Const(REQUEST), e.Const(n)), (e.Const(RELEASE),)
        is_granted, take = e.equal(e.Head(f"{me}.queue"), e.ONE), Take(f"{me}.queue")
        steps += [
            (me, "own", at(me, THINKS), Append(first, request), put(me, WAITS_LEFT)),
            (
                me,
                "own",
                e.all_of(at(me, WAITS_LEFT), is_granted),
                take,
                Append(second, request),
                put(me, WAITS_RIGHT),
            ),
            (me, "own", e.all_of(at(me, WAITS_RIGHT), is_granted), take, Emit(meal(n)), put(me, EATS)),
            (me, "own", at(me, EATS), Append(first, release), Append(second, release), put(me, THINKS)),
        ]
        kind, asker, take = e.Head(f"{fork}.queue"), e.Head(f"{fork}.queue", 1), Take(f"{fork}.queue")
        for user in (n, (n - 1) % count):
            is_asked = e.all_of(e.equal(kind, e.Const(REQUEST)), e.equal(asker, e.Const(user)))
            steps.append((fork, "own", is_asked, take, Append(f"p{user}.queue", (e.ONE,)), put(fork, 1)))
        steps.append((fork, "own", e.equal(kind, e.Const(RELEASE)), take, put(fork, 0)))
    if with_meter:
        variables["meter"] = 1
        steps += [("meter", "own", at("meter", value), put("meter", 1 - value)) for value in (0, 1)]
    fairness = tuple(
        Fairness(owner, frozenset(n for n, step in enumerate(steps) if step[0] == owner))
        for owner in variables
    )
    return system_of(variables, steps, queues, fairness=fairness)


def wander(interpreter, length, seed, allowed=lambda state: True):
    """A random run of at most this length through allowed states: its steps and its last state."""
    rng, state, steps = Random(seed), interpreter.initial, []
    for _ in range(length):
        enabled = interpreter.enabled(state)
        for step in rng.sample(enabled, len(enabled)):
            successor = interpreter.successor(state, step)
            if successor is not None and allowed(successor):
                steps.append(step)
                state = successor
                break
        else:
            break
    return steps, state
