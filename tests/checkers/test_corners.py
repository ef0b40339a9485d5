"""Small systems whose answers can be worked out on paper, at the corners where a printer can slip."""

import pytest
from support.spin_runs import counters, finds
from support.step_examples import at, machine, put, system_of

from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Formula, Ltl, Occurs, ProgressGoal, Reach, Trap
from hanrei.steps.statements import Append, Assign, Emit, Fail, Label, Take, when
from hanrei.steps.system import Fairness, Queue

pytestmark = pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv", "fsp", "ltsa"], indirect=True)

MARK, FAULT = Label("mark"), Label("fault")
READY = e.Length("q", ready_only=True)


def in_turn(variables, *effects, queues=()):
    """The effects run one after the other, each as a step. `x` counts them."""
    steps = [("x", "own", at("x", n), *effect, put("x", n + 1)) for n, effect in enumerate(effects)]
    return system_of({"x": len(effects), **variables}, steps, queues)


def flickering():
    """For ever, a step that sets `y` and a continuation that clears it."""
    steps = [("y", "own", at("y", 0), put("y", 1)), ("y", "continuation", at("y", 1), put("y", 0))]
    return system_of({"y": 1}, steps, stable=at("y", 0))


def test_nothing_is_emitted_after_a_failure(checker):
    system = in_turn({}, [], [*when(at("x", 1), [Fail(FAULT)]), Emit(MARK)])
    queries = Occurs(frozenset([FAULT])), Occurs(frozenset([MARK]))
    assert finds(system, *queries, checker=checker) == [True, False]


@pytest.mark.parametrize("count", [READY, e.Named("ready", READY)], ids=["plain", "shared"])
def test_an_event_is_deferred_as_soon_as_its_step_says_so(checker, count):
    queue = Queue("q", "x", 1, ((0, 1),), at("busy", 1))
    effects = [Append("q", (e.ONE,)), put("n", 2)], [put("busy", 1), Assign("n", count)]
    system = in_turn({"busy": 1, "n": 2}, *effects, queues=[queue])
    queries = (Reach(e.all_of(at("x", 2), at("n", n))) for n in (0, 1))
    assert finds(system, *queries, checker=checker) == [True, False]


def test_a_constant_is_copied_from_copy_to_copy(checker):
    copies = [[Assign(new, e.Var(old))] for old, new in ("ab", "bc", "cd")]
    system = in_turn(dict.fromkeys("abcd", 9), [put("a", 5)], *copies)
    assert finds(system, Reach(at("d", 5)), checker=checker) == [True]


def test_what_holds_only_within_a_step_never_comes(checker):
    queries = Ltl(Formula("F", (at("y", 1),))), Trap((ProgressGoal("y", at("y", 1), MARK),))
    assert finds(flickering(), *queries, checker=checker) == [True, True]


def test_until_needs_its_goal_and_weak_until_does_not(checker):
    queries = (Ltl(Formula(operator, (at("x", 0), at("x", 1)))) for operator in "UW")
    assert finds(machine((0, 0), (0, 1)), *queries, checker=checker) == [True, False]


def test_a_counter_passes_each_value_and_ends_at_its_last(checker):
    queries = Reach(at("n0", 2)), End(at("n0", 2)), End(at("n0", 3))
    assert finds(counters(3), *queries, checker=checker) == [True, False, True]


def test_the_event_that_came_first_is_the_head(checker):
    sends = ([Append("q", (e.Const(kind),))] for kind in (1, 2))
    system = in_turn({}, *sends, queues=[Queue("q", "x", 2, ((0, 2),))])
    queries = (End(e.equal(e.Head("q"), e.Const(kind))) for kind in (1, 2))
    assert finds(system, *queries, checker=checker) == [True, False]


def test_the_head_behind_either_of_two_deferred_kinds_is_told_apart(checker):
    """Kinds 1 and 2 are deferred. One of them comes first, and then 3 or 4, of which only 3 is taken."""
    steps = [
        ("x", "own", at("x", k // 3), Append("q", (e.Const(k),)), put("x", k // 3 + 1)) for k in (1, 2, 3, 4)
    ]
    steps.append(("x", "own", e.equal(e.Head("q"), e.Const(3)), Take("q"), put("x", 3)))
    steps.append(("y", "own", e.equal(e.Head("q"), e.Const(4)), put("y", 1)))
    queue = Queue("q", "x", 2, ((0, 4),), e.binary("<", e.Field(), e.Const(3)))
    queries = Reach(at("x", 3)), Reach(e.all_of(at("x", 3), at("y", 1)))
    assert finds(system_of({"x": 3, "y": 1}, steps, [queue]), *queries, checker=checker) == [True, False]


def test_a_loop_from_which_a_step_can_fail_is_no_trap(checker):
    system = machine((0, 0), (0, 1, "own", Fail(FAULT)))
    assert finds(system, Trap((ProgressGoal("never", e.FALSE, MARK),)), checker=checker) == [False]


def test_next_is_the_next_state(checker):
    queries = (Ltl(Formula("X", (at("x", value),))) for value in (0, 1))
    assert finds(machine((0, 1), (1, 2)), *queries, checker=checker) == [True, False]


@pytest.mark.parametrize(
    ("round_trip", "strong", "can_starve"),
    [([(0, 0)], False, False), ([(0, 1), (1, 0)], False, True), ([(0, 1), (1, 0)], True, False)],
    ids=["weak", "weak with breaks", "strong with breaks"],
)
def test_fairness_to_the_way_out_of_a_loop(checker, round_trip, strong, can_starve):
    system = machine((0, 2), *round_trip, fairness=(Fairness("out", frozenset([0]), strong),))
    assert finds(system, Ltl(Formula("F", (at("x", 2),))), checker=checker) == [can_starve]
