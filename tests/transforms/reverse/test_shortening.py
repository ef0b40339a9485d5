import time
from random import Random

import pytest
from support.random_systems import KINDS, random_queries, random_system
from support.step_examples import EATS, at, machine, meal, philosophers, plus, put, system_of, wander

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Found, Job
from hanrei.errors import InternalError
from hanrei.steps import expressions as e
from hanrei.steps.confirmation import confirm
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Ctl, End, Formula, Livelock, Ltl, Occurs, ProgressGoal, Reach, Trap
from hanrei.steps.runs import execution_of
from hanrei.steps.statements import Emit, Label
from hanrei.steps.system import Trace
from hanrei.transforms.reverse.shortening import lassos, routes, shorten

PING = Label("ping")
STEPS_EACH = 7  # of a philosopher and a fork: first "gets hungry", fifth "grants the fork to its own"


@pytest.fixture
def far(monkeypatch):
    """As in a system so large that the breadth-first search finds nothing."""
    monkeypatch.setattr(routes, "NEAR_EDGES", 0)


def dinner(interpreter, count, length, *phases):
    """A random run with no deadlock; then, in each phase, the listed steps while any is enabled."""
    places = [interpreter.position[f"p{n}"] for n in range(count)]
    steps, state = wander(interpreter, length, 1, lambda state: any(state[n] in (0, EATS) for n in places))
    rng = Random(1)
    for phase in (range(1, STEPS_EACH), *phases):
        while some := [
            n for n in interpreter.enabled(state) if n < count * STEPS_EACH and n % STEPS_EACH in phase
        ]:
            steps.append(rng.choice(some))
            state = interpreter.successor(state, steps[-1])
    return tuple(steps)


def shortened(interpreter, query, trace, variant=0):
    confirm(interpreter, query, trace, variant)
    result = shorten(interpreter, query, trace, variant)
    confirm(interpreter, query, result, variant)
    return result


@pytest.mark.parametrize("count", [3, 16])
def test_a_deadlock_takes_three_steps_of_each_philosopher(count):
    interpreter = Interpreter(philosophers(count))
    trace = Trace(dinner(interpreter, count, 5000, [0, 4], [1]))
    assert len(trace.steps) > 5000
    assert len(shortened(interpreter, End(e.TRUE), trace).steps) == 3 * count


def test_bystanders_are_left_out(far):
    interpreter = Interpreter(philosophers(8))
    steps = dinner(interpreter, 8, 2000)
    last = max(place for place, step in enumerate(steps, 1) if step == 5 * STEPS_EACH + 2)
    trace = shortened(interpreter, Occurs(frozenset([meal(5)])), Trace(steps[:last]))
    assert [interpreter.steps[step].owner for step in trace.steps] == ["p5", "f5", "p5", "f6", "p5"]


def test_a_long_count_keeps_its_steps_and_nothing_else(far):
    steps = [
        ("x", "own", e.TRUE, plus("x", 1)),
        *(("y", "own", at("y", n), put("y", (n + 1) % 3)) for n in range(3)),
    ]
    interpreter = Interpreter(system_of({"x": 4000, "y": 2}, steps))
    trace = Trace(tuple(step for n in range(4000) for step in (1 + n % 3, 0)))
    assert shortened(interpreter, Reach(at("x", 4000)), trace) == Trace((0,) * 4000)


def test_the_variant_is_kept():
    system = machine((0, 0, "own", Emit(PING, (e.ZERO,))), (0, 1), (1, 0, "own", Emit(PING, (e.ONE,))))
    query = Occurs(frozenset([PING]), variants=2)
    assert shortened(Interpreter(system), query, Trace((0, 1, 2, 1, 2)), variant=1) == Trace((1, 2))


def test_a_trap_ends_when_every_philosopher_holds_a_fork(far):
    interpreter = Interpreter(philosophers(5, with_meter=True))
    trap = Trap(tuple(ProgressGoal(f"p{n}", e.FALSE, meal(n)) for n in range(5)))
    trace = shortened(interpreter, trap, Trace(dinner(interpreter, 5, 500, [0, 4], [1])))
    assert len(trace.steps) <= 10
    assert all(interpreter.steps[step].owner != "meter" for step in trace.steps)


