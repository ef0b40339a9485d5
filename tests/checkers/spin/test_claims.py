"""Formulas whose verdicts can be worked out on paper."""

from dataclasses import replace
from functools import reduce

import pytest
from support.spin_runs import answers, finds
from support.step_examples import at, machine

import hanrei
from hanrei.checkers import automata
from hanrei.checkers.interface import Found, Undecided
from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, End, Formula, Ltl
from hanrei.steps.system import Fairness, Trace

P, Q = at("x", 1), at("x", 2)


def f(operator, *operands):
    return Formula(operator, operands)


def test_next():
    assert finds(machine((0, 1), (1, 2)), Ltl(f("X", P)), Ltl(f("X", f("X", P)))) == [False, True]


def test_a_run_that_ends_repeats_its_last_state():
    (answer,) = answers(machine((0, 1)), [Ltl(f("F", Q))])
    assert answer.trace == Trace((0,), 1)


def test_a_claim_does_not_hide_a_deadlock():
    assert finds(machine((0, 1)), Ltl(f("F", P)), End(e.TRUE)) == [False, True]


def test_unstable_states_are_not_read_and_make_no_loop():
    system = machine((0, 1), (1, 1, "continuation"), (1, 2, "continuation"), stable=e.negate(P))
    assert finds(system, Ltl(f("X", Q)), Ltl(f("F", Q)), Ltl(f("F", P))) == [False, False, True]


@pytest.mark.parametrize(
    ("edges", "strong", "can_starve"),
    [
        ([(0, 2), (0, 0)], None, True),
        ([(0, 2), (0, 0)], False, False),
        ([(0, 2), (0, 1), (1, 0)], False, True),
        ([(0, 2), (0, 1), (1, 0)], True, False),
        ([(0, 2), (0, 1), (1, 0), (1, 1)], True, True),
    ],
)
def test_fairness_to_the_first_step(edges, strong, can_starve):
    fairness = () if strong is None else (Fairness("first", frozenset([0]), strong),)
    assert finds(replace(machine(*edges), fairness=fairness), Ltl(f("F", Q))) == [can_starve]


@pytest.mark.parametrize("source", [0, 1])
def test_a_weak_group_may_be_disabled_anywhere_in_the_loop(source):
    system = machine((source, 2), (0, 1), (1, 0), fairness=(Fairness("leave", frozenset([0])),))
    settles = [Ltl(f("F", f("G", e.negate(at("x", value))))) for value in (0, 1)]
    assert finds(system, *settles) == [True, True]


def test_a_claim_with_hundreds_of_first_moves_beside_another():
    is_never = [f("G", e.negate(at("x", value))) for value in range(150)]
    wide = reduce(lambda a, b: f("&&", a, b), (f("X", part) for part in is_never))
    assert finds(machine((0, 149)), Ltl(f("F", at("x", 0))), Ltl(wide), Ltl(f("X", P))) == [False, True, True]


def test_a_test_for_an_end_leaves_the_truths_of_other_states_alone():
    system = machine((0, 1), (0, 2), (2, 3), (3, 4), (4, 5), (5, 2))
    stays_away = Ctl(f("EG", f("!", f("EF", at("x", 1)))))
    can_get_away = Ctl(f("EX", stays_away.formula))
    assert finds(system, End(e.FALSE), End(at("x", 2)), can_get_away, stays_away) == [
        False,
        False,
        False,
        True,
    ]


def test_many_strong_groups():
    edges = [*((n, n + 1) for n in range(40)), *((n, 0) for n in range(41))]
    fairness = tuple(Fairness("on", frozenset([n]), strong=True) for n in range(40))
    reaches_top = Ltl(f("F", at("x", 40)))
    assert finds(machine(*edges, fairness=fairness), reaches_top) == [False]
    assert finds(machine(*edges, fairness=fairness[:-1]), reaches_top) == [True]


def test_a_formula_too_large_leaves_the_others_their_answers(monkeypatch):
    monkeypatch.setattr(automata, "MOST_TRANSITIONS", 6)
    large = f("U", P, f("X", f("X", f("X", f("X", f("X", f("X", Q)))))))
    result = answers(machine((0, 1)), [Ltl(large), Ltl(P)])
    assert {answer.query.formula: type(answer) for answer in result} == {large: Undecided, P: Found}


@pytest.mark.parametrize("depth", range(5, 10))
def test_a_claim_that_blocks_after_the_run_has_ended_has_no_cycle(depth, tmp_path):
    """B is left for C at once and C is never left, however far ahead the formula looks."""
    (model := tmp_path / "m.puml").write_text(
        "@startuml\nclass M {\nx : Integer = 0\n}\n@enduml\n@startuml M\n[*] --> A\n"
        "A --> A : / if (x < 3) x++\nA --> B\nB --> C\nC --> C : [x > 0] / x--\n@enduml\n"
    )
    formula = f"G (M.state = B -> {'X ' * depth}M.state = C)"
    result = hanrei.check(model, checker="spin", properties=[formula], formulas=[formula])
    assert result.properties[0].verdict == "holds"
