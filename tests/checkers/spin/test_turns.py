"""Priorities, and the states that are passed without being stored."""

import re
import subprocess
from dataclasses import replace
from random import Random

import pytest
from support.random_systems import random_queries, random_system
from support.spin_runs import answers, counters, finds, variants
from support.step_examples import at, machine, put

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.spin import Spin, effects, exploring, program, turns
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Occurs, Reach, Trap
from hanrei.steps.system import AmpleSet, Step, Variable


def in_order(system):
    """Each step has priority over the later ones."""
    return replace(system, priorities=tuple(AmpleSet(s.guard, frozenset([s.id])) for s in system.steps))


def stored(folder):
    log = "".join(path.read_text() for path in folder.glob("pan*.log"))
    return int(re.search(r"(\d+) states, stored", log)[1])


def agree(seed):
    """Any priorities, valid or not, must give the answers of the system whose guards obey them."""
    system, rng = random_system(seed), Random(seed)
    steps, priorities = list(system.steps), []
    for owner in sorted({step.owner for step in steps})[:2]:
        own = [step for step in system.steps if step.owner == owner and step.kind != "continuation"]
        condition = e.any_of(*(step.guard for step in rng.sample(own, 2)))
        leads = e.all_of(condition, *(e.negate(earlier.condition) for earlier in priorities))
        priorities.append(AmpleSet(condition, frozenset(step.id for step in own)))
        steps = [
            step
            if step.id in priorities[-1].steps
            else replace(step, guard=e.all_of(step.guard, e.negate(leads)))
            for step in steps
        ]
    queries = random_queries(system, seed, (Reach, End, Occurs, Trap)[: 3 + seed % 2], each=4)
    obedient, hinted = replace(system, steps=tuple(steps)), replace(system, priorities=tuple(priorities))
    assert variants(hinted, queries, replayed_on=obedient) == variants(obedient, queries, Builtin())


@pytest.fixture
def short_chains(monkeypatch):
    """Priorities that are not valid can go round, and each lap would be walked many times."""
    monkeypatch.setattr(program, "MOST_PASSED", 5)


@pytest.mark.parametrize("seed", range(20))
def test_only_the_first_priority_that_holds_is_followed(short_chains, seed):
    agree(seed)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("module", "limit"),
    [(effects, "MOST_STATEMENTS"), (turns, "STEPS_IN_A_GROUP"), (exploring, "LONG_TRACE")],
    ids=["atomic sequences", "many groups", "breadth first"],
)
def test_the_means_for_large_systems_change_no_answer(short_chains, monkeypatch, module, limit, seed):
    monkeypatch.setattr(module, limit, 1)
    agree(400 + seed)


def test_a_chain_is_not_stored(tmp_path):
    assert finds(in_order(counters(20, 20, 20)), Reach(at("n0", -1)), keep=tmp_path) == [False]
    assert stored(tmp_path) == 2  # the first and the last


def test_a_long_chain_is_stored_now_and_then(tmp_path):
    assert finds(in_order(counters(10 * turns.MOST_PASSED + 50)), Reach(at("n0", -1)), keep=tmp_path) == [
        False
    ]
    assert stored(tmp_path) == 2 + 10


def test_a_state_that_is_passed_is_tested_and_its_trace_is_whole():
    inside, end = answers(in_order(counters(5, 5)), [Reach(at("n1", 2)), End(e.TRUE)])
    assert (len(inside.trace.steps), len(end.trace.steps)) == (7, 10)


def test_choices_are_stored_so_that_their_paths_meet(tmp_path):
    system = machine(*[(n, n + 1) for n in range(60)] * 2)
    system = replace(system, priorities=(AmpleSet(e.negate(at("x", 60)), frozenset(range(120))),))
    assert finds(system, End(at("x", 0)), keep=tmp_path) == [False]
    assert stored(tmp_path) < 70


def test_a_priority_with_no_enabled_step_hides_no_end():
    system = replace(counters(2, 2), priorities=(AmpleSet(e.TRUE, frozenset([0])),))
    assert finds(system, End(at("n1", 2)), End(at("n1", 0))) == [True, False]


def test_priorities_by_hand(tmp_path):
    text = Spin().program(in_order(counters(30, 30, 30)), [End(e.TRUE)])
    (tmp_path / "model.pml").write_text(text, encoding="utf-8")
    (line,) = (line.removeprefix(" *") for line in text.splitlines() if "spin -a" in line)
    line = f"{line.replace('-O2', '-O0')} -w16 && spin -t model.pml"
    output = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "errors: 1" in output and "found 0" in output and " 3 states, stored" in output


def test_more_priorities_and_continuations_than_one_decision_can_test():
    system, last = counters(*[1] * (turns.MOST_PRIORITIES + 3)), 13 * turns.MOST_PARTS
    stable = at("line", last)
    steps = [replace(step, guard=e.all_of(stable, step.guard)) for step in system.steps]
    lines = [Step(1000 + n, "", "continuation", at("line", n), (put("line", n + 1),)) for n in range(last)]
    system = in_order(replace(system, steps=tuple(steps)))
    variables = (*system.variables, Variable("line", "", 0, last))
    system = replace(system, variables=variables, steps=(*steps, *lines), stable=stable)
    assert finds(system, Reach(at("n0", 2)), End(at("n0", 0)), Reach(at("n0", 0))) == [False, False, True]
