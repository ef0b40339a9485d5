from itertools import product

import pytest
from support.arithmetic_systems import (
    OUT_OF_RANGE,
    WIDE,
    append,
    arithmetic_system,
    assign,
    moves,
    op,
    system_of,
)
from support.random_systems import random_system

from hanrei.reductions.ranges import narrow
from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.intervals import calculate
from hanrei.steps.statements import Assign, Fail, Take, walk, when
from hanrei.steps.system import Fairness, Queue, Variable


def ranges(system):
    return {variable.name: (variable.low, variable.high) for variable in system.variables}


def can_fail(system):
    return any(isinstance(statement, Fail) for step in system.steps for statement in walk(step.effect))


@pytest.mark.parametrize("symbol", "+-*/%")
def test_an_interval_holds_every_result(symbol):
    intervals = [(low, high) for low in range(-5, 6) for high in range(low, 6)]
    for a, b in product(intervals, intervals):
        low, high = calculate(symbol, a, b)
        for x, y in product(range(a[0], a[1] + 1), range(b[0], b[1] + 1)):
            assert (y == 0 and symbol in "/%") or low <= e.BINARY[symbol](x, y) <= high


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ((op("<", "i", 4000), *assign("i", op("+", "i", 1))), (0, 4000)),
        ((op("!=", "i", 4000), *assign("i", op("+", "i", 1))), (0, 4000)),
        ((op(">", "i", -70), *assign("i", op("-", "i", 1))), (-70, 0)),
        ((op("<", "i", "limit"), *assign("i", op("+", "i", 1))), (0, 1000)),
        ((e.TRUE, *assign("i", op("%", op("+", "i", 1), 4))), (0, 3)),
        ((e.TRUE, *assign("i", op("+", "i", 1)), *when(op("==", "i", 50), assign("i", 0))), (0, 50)),
        (
            (
                e.TRUE,
                *assign("t", op("+", "i", 1)),
                *when(op("==", "t", 50), assign("i", 0), assign("i", "t")),
                *assign("t", 0),
            ),
            (0, 49),
        ),
    ],
)
def test_a_counter_gets_its_exact_range_and_loses_its_checks(step, expected):
    narrowed = narrow(system_of({"i": 0, "t": 0, "limit": 1000}, [step]))
    assert ranges(narrowed)["i"] == expected
    assert ranges(narrowed)["limit"] == (1000, 1000)
    assert not can_fail(narrowed)


def test_a_counter_without_a_bound_keeps_its_check():
    narrowed = narrow(system_of({"i": 0}, [(e.TRUE, *assign("i", op("+", "i", 1)))]))
    assert ranges(narrowed)["i"] == (0, e.INT_MAX)
    assert can_fail(narrowed)


def test_a_declared_range_that_can_be_left_keeps_its_check():
    step = (e.TRUE, *assign("i", op("+", "i", 1), (-9, 9)))
    narrowed = narrow(system_of({"i": Variable("i", "o", -9, 9)}, [step]))
    assert ranges(narrowed)["i"] == (0, 9)
    assert can_fail(narrowed)


def test_a_value_written_only_before_a_failure_is_within_the_range():
    step = (e.TRUE, *assign("x", 1), *when(op("==", "y", 1), [Assign("t", e.Const(7)), Fail(OUT_OF_RANGE)]))
    narrowed = narrow(system_of({"x": 0, "y": 0, "t": 0}, [step, (e.TRUE, *assign("y", 1))]))
    assert ranges(narrowed)["t"] == (0, 7)


def test_values_travel_through_queues_each_with_its_kind():
    queue = Queue("q", "o", 2, ((0, 3), WIDE))
    steps = [
        (op("<", "i", 20), *assign("i", op("+", "i", 1)), *append(queue, 1, "i")),
        (e.TRUE, *append(queue, 2, -500)),
        (op("==", e.Head("q"), 1), *assign("got", e.Head("q", 1)), Take("q")),
    ]
    narrowed = narrow(system_of({"i": 0, "got": 0}, steps, [queue]))
    assert ranges(narrowed)["got"] == (0, 20)
    assert narrowed.queues[0].fields == ((0, 2), (-500, 20))


def test_a_queue_that_held_an_event_may_be_empty_after_a_take():
    queue = Queue("q", "o", 2, ((0, 1),))
    steps = [
        (e.TRUE, *append(queue, 1)),
        (op(">", e.Length("q"), 0), Take("q"), Assign("left", e.Length("q"))),
    ]
    assert ranges(narrow(system_of({"left": 1}, steps, [queue])))["left"] == (0, 1)


def test_a_ledger():
    total = op("%", op("+", op("*", "copy", "factor"), op("*", 2, "checksum")), 10)
    checksum = op("%", op("+", "checksum", "copy"), 5)
    steps = [
        (e.TRUE, *assign("copy", "total")),
        (e.TRUE, *assign("total", total), *assign("checksum", checksum), *assign("copy", 0)),
    ]
    narrowed = narrow(system_of({"total": 1, "checksum": 0, "copy": 0, "factor": 3}, steps))
    assert ranges(narrowed) == {"total": (0, 9), "checksum": (0, 4), "copy": (0, 9), "factor": (3, 3)}
    assert not can_fail(narrowed)


def test_steps_that_never_run_leave_the_system_and_its_fairness():
    steps = [
        (op(">", "x", 5), *assign("y", 1)),
        (op("==", "y", 1), *assign("x", 9)),
        (e.TRUE, *assign("x", 2)),
    ]
    fairness = (Fairness("dead", frozenset({0})), Fairness("mixed", frozenset({1, 2})))
    narrowed = narrow(system_of({"x": 0, "y": 0}, steps, fairness=fairness))
    assert [step.id for step in narrowed.steps] == [2]
    assert narrowed.fairness == (Fairness("mixed", frozenset({2})),)


def test_a_large_shared_expression_stays_shared_and_sees_values_within_a_step():
    large = e.Named(
        "large", op("||", op("!", op("fits+", "t", 1)), *(op("==", "t", n) for n in range(5, 90)))
    )
    steps = [
        (e.TRUE, Assign("t", op("+", "x", 6)), *when(large, assign("x", n)), *assign("t", 0)) for n in (1, 2)
    ]
    system = system_of({"t": 0, "x": 0}, steps)
    narrowed = narrow(system)
    assert moves(narrowed, 99) == moves(system, 99)
    parts = list(e.parts(narrowed.expressions()))
    assert sum(isinstance(part, e.Named) for part in parts) == 1
    assert not any(isinstance(part, e.Op) and part.operator == "fits+" for part in parts)


def assert_same_behaviour(system):
    narrowed = narrow(system)
    expected = moves(system, 150)
    assert moves(narrowed, 150) == expected
    for state in expected:
        assert all(v.low <= value <= v.high for v, value in zip(narrowed.variables, state, strict=False))
        for queue, events in zip(narrowed.queues, state[len(system.variables) :], strict=True):
            for event in events:
                assert all(low <= x <= high for (low, high), x in zip(queue.fields, event, strict=True))


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_random_arithmetic_keeps_its_states_and_steps(first):
    for seed in range(first, first + 100):
        assert_same_behaviour(arithmetic_system(seed))


def test_random_systems_keep_their_states_and_steps():
    for seed in range(100):
        system = random_system(seed)
        assert_same_behaviour(system)
        interpreter, narrowed = Interpreter(system), Interpreter(narrow(system))
        assert all(bool(interpreter.is_stable(s)) == bool(narrowed.is_stable(s)) for s in moves(system, 50))
