"""SPIN against the definitions and the builtin checker, on seeded random systems."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from support.arithmetic_systems import FULL, OUT_OF_RANGE, arithmetic_system, moves
from support.oracles import Oracle, TooBig
from support.random_systems import KINDS, random_queries, random_system
from support.spin_runs import variants

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.spin import effects, exploring, program, search
from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, End, Ltl, Occurs, Reach
from hanrei.steps.statements import Label


def agree(seed, kinds, each=2):
    system = random_system(seed, fails=Ctl not in kinds)
    queries = random_queries(system, seed, kinds, each)
    found = variants(system, queries)
    assert found == variants(system, queries, Builtin())
    return system, queries, found


@pytest.mark.parametrize("seed", range(16))
def test_every_kind_of_query_at_once(seed):
    agree(seed, KINDS if seed % 2 else KINDS[:-1])


@pytest.mark.parametrize("seed", range(100, 120))
def test_formulas_under_fairness(monkeypatch, seed):
    monkeypatch.setattr(search, "GRAPH_PAYS", 1000)
    agree(seed, (Ltl, Ctl) if seed % 2 else (Ltl,), each=6)


@pytest.mark.parametrize("seed", range(130, 138))
def test_formulas_that_share_a_graph(monkeypatch, seed):
    monkeypatch.setattr(search, "GRAPH_PAYS", 0)
    agree(seed, (Ltl, Ctl) if seed % 2 else (Ltl,), each=12)


@pytest.mark.parametrize("seed", range(200, 212))
def test_against_the_definitions(seed):
    system, queries, found = agree(seed, (Reach, End, Occurs, Ltl))
    with suppress(TooBig):
        assert found == list(map(Oracle(system).variants, queries))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("module", "limit"),
    [(effects, "MOST_STATEMENTS"), (program, "LINES_IN_A_PROCESS"), (exploring, "LONG_TRACE")],
    ids=["atomic sequences", "several processes", "breadth first"],
)
def test_the_means_for_large_systems_change_no_answer(monkeypatch, module, limit, seed):
    monkeypatch.setattr(module, limit, 1)
    agree(300 + seed, KINDS[:-1])


@pytest.mark.parametrize("seed", range(12))
def test_pan_stores_exactly_the_states_of_the_interpreter(seed, tmp_path):
    system = replace(random_system(seed, fails=False), stable=e.TRUE)
    system = replace(system, steps=tuple(replace(step, kind="own") for step in system.steps))
    states = moves(system, 10**6)
    variants(system, [Occurs(frozenset([Label("absent")]))], keep=tmp_path)
    log = "".join(path.read_text() for path in tmp_path.glob("pan*.log"))
    assert int(re.search(r"(\d+) states, stored", log)[1]) == len(states)
    assert int(re.search(r"(\d+) transitions", log)[1]) == 1 + sum(map(len, states.values()))


@pytest.mark.parametrize("seed", [s for s in range(40) if len(moves(arithmetic_system(s), 500)) < 500])
def test_arithmetic(seed):
    system = arithmetic_system(seed)
    values = [e.Var(variable.name) for variable in system.variables]
    reached = {state[: len(values)] for state in moves(system, 500)}
    is_at = [e.all_of(*map(e.equal, values, map(e.Const, state))) for state in sorted(reached)]
    assert variants(system, [*map(Reach, is_at), Reach(e.negate(e.any_of(*is_at)))]) == [
        *[{0}] * len(is_at),
        set(),
    ]
    failures = [Occurs(frozenset([label])) for label in (FULL, OUT_OF_RANGE)]
    assert variants(system, failures) == variants(system, failures, Builtin())
