"""The printed FSP gives the answers that the definitions give. LTSA itself gets a few of the tests."""

import os
from contextlib import suppress

import pytest
from support.oracles import Oracle, TooBig
from support.random_systems import random_queries, random_system
from support.spin_runs import counters, finds, variants
from support.step_examples import at, put, system_of

from hanrei.checkers.ltsa import conditions, guesses
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Reach
from hanrei.steps.statements import Append, Assign
from hanrei.steps.system import Queue

both = pytest.mark.parametrize("checker", ["fsp", "ltsa"], indirect=True)


def small_sample(number):
    """A random system that the oracle can afford, some queries, and their answers."""
    for seed in range(100 * number, 100 * number + 100):
        system = random_system(seed)
        queries = random_queries(system, seed)
        with suppress(TooBig):
            oracle = Oracle(system, 50)
            return system, queries, [oracle.variants(query) for query in queries]
    raise TooBig


@pytest.mark.parametrize(
    ("checker", "number"),
    [
        *(("fsp", number) for number in range(int(os.getenv("HANREI_SAMPLES", "24")))),
        ("ltsa", 0),
        ("ltsa", 1),
    ],
    indirect=["checker"],
)
def test_random_queries_about_a_random_system(checker, number, monkeypatch):
    if number % 2:
        monkeypatch.setattr(conditions, "LARGEST_PRODUCT", 1)
    system, queries, expected = small_sample(number)
    assert variants(system, queries, checker) == expected


@both
def test_a_value_past_the_first_guess_is_reached(checker, monkeypatch):
    monkeypatch.setattr(guesses, "SAMPLED_STATES", 3)
    assert finds(counters(20), Reach(at("n0", 20)), End(at("n0", 19)), checker=checker) == [True, False]


@both
def test_an_event_past_the_first_guess_is_queued(checker, monkeypatch):
    monkeypatch.setattr(guesses, "SAMPLED_STATES", 2)
    steps = [("x", "own", at("x", n), put("x", n + 1)) for n in range(4)]
    steps.append(("x", "own", at("x", 4), Append("q", (e.ONE,)), put("x", 5)))
    system = system_of({"x": 5}, steps, [Queue("q", "x", 1, ((0, 1),))])
    assert finds(system, Reach(at("x", 5)), checker=checker) == [True]


@both
def test_a_condition_over_several_objects_is_followed_both_ways(checker, monkeypatch):
    """The lamp may only be lit while `a` or `b` is 1. Each is 1 for a while, and then 2 for good."""
    monkeypatch.setattr(conditions, "LARGEST_PRODUCT", 1)
    is_open, is_late = e.any_of(at("a", 1), at("b", 1)), e.all_of(at("a", 2), at("b", 2))
    steps = [(name, "own", at(name, n), put(name, n + 1)) for name in "ab" for n in (0, 1)]
    lit_when = e.either(is_late, e.Const(2), e.ONE)
    steps.append(
        ("lamp", "own", e.all_of(e.any_of(at("lamp", 0), is_late), is_open), Assign("lamp", lit_when))
    )
    system = system_of({"a": 2, "b": 2, "lamp": 2}, steps)
    assert finds(system, Reach(at("lamp", 1)), Reach(at("lamp", 2)), checker=checker) == [True, False]
