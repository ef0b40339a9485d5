import pytest

from hanrei.reductions.counters import cap_counters
from hanrei.steps.expressions import INT_MAX, ONE, TRUE, Const, Var, binary
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Reach
from hanrei.steps.statements import Assign
from hanrei.steps.system import Step, System, Variable

N = Var("n")


def counter(guard, *effect):
    steps = [(TRUE, (Assign("n", binary("+", N, Const(2))),)), (guard, effect)]
    variables = tuple(Variable(name, "o", 0, INT_MAX, 0) for name in "nm")
    return System(
        "s", variables, (), tuple(Step(n, "o", "own", *each, "") for n, each in enumerate(steps, 1)), TRUE
    )


def test_it_stops_just_past_the_largest_comparison():
    system, caps = cap_counters(counter(binary("==", N, Const(4))), [Reach(binary("<", Const(6), N))])
    assert caps == {"n": 7}
    assert [move.state[0] for move in Interpreter(system).replay([1] * 5)] == [2, 4, 6, 7, 7]


@pytest.mark.parametrize(
    "system",
    [
        counter(TRUE, Assign("n", binary("-", N, ONE))),
        counter(TRUE, Assign("m", N)),
        counter(binary("<", N, Var("m"))),
        counter(binary("%", N, Const(3))),
        counter(binary("<", N, Const(INT_MAX))),
    ],
)
def test_any_other_use_keeps_every_value(system):
    assert cap_counters(system, []) == (system, {})
