"""Small systems whose answers can be worked out on paper, one for each way in which NuSMV can mislead."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest
from support import arithmetic_systems as arithmetic
from support.arithmetic_systems import OUT_OF_RANGE, append, assign, op
from support.nusmv import answers, has_run, variants
from support.step_examples import at, machine, philosophers, plus, put, system_of
from support.tools import ROOT

from hanrei.checkers.interface import Found, Undecided
from hanrei.checkers.nusmv import NuSmv
from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, End, Formula, Livelock, Ltl, Occurs, ProgressGoal, Reach, Trap
from hanrei.steps.statements import Emit, Fail, Label, Take
from hanrei.steps.system import AmpleSet, Fairness, Queue, Step, System, Trace, Variable

MARK = Label("mark")


def f(operator, *operands):
    return Formula(operator, operands)


def x(value):
    return at("x", value)


def test_a_run_that_ends_repeats_its_last_state():
    system = machine((0, 1), (1, 2))
    assert has_run(system, Ltl(f("G", f("F", x(0)))), Ctl(f("AG", f("EF", x(0))))) == [True, True]
    assert has_run(system, Ltl(f("F", f("G", x(2)))), Ctl(f("AF", f("AX", x(2))))) == [False, False]
    assert answers(system, [Ltl(f("G", f("!", x(2))))])[0].trace == Trace((0, 1), 2)


def test_a_run_cut_by_a_failure_counts_for_occurs_alone():
    system = machine((0, 1), (1, 2, "own", Fail(MARK)), (0, 3), (3, 3))
    never = Trap((ProgressGoal("never", e.FALSE, Label("other")),))
    assert has_run(system, Occurs(frozenset([MARK])), Reach(x(1))) == [True, True]
    assert has_run(system, End(e.TRUE), Reach(x(2)), Ltl(f("F", x(3)))) == [False, False, False]
    assert answers(system, [never])[0].trace == Trace((2,))


def test_a_way_to_a_failure_is_a_way_out_of_a_trap():
    system = machine((0, 0), (0, 1), (1, 0, "own", Fail(MARK)))
    assert has_run(system, Trap((ProgressGoal("never", e.FALSE, Label("other")),))) == [False]


def test_a_value_that_leaves_its_range_is_a_failure_and_not_a_missing_step():
    step = (e.TRUE, *assign("i", op("+", "i", 1), (0, 2)))
    system = arithmetic.system_of({"i": Variable("i", "o", 0, 2)}, [step])
    assert has_run(system, Occurs(frozenset([OUT_OF_RANGE])), End(e.TRUE)) == [True, False]


def test_the_loop_starts_at_the_mark_from_which_it_shows_the_fault():
    # x = 0 comes both before and after the only visit to 1 that the run may have.
    system = machine((0, 1), (1, 0), (0, 2), (2, 0))
    assert has_run(system, Ltl(f("->", f("X", x(1)), f("G", f("F", x(1)))))) == [True]


def test_formulas_step_from_stable_state_to_stable_state():
    edges = (0, 1, "continuation"), (1, 2), (2, 2, "continuation"), (2, 3, "continuation"), (3, 3)
    system = machine(*edges, stable=e.any_of(x(1), x(3)))
    claims = [Ltl(x(1)), Ltl(f("X", x(3))), Ctl(f("AX", x(3))), Ctl(f("AF", x(3))), Reach(x(2))]
    assert has_run(system, *claims) == [False] * 5
    assert has_run(system, Ctl(f("EX", x(2))), Ltl(x(0))) == [True, True]


@pytest.mark.parametrize(("strong", "starves"), [(False, True), (True, False)])
def test_only_strong_fairness_takes_a_step_that_is_enabled_now_and_then(strong, starves):
    system = machine((0, 1), (1, 0), (1, 2), fairness=(Fairness("leave", frozenset({2}), strong),))
    assert has_run(system, Ltl(f("F", x(2)))) == [starves]


def test_ctl_is_declined_under_strong_fairness():
    system = machine((0, 1), fairness=(Fairness("go", frozenset({0}), True),))
    (answer,) = answers(system, [Ctl(x(0))])
    assert isinstance(answer, Undecided)
    assert "strong fairness" in answer.reason


def test_of_two_steps_to_the_same_state_the_trace_has_the_fair_one():
    system = machine((0, 0), (0, 0), fairness=(Fairness("second", frozenset({1})),))
    trace = answers(system, [Ltl(f("F", x(1)))])[0].trace
    assert 1 in trace.steps[trace.loop_start :]


def test_a_livelock_needs_a_stimulus_and_no_end():
    assert has_run(machine((0, 1, "environment"), (1, 2), (2, 1)), Livelock()) == [True]
    assert has_run(machine((0, 1, "environment"), (1, 2), (2, 0)), Livelock()) == [False]
    assert has_run(machine((0, 1), (1, 2), (2, 1)), Livelock()) == [False]


def test_only_the_first_priority_that_holds_moves():
    steps = [(name, "own", op("<", name, 2), plus(name, 1)) for name in "abc"]
    priorities = tuple(AmpleSet(steps[n][2], frozenset({n})) for n in (2, 1))
    system = system_of(dict.fromkeys("abc", 2), steps, priorities=priorities)
    passed_over = Reach(e.all_of(at("b", 1), at("c", 0)))
    assert answers(system, [End(e.TRUE)])[0].trace == Trace((2, 2, 1, 1, 0, 0))
    assert has_run(system, passed_over, Ltl(f("G", e.negate(passed_over.condition)))) == [False, True]


def test_philosophers():
    assert len(answers(philosophers(5), [End(e.TRUE)])[0].trace.steps) == 15
    assert has_run(philosophers(5, lefty=True), End(e.TRUE)) == [False]


@pytest.mark.parametrize("steps", [(), (Step(0, "o", "own", e.TRUE, ()),)])
def test_a_system_without_variables(steps):
    system = System("empty", (), (), steps)
    assert has_run(system, End(e.TRUE), Reach(e.TRUE), Reach(e.FALSE)) == [not steps, True, False]
    assert has_run(system, Ltl(f("F", e.FALSE)), Ctl(f("AF", e.FALSE)), Livelock()) == [True, True, False]


def test_thousands_of_labels_and_variants():
    marks = [Label("mark", text=str(n)) for n in range(2000)]
    steps = [("x", "own", x(n), *map(Emit, marks[n:1500:30]), put("x", (n + 1) % 30)) for n in range(30)]
    steps.append(("x", "own", e.TRUE, Emit(MARK, (op("*", "x", 20),))))
    queries = [Occurs(frozenset([mark]), needs_trace=n % 3 == 0) for n, mark in enumerate(marks)]
    found = variants(system_of({"x": 29}, steps), [*queries, Occurs(frozenset([MARK]), variants=600)])
    assert found == [{0}] * 1500 + [set()] * 500 + [set(range(0, 600, 20))]


def test_a_run_of_thousands_of_steps():
    system = system_of({"i": 4000}, [("o", "own", op("<", "i", 4000), plus("i", 1))])
    assert answers(system, [End(e.TRUE)])[0].trace == Trace((0,) * 4000)


def test_liveness_on_a_cycle_of_thousands_of_steps():
    steps = [
        ("o", "environment", x(0), put("x", 1)),
        ("o", "own", e.all_of(x(1), op("<", "i", 4000)), plus("i", 1)),
        ("o", "own", e.all_of(x(1), at("i", 4000)), put("i", 0), put("x", 0)),
    ]
    system = system_of({"x": 1, "i": 4000}, steps, fairness=(Fairness("o", frozenset({1, 2})),))
    returns, stays_low = f("G", f("F", x(0))), f("G", op("<", "i", 4000))
    assert has_run(system, Livelock(), Ltl(returns), Ltl(f("F", returns)), Ltl(stays_low)) == [0, 0, 0, 1]


@pytest.mark.parametrize("a", [-7, 7, -700, 700])
def test_division_truncates(a):
    steps = [(op("==", "b", 3), *assign("a", -a), *assign("b", -3))]
    system = arithmetic.system_of(
        {"a": Variable("a", "o", -abs(a), abs(a), a), "b": Variable("b", "o", -3, 3, 3)}, steps
    )
    quotient, remainder = {7: (2, 1), 700: (233, 1)}[abs(a)]
    is_right = op(
        "&&",
        op("==", op("/", "a", "b"), quotient if a > 0 else -quotient),
        op("==", op("%", "a", "b"), op("?:", op("<", "a", 0), -remainder, remainder)),
    )
    assert has_run(system, Reach(e.negate(is_right))) == [False]


@pytest.fixture
def small_sample(monkeypatch):
    monkeypatch.setattr("hanrei.checkers.nusmv.confinement.SAMPLED_STATES", 1)


def test_a_few_large_values_are_cheap_to_multiply():
    square = (e.TRUE, *assign("n", op("*", "n", "n")), *assign("n", op("-", 1, "n")))
    system = arithmetic.system_of({"n": 3}, [square])  # 3, -8, -63, -3968, -15745023, and then too large
    queries = Reach(op("==", "n", -15745023)), Reach(op(">", "n", 3)), Occurs(frozenset([OUT_OF_RANGE]))
    assert has_run(system, *queries) == [True, False, True]


def counter(limit):
    """Intervals alone do not bound `i`, which grows only until `done` is set."""
    step = (op("==", "done", 0), *assign("i", op("+", "i", 1)), *assign("done", op(">=", "i", limit)))
    return arithmetic.system_of({"i": 0, "done": 0}, [step])


@pytest.mark.parametrize("limit", [3, 7, 8, 300])
def test_a_guessed_range_grows_until_it_is_never_left(limit, small_sample):
    last, beyond = op("==", "i", limit), op(">", "i", limit)
    overflow = Occurs(frozenset([OUT_OF_RANGE]))
    assert has_run(counter(limit), End(last), End(e.negate(last)), Reach(beyond), overflow) == [1, 0, 0, 0]
    assert has_run(counter(limit), Ctl(f("EF", last)), Ctl(f("AF", beyond)), Ltl(f("F", beyond))) == [0, 1, 1]


def test_a_guess_grows_for_a_queue_and_up_to_32_bits(small_sample):
    queue = Queue("q", "o", 1, ((0, 1), arithmetic.WIDE))
    steps = [
        (op("==", e.Length("q"), 0), *append(queue, 1, op("+", "got", 2**30))),
        (op("==", e.Head("q"), 1), *assign("got", e.Head("q", 1)), Take("q")),
    ]
    queries = Reach(op("==", "got", 2**30)), Reach(op("<", "got", 0)), Occurs(frozenset([OUT_OF_RANGE]))
    assert has_run(arithmetic.system_of({"got": 0}, steps, [queue]), *queries) == [True, False, True]


def test_a_counter_without_a_bound_gives_its_faults_and_no_proof():
    system = arithmetic.system_of({"i": 0}, [(e.TRUE, *assign("i", op("+", "i", 1)))])
    near, far = Reach(op("==", "i", 5)), Reach(op("==", "i", 10**9))
    found, undecided = answers(system, [far, near], seconds=1.5)
    assert found == Found(near, Trace((0,) * 5))
    assert undecided.query is far
    assert "time limit" in undecided.reason
    assert "[ranges] for i" in undecided.reason


def test_names_stay_names():
    texts = [
        "next",
        "A",
        "stirred",
        "a b",
        "a_b",
        "--",
        "x;\nINIT FALSE --",
        "/-- x",
        "状態",
        "1",
        '"; quit',
        "",
    ]
    variables = tuple(Variable(t, t, 0, 1, 0, {0: t, 1: texts[n - 1]}) for n, t in enumerate(texts))
    steps = tuple(
        Step(n, t, "own", at(t, 0), (put(t, 1), Emit(Label(t, t, t))), t) for n, t in enumerate(texts)
    )
    fairness = tuple(Fairness(text, frozenset({n})) for n, text in enumerate(texts))
    system = System("\n".join(texts), variables, (), steps, fairness=fairness)
    labels = Occurs(frozenset(Label(text, text, text) for text in texts))
    assert has_run(system, End(e.TRUE), labels, Livelock(), Ltl(f("F", at("A", 1)))) == [1, 1, 0, 0]


def test_the_program_has_descriptions_and_symbols():
    door = Variable("door.state", "door", 0, 1, 0, {0: "Shut", 1: "Open"})
    step = Step(4, "door", "own", at(door.name, 0), (put(door.name, 1),), "door: Shut to Open")
    text = NuSmv().program(replace(machine((0, 0)), variables=(door,), steps=(step,)), [End(e.TRUE)])
    assert "door_state : {Shut, Open};" in text
    assert "-- 4: door: Shut to Open\n  ( door_state = Shut\n  & next(door_state) = Open\n" in text


def test_the_program_does_not_depend_on_hashing():
    script = (
        "from support.random_systems import *; from hanrei.checkers.nusmv.program import *\n"
        "for n in range(9): s = random_system(n); p = SmvProgram(TransitionRelation(s), random_queries(s, n))"
        "; print(p.text, p.order)"
    )
    texts = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT / "tests", env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(texts) == 1


def test_a_program_without_a_first_state_proves_nothing():
    system = replace(machine((0, 1)), variables=(Variable("x", "", 0, 2, initial=5),))
    system = replace(system, steps=(Step(0, "", "own", x(0), (plus("x", 1),)),))
    (answer,) = answers(system, [End(e.TRUE)])
    assert isinstance(answer, Undecided) and "no first state" in answer.reason


@pytest.mark.parametrize("stable", [e.TRUE, e.negate(x(1))], ids=["all stable", "one passed over"])
def test_nested_weak_until_stays_short_and_right(stable):
    system = machine((0, 1), (1, 2, "own" if stable == e.TRUE else "continuation"), (2, 3), stable=stable)
    formula = op("<", "x", 3)
    for _ in range(12):
        formula = f("W", formula, x(7))
    assert len(NuSmv().program(system, [Ltl(formula)])) < 10_000
    inner = f("W", op("<", "x", 2), x(2))
    claims = Ltl(f("W", inner, x(3))), Ltl(f("W", f("W", x(0), x(2)), x(3))), Ltl(f("W", inner, x(7)))
    assert has_run(system, *claims) == [False, stable == e.TRUE, True]


def test_a_formula_that_holds_at_once_is_not_taken_for_a_program_without_states():
    assert has_run(machine((0, 1)), Ltl(f("U", f("G", x(1)), x(0)))) == [False]


def test_a_formula_longer_than_a_command_is_not_sent_in_pieces(tmp_path):
    formula = f("&&", *[f("G", f("F", x(1)))] * 6000)
    (answer,) = answers(machine((0, 1)), [Ltl(formula)], keep=tmp_path)
    assert isinstance(answer, Undecided) and "too long" in answer.reason
    assert "check_ctlspec" not in (tmp_path / "fair_runs.commands").read_text()
