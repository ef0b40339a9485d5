from support.step_examples import at, plus, put

from hanrei.reductions.specialising import specialise, without_overwritten
from hanrei.steps import expressions as e
from hanrei.steps.statements import Assign, If, when


def test_a_value_that_one_branch_changes_is_no_longer_known():
    effect = (*when(at("b", 0), [put("a", 2)]), Assign("c", e.Var("a")))
    assert specialise(effect, {e.Var("a"): e.Const(1)}) == effect


def test_a_value_that_no_branch_changes_stays_known():
    choice = when(at("b", 0), [put("b", 2)])
    effect = (*choice, Assign("c", e.Var("a")))
    assert specialise(effect, {e.Var("a"): e.Const(1)}) == (*choice, put("c", 1))


def test_a_choice_that_comes_to_one_body_keeps_its_order():
    body = (put("a", 1), plus("a", 2))
    effect = (If(((e.TRUE, (put("c", 1), *body)),), ()), put("c", 0))
    assert without_overwritten(effect) == (*body, put("c", 0))


def test_an_assignment_stays_unless_every_branch_overwrites_it():
    some, every = when(at("b", 0), [put("a", 2)]), when(at("b", 0), [put("a", 2)], [put("a", 3)])
    assert without_overwritten((put("a", 1), *some)) == (put("a", 1), *some)
    assert without_overwritten((put("a", 1), *every)) == every
