import time
from dataclasses import replace
from random import Random

import pytest
from support.oracles import Oracle, TooBig
from support.random_systems import random_queries, random_system
from support.step_examples import at, machine, plus, put, system_of

from hanrei.checkers.graph import StateGraph, answer, traps
from hanrei.checkers.interface import Exhausted, Found, Job, Undecided
from hanrei.errors import InternalError
from hanrei.steps import expressions as e
from hanrei.steps.confirmation import confirm
from hanrei.steps.queries import Ctl, Formula, Livelock, Ltl, ProgressGoal, Trap
from hanrei.steps.statements import Emit, Fail, Label, when
from hanrei.steps.system import Fairness, Trace

PING = Label("ping")
PINGS = Trap((ProgressGoal("pings", e.FALSE, PING),))


def edges_of(oracle):
    return [
        (n, step.id, -1 if to is None else to) for n, out in enumerate(oracle.moves) for step, _, to in out
    ]


def graph_of(edges):
    return StateGraph(*([edge[column] for edge in edges] for column in range(3)))


def ask(system, query, seconds=60, megabytes=1000):
    graph = graph_of(edges_of(Oracle(system, most_states=2000)))
    return answer(graph, system, query, Job(time.monotonic() + seconds, megabytes))


def op(operator, *operands):
    return Formula(operator, operands)


@pytest.mark.parametrize("seed", range(1000, 1060))
def test_bare_edges_in_any_order_are_enough(seed, monkeypatch):
    monkeypatch.setattr(traps, "SMALL_COMPONENT", 3)
    system, rng = random_system(seed, fails=seed % 2), Random(seed)
    queries = random_queries(system, seed, [Trap, Trap, Livelock, Ltl if seed % 2 else Ctl])
    try:
        oracle = Oracle(system)
        expected = [bool(oracle.variants(query)) for query in queries]
    except TooBig:
        oracle, expected = Oracle(system, most_states=100_000), [None] * len(queries)
    numbers = [0, *rng.sample(range(1, len(oracle.states)), len(oracle.states) - 1), -1]
    edges = [(numbers[source], step, numbers[target]) for source, step, target in edges_of(oracle)]
    graph = graph_of(rng.sample(edges, len(edges)))
    for query, exists in zip(queries, expected, strict=True):
        result = answer(graph, system, query, Job(time.monotonic() + 60, 1000))
        assert exists is None or isinstance(result, Found if exists else Exhausted)
        if isinstance(result, Found):
            confirm(oracle.interpreter, query, result.trace)


@pytest.mark.parametrize(
    ("edges", "trace"),
    [
        ([(0, 1, "own", Emit(PING)), (1, 2), (2, 1)], Trace((0,))),
        ([(0, 1), (1, 2), (2, 1, "own", Emit(PING))], None),
        ([(0, 1), (1, 1), (1, 2)], None),  # it can end
        ([(0, 1), (1, 1), (1, 1, "own", Fail(Label("broken")))], None),
        ([(0, 1), (1, 1, "own", *when(at("x", 0), [Emit(PING)]))], Trace((0,))),
        ([(0, 1), (1, 1, "own", Emit(PING)), (0, 2), (2, 3), (3, 3)], Trace((2, 3))),
    ],
)
def test_what_is_a_trap(edges, trace):
    assert ask(machine(*edges), PINGS) == (Found(PINGS, trace) if trace else Exhausted(PINGS))


@pytest.mark.parametrize(("value", "result"), [(613, Exhausted), (1000, Found)])
def test_a_goal_that_one_state_in_a_thousand_fulfils(value, result):
    steps = [("x", "own", e.negate(at("x", 999)), plus("x", 1)), ("x", "own", at("x", 999), put("x", 0))]
    trap = Trap((ProgressGoal("rare", at("x", value), PING),))
    assert isinstance(ask(system_of({"x": 1000}, steps), trap), result)


@pytest.mark.parametrize(
    ("edges", "trace"),
    [
        ([(0, 1, "environment"), (1, 2), (2, 1)], Trace((0, 1, 2), 1)),
        ([(0, 1, "time"), (1, 1)], Trace((0, 1), 1)),
        ([(0, 1), (1, 1)], None),  # it never waited
        ([(0, 0), (0, 1, "environment"), (1, 1)], None),
        ([(0, 1, "environment"), (1, 0)], None),
    ],
)
def test_what_is_a_livelock(edges, trace):
    query = Livelock()
    assert ask(machine(*edges), query) == (Found(query, trace) if trace else Exhausted(query))


@pytest.mark.parametrize("query", [Ltl(op("F", at("x", 2))), Ctl(op("AF", at("x", 2)))])
@pytest.mark.parametrize(
    ("exits", "strong", "result"), [([0], False, Found), ([0], True, Exhausted), ([0, 1], False, Exhausted)]
)
def test_only_strong_fairness_takes_an_exit_that_comes_and_goes(query, exits, strong, result):
    system = machine((0, 1), (1, 0), *((source, 2) for source in exits))
    assert isinstance(ask(system, query), Found)
    fair = replace(system, fairness=(Fairness("exit", frozenset([2, 3]), strong),))
    assert isinstance(ask(fair, query), result)


def test_a_loop_avoids_the_states_that_strong_fairness_would_leave():
    system = machine(
        (0, 1), (1, 0), (0, 3), (1, 2), (2, 1), fairness=(Fairness("exit", frozenset([2]), True),)
    )
    assert ask(system, Ltl(op("F", at("x", 3)))).trace == Trace((0, 3, 4), 1)


@pytest.mark.parametrize(
    ("formula", "trace"),
    [
        (op("AG", op("->", at("x", 1), op("AF", at("x", 4)))), Trace((0, 1, 2, 3), 2)),
        (op("AG", op("EF", at("x", 4))), Trace((0, 1))),
        (op("AX", op("AX", at("x", 2))), Trace((0, 4))),
        (op("AG", op("->", at("x", 4), op("AX", at("x", 0)))), Trace((0, 4), 2)),
        (op("EG", at("x", 0)), Trace(())),
    ],
)
def test_a_ctl_trace_shows_what_one_run_can(formula, trace):
    assert ask(machine((0, 1), (1, 2), (2, 3), (3, 2), (1, 4)), Ctl(formula)).trace == trace


def test_limits_and_failures_leave_a_query_undecided():
    system, query = machine((0, 1), (1, 0)), Ltl(op("G", at("x", 0)))
    assert "time limit" in ask(system, query, seconds=-1).reason
    assert "memory limit" in ask(system, query, megabytes=0).reason
    assert isinstance(ask(machine((0, 0, "own", Fail(PING))), Ctl(e.TRUE)), Undecided)


def test_a_graph_of_another_system_is_an_internal_error():
    with pytest.raises(InternalError, match="cannot follow"):
        answer(
            graph_of([(0, 1, 1), (1, 1, 1)]), machine((0, 1), (1, 1)), PINGS, Job(time.monotonic() + 60, 100)
        )
