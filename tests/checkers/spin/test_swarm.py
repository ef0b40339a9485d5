"""A hunt finds real runs, and proves nothing."""

import psutil
import pytest
from support.random_systems import VARIANTS, random_queries, random_system, with_chores
from support.spin_runs import answers, counters, variants
from support.step_examples import at, machine, philosophers
from support.tools import EXAMPLES

import hanrei
from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Found, Undecided
from hanrei.errors import InputError
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Livelock, Ltl, Occurs, Reach

BENCH = EXAMPLES.parent / "bench"


@pytest.mark.parametrize("seed", range(4))
def test_a_hunt_finds_all_in_a_small_system_and_never_exhausts(seed):
    system = random_system(seed)
    queries = random_queries(system, seed, (Reach, End, Occurs, Ltl)[: 3 + seed % 2])
    result = answers(system if seed % 2 else with_chores(system, seed), queries, hunts=True)
    found = [{a.variant for a in result if a.query is query and isinstance(a, Found)} for query in queries]
    assert found == variants(system, queries, Builtin())
    for answer in result:
        has_all_variants = len(found[queries.index(answer.query)]) == VARIANTS
        assert isinstance(answer, Found) or has_all_variants or "a hunt proves nothing" in answer.reason


def test_a_hunt_tries_orders_that_a_full_search_would_never_reach():
    system = counters(*[e.INT_MAX] * 4)
    others_wait = e.all_of(at("n3", 250), *(at(f"n{number}", 0) for number in range(3)))
    all_move = e.all_of(*(e.binary(">", e.Var(f"n{number}"), e.Const(50)) for number in range(4)))
    result = answers(system, [Reach(others_wait), Reach(all_move)], hunts=True)
    assert [type(answer) for answer in result] == [Found, Found]


def test_the_time_limit_ends_a_hunt_and_its_processes():
    before = set(psutil.Process().children(recursive=True))
    (answer,) = answers(philosophers(30, lefty=True), [End(e.TRUE)], hunts=True, seconds=0.8)
    assert isinstance(answer, Undecided)
    assert not set(psutil.Process().children(recursive=True)) - before


def test_a_hunt_keeps_no_graph():
    (answer,) = answers(machine((0, 0)), [Livelock()], hunts=True)
    assert "without --hunt" in answer.reason


def test_a_design_free_of_deadlock_stays_unknown():
    (verdict,) = hanrei.check(
        BENCH / "small" / "philosophers-4.uml", properties=["deadlock"], hunt=True
    ).properties
    assert (verdict.verdict, verdict.checker) == ("unknown", "spin")


def test_a_checker_that_cannot_hunt_is_refused():
    with pytest.raises(InputError, match="cannot hunt"):
        hanrei.check(BENCH / "small" / "philosophers-4.uml", checker="builtin", hunt=True)
