"""Searches, first on recorded output and then with the real LTSA."""

import time
from dataclasses import replace
from pathlib import Path

import pytest
from support.post_office import COUNTS_THREE, ENDS, GO_HOME, GOES_HOME, LEAVES, QUERIES, READS, SYSTEM
from support.tools import EXAMPLES, require

import hanrei
from hanrei.checkers.interface import Declined, Exhausted, Found, Job, Undecided
from hanrei.checkers.ltsa import Ltsa, assertions, guesses
from hanrei.checkers.ltsa.search import LtsaSearch
from hanrei.steps import expressions as e
from hanrei.steps.confirmation import confirm
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Ctl, Reach
from hanrei.steps.statements import Assign
from hanrei.steps.system import Fairness, Step, System, Trace, Variable

OUTPUT = (Path(__file__).with_name("recorded") / "post-office.txt").read_text()


def search(system=SYSTEM, queries=QUERIES, seconds=60):
    answers = list(Ltsa().search(system, queries, Job(time.monotonic() + seconds, 1000)))
    assert len(answers) == len(queries)
    return {answer.query: answer for answer in answers}


@pytest.mark.parametrize("is_recorded", [True, False], ids=["recorded", "real"])
def test_the_post_office(java, is_recorded):
    java(OUTPUT) if is_recorded else require("ltsa")
    answers = search()
    assert answers[ENDS].trace == answers[LEAVES].trace == Trace((GO_HOME,))
    assert answers[COUNTS_THREE] == Exhausted(COUNTS_THREE) and answers[READS] == Exhausted(READS)
    confirm(Interpreter(SYSTEM), GOES_HOME, answers[GOES_HOME].trace)


@pytest.mark.parametrize("status", [0, 1])
def test_output_that_stops_proves_nothing(java, status):
    java(OUTPUT[: OUTPUT.index("No deadlocks/errors")], f"exit {status}")
    answers = search()
    assert isinstance(answers.pop(LEAVES), Found)
    assert {type(answer) for answer in answers.values()} == {Undecided}


def test_half_a_trace_is_no_trace(java):
    java(OUTPUT[: OUTPUT.index("Analysed in")])
    assert {type(answer) for answer in search().values()} == {Undecided}


def test_the_time_limit_ends_the_search(java):
    java("", "exec sleep 60")
    assert all("time limit" in answer.reason for answer in search(seconds=0.5).values())


def test_a_full_heap_is_the_memory_limit(java):
    java('Exception in thread "main" java.lang.OutOfMemoryError: Java heap space\n\tat lts.X\n', "exit 1")
    assert all("memory limit of 1000 MB" in answer.reason for answer in search().values())


def test_another_jar_is_named_as_the_cause(java):
    java("Headless.java:2: error: package lts does not exist\n", "exit 1")
    assert "is HANREI_LTSA the ltsa.jar" in search()[ENDS].reason


def test_ltl_needs_the_second_jar(java):
    (java("") / "ltl2buchi.jar").unlink()
    answer = search(queries=[READS])[READS]
    assert isinstance(answer, Declined) and "ltl2buchi.jar" in answer.reason


def test_a_formula_that_is_too_large_for_fsp_is_not_also_exhausted(java, monkeypatch):
    java("")
    monkeypatch.setattr(assertions, "MOST_CASES", 0)
    answers = LtsaSearch(SYSTEM, Job(time.monotonic() + 60, 1000))._attempt([READS])
    assert [type(answer) for answer in answers if answer.query is READS] == [Declined]


def test_a_wrong_setting_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("HANREI_LTSA", str(tmp_path / "none.jar"))
    assert "none.jar', which is no file" in Ltsa().missing()


def test_it_declines_ctl():
    assert "CTL" in Ltsa().declines(SYSTEM, Ctl(e.TRUE))


def counter(top):
    n = e.Var("n")
    step = Step(0, "a", "own", e.binary("<", n, e.Const(top)), (Assign("n", e.binary("+", n, e.ONE)),))
    return System("counter", (Variable("n", "a", 0, e.INT_MAX),), (), (step,))


def test_guesses_grow_until_they_hold(monkeypatch):
    require("ltsa")
    monkeypatch.setattr(guesses, "SAMPLED_STATES", 10)
    last, beyond = (Reach(e.equal(e.Var("n"), e.Const(value))) for value in (60, 61))
    answers = search(counter(60), [last, beyond])
    assert answers == {last: Found(last, Trace((0,) * 60)), beyond: Exhausted(beyond)}


def test_a_variable_that_outgrows_fsp_is_declined():
    require("ltsa")
    answer = search(counter(10**6), [ENDS])[ENDS]
    assert isinstance(answer, Declined) and "n takes too many values" in answer.reason


def test_strong_fairness_sends_the_clerk_home():
    require("ltsa")
    system = replace(SYSTEM, fairness=(Fairness("home", frozenset([GO_HOME]), strong=True),))
    assert search(system, [GOES_HOME])[GOES_HOME] == Exhausted(GOES_HOME)


def test_the_microwave_hangs_on_the_single_event_cancel():
    require("ltsa")
    (deadlock,) = hanrei.check(EXAMPLES / "microwave.uml", checker="ltsa", properties=["deadlock"]).properties
    messages = deadlock.counterexamples[0].interaction.messages
    assert [each.name for each in messages] == ["cancel", "cancelTimer"]


@pytest.mark.parametrize("name", ["STOP", "probe", "move", "g", '電子レンジ */ "x"\n'])
def test_any_name_is_harmless(name):
    require("ltsa")
    state, count = SYSTEM.variables
    system = replace(
        SYSTEM,
        name=name,
        variables=(replace(state, owner=name, value_names={0: name, 1: "ERROR"}), count),
        queues=tuple(replace(queue, kind_names={1: name}) for queue in SYSTEM.queues),
        steps=tuple(replace(step, owner=name, description=name) for step in SYSTEM.steps),
    )
    answers = search(system)
    assert [type(answers[query]) for query in QUERIES] == [Found, Found, Exhausted, Found, Exhausted]


@pytest.mark.parametrize("low", [e.INT_MIN, e.INT_MAX - 1])
def test_values_at_the_ends_of_32_bits(low):
    require("ltsa")
    is_low, is_high = (e.equal(e.Var("x"), e.Const(value)) for value in (low, low + 1))
    step = Step(0, "", "own", is_low, (Assign("x", e.Const(low + 1)),))
    system, query = System("", (Variable("x", "", low, low + 1, low),), (), (step,)), Reach(is_high)
    assert search(system, [query])[query].trace == Trace((0,))


def test_no_temporary_folder(java, tmp_path, monkeypatch):
    java(OUTPUT)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    assert all("could not be run" in answer.reason for answer in search().values())


def test_the_version_is_the_hash_of_the_jar(java):
    (java("") / "ltsa.jar").write_bytes(b"abc")
    assert Ltsa().version().endswith("SHA-256 ba7816bf8f01")
