import pytest
from support.random_systems import random_system
from support.step_examples import at, wander

from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter

X, Y = e.Var("x"), e.Var("y")
P, Q = at("x", 1), at("y", 2)


@pytest.mark.parametrize(
    ("a", "b", "quotient", "rest"),
    [(7, 2, 3, 1), (-7, 2, -3, -1), (7, -2, -3, 1), (-7, -2, 3, -1), (0, -3, 0, 0)],
)
def test_division_truncates_as_in_c(a, b, quotient, rest):
    assert [e.binary(symbol, e.Const(a), e.Const(b)).value for symbol in "/%"] == [quotient, rest]


def test_a_division_by_zero_is_not_folded():
    assert e.binary("/", e.ONE, e.ZERO) == e.Op("/", (e.ONE, e.ZERO))


@pytest.mark.parametrize(
    ("symbol", "a", "b", "fits"),
    [
        ("fits+", 2**31 - 2, 1, True),
        ("fits+", 2**31 - 1, 1, False),
        ("fits-", -1, 2**31 - 1, True),
        ("fits-", 0, -(2**31), False),
        ("fits*", -65536, 32768, True),
        ("fits*", 65536, 32768, False),
    ],
)
def test_the_edges_of_32_bits(symbol, a, b, fits):
    assert e.binary(symbol, e.Const(a), e.Const(b)) == (e.TRUE if fits else e.FALSE)


def test_connectives_fold_and_flatten():
    assert (e.all_of(), e.any_of()) == (e.TRUE, e.FALSE)
    assert (e.all_of(P, e.TRUE), e.all_of(P, e.FALSE), e.any_of(P, e.TRUE)) == (P, e.FALSE, e.TRUE)
    assert e.conjuncts(e.all_of(e.all_of(P, Q), P)) == (P, Q, P)
    assert (e.either(e.FALSE, X, Y), e.either(P, X, X)) == (Y, X)


def test_names_read_looks_inside_named_expressions():
    shared = e.Named("shared", e.all_of(P, e.Head("q"), e.Length("r")))
    assert e.names_read([shared, Y]) == {"x", "y", "q", "r"}
    assert list(e.parts([shared, shared])).count(P) == 1


def test_rewriting_keeps_what_is_shared():
    shared = e.Named("shared", e.all_of(P, Q))
    rewrite = e.rewriter(lambda part: e.Var("z") if part == X else part)
    assert rewrite(shared) is rewrite(shared)
    assert rewrite(shared).body == e.all_of(at("z", 1), Q)
    assert e.rewriter(lambda part: part)(shared) is shared


@pytest.mark.parametrize("seed", range(20))
def test_folding_and_negation_keep_a_guard_s_meaning(seed):
    system = random_system(seed)
    interpreter = Interpreter(system)
    _, state = wander(interpreter, 10, seed)
    known = {e.Var(v.name): e.Const(state[interpreter.position[v.name]]) for v in system.variables}
    fold = e.rewriter(lambda part: known.get(part, part))
    for step in system.steps:
        is_enabled = interpreter.is_enabled(state, step.id)
        assert interpreter.evaluator(fold(step.guard))(state) == is_enabled
        assert interpreter.evaluator(e.negate(step.guard))(state) == (not is_enabled)