def test_a_trap_keeps_all_of_its_lost_goals():
    system = machine((0, 1), (1, 1, "own", Emit(PING)), (1, 2), (2, 3), (3, 3))
    trap = Trap((ProgressGoal("home", at("x", 0), Label("none")), ProgressGoal("pings", e.FALSE, PING)))
    assert shortened(Interpreter(system), trap, Trace((0, 1, 2, 3, 4))) == Trace((0, 2))


@pytest.mark.parametrize("count", [2, 8])
def test_a_fair_loop_is_one_meal_of_each(count, far):
    interpreter = Interpreter(philosophers(count, lefty=True))
    steps = dinner(interpreter, count, 1000)
    query = Ltl(Formula("F", (Formula("G", (e.negate(at("p1", EATS)),)),)))
    trace = shortened(interpreter, query, Trace(steps * 2, len(steps)))
    assert (trace.loop_start, len(trace.steps)) == (0, 8 * count)


def test_a_bystander_of_the_loop_stays_out_of_the_prefix(far):
    steps = [
        ("x", "environment", at("x", 0), put("x", 1)),
        *(("y", "own", at("y", n), put("y", 1 - n)) for n in range(2)),
        ("x", "own", at("x", 1), put("x", 2)),
        ("x", "own", at("x", 2), put("x", 2)),
    ]
    query = Ltl(Formula("&&", (Formula("G", (e.negate(at("x", 2)),)), Formula("F", (at("x", 0),)))))
    trace = shortened(Interpreter(system_of({"x": 2, "y": 1}, steps)), query, Trace((1, 0, 3, 2, 4, 1), 3))
    assert trace in (Trace((0, 3, 1, 2), 2), Trace((0, 3, 4), 2))


def test_a_livelock_keeps_one_stimulus():
    system = machine((0, 1, "environment"), (1, 0), (1, 2), (2, 3), (3, 2))
    trace = Trace((0, 1, 0, 2, 3, 4, 3, 4, 3), 5)
    assert shortened(Interpreter(system), Livelock(), trace) == Trace((0, 2, 3, 4), 2)


def test_a_ctl_response_fails_in_the_nearest_loop():
    system = machine((0, 1), (1, 2), (2, 3), (3, 4), (4, 4), (0, 5), (5, 6), (6, 6))
    response = Formula("->", (e.any_of(at("x", 1), at("x", 6)), Formula("AF", (at("x", 0),))))
    query = Ctl(Formula("AG", (response,)))
    assert shortened(Interpreter(system), query, Trace((0, 1, 2, 3, 4), 4)) == Trace((5, 6, 7), 2)


def test_a_ctl_failure_that_rests_on_other_runs_keeps_its_last_state(far):
    query = Ctl(Formula("AG", (Formula("EF", (at("x", 0),)),)))
    assert shortened(Interpreter(machine((0, 1), (1, 0), (1, 2))), query, Trace((0, 2))) == Trace((0, 2))


@pytest.mark.parametrize("seed", range(60))
def test_a_shortened_trace_still_answers_its_query(seed, monkeypatch):
    monkeypatch.setattr(routes, "NEAR_EDGES", [0, 6, 2000][seed % 3])
    monkeypatch.setattr(lassos, "LONG_PREFIX", 1)
    system = random_system(seed, fails=seed % 2)
    interpreter, queries = (
        Interpreter(system),
        random_queries(system, seed, KINDS[:-1] if seed % 2 else KINDS),
    )
    answers = Builtin().search(system, queries, Job(time.monotonic() + 60, 1000))
    found = [answer for answer in answers if isinstance(answer, Found) and answer.trace]
    steps, last = wander(interpreter, 40, seed)
    loop_start = execution_of(interpreter, Trace(tuple(steps))).states.index(last)
    for query in queries:
        trace = Trace(tuple(steps), loop_start if isinstance(query, Livelock | Ltl | Ctl) else None)
        try:
            confirm(interpreter, query, trace)
        except InternalError:
            continue
        found.append(Found(query, trace))
    for each in found:
        assert len(shortened(interpreter, each.query, each.trace, each.variant).steps) <= len(
            each.trace.steps
        )
