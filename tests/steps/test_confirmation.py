from dataclasses import replace

import pytest
from support.step_examples import at, machine, meal, philosophers

from hanrei.errors import InternalError
from hanrei.steps import expressions as e
from hanrei.steps.confirmation import confirm, unreachable_goals
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Ctl, End, Formula, Livelock, Ltl, Occurs, ProgressGoal, Reach, Trap
from hanrei.steps.statements import Emit, Fail, Label
from hanrei.steps.system import Fairness, Trace

PING, BROKEN = Label("ping"), Label("broken")
SYSTEM = machine(
    (0, 1, "environment"),  # step 0
    (1, 2, "own", Emit(PING, (e.ONE,))),  # 1
    (2, 1),  # 2
    (1, 3),  # 3, and the run ends
    (0, 4),  # 4
    (4, 4, "continuation"),  # 5
    (4, 5, "continuation"),  # 6
    (5, 5),  # 7
    (0, 0, "own", Fail(BROKEN)),  # 8
    stable=e.negate(at("x", 4)),
)
CIRCLING = Trace((0, 1, 2), 1)
PINGS = Trap((ProgressGoal("pings", e.FALSE, PING),))


def op(operator, *operands):
    return Formula(operator, tuple(at("x", x) if isinstance(x, int) else x for x in operands))


@pytest.mark.parametrize(
    ("query", "trace"),
    [
        (Reach(at("x", 0)), Trace(())),
        (End(at("x", 3)), Trace((0, 3))),
        (Occurs(frozenset([BROKEN])), Trace((8,))),
        (PINGS, Trace((4, 6))),
        (Ltl(op("F", 3)), CIRCLING),
        (Ltl(op("F", op("G", 1))), CIRCLING),
        (Ltl(op("G", op("F", 1))), Trace((0, 3), 2)),
        (Ltl(op("F", 4)), Trace((4, 6, 7), 2)),
        (Ltl(op("!", op("X", 5))), Trace((4, 5, 6, 7), 3)),
        (Ltl(op("U", op("!", 3), 3)), CIRCLING),
        (Ctl(op("AG", op("->", 1, op("AF", 3)))), CIRCLING),
        (Ctl(op("AG", op("!", 2))), Trace((0, 1))),
        (Ctl(op("AG", op("EF", 1))), Trace((0, 3))),
    ],
)
def test_a_right_trace_is_accepted(query, trace):
    assert confirm(Interpreter(SYSTEM), query, trace) is None


@pytest.mark.parametrize(
    ("query", "trace", "objection"),
    [
        (Reach(e.TRUE), Trace((1,)), "does not replay"),
        (Reach(at("x", 0)), Trace((0,)), "condition is false"),
        (Reach(e.TRUE), Trace((4,)), "not stable"),
        (Reach(e.TRUE), Trace((8,)), "fails"),
        (End(e.TRUE), Trace((0,)), "a step is enabled"),
        (Occurs(frozenset([PING])), Trace((0, 1, 2)), "does not emit"),
        (Occurs(frozenset([PING])), Trace(()), "does not emit"),
        (Occurs(frozenset([PING]), variants=2), Trace((0, 1)), "does not emit"),
        (PINGS, Trace((0, 3)), "ends or fails"),
        (Trap((ProgressGoal("five", at("x", 5), PING),)), Trace((4, 6)), "can still be reached"),
        (Ltl(op("F", 3)), Trace((0, 1, 2)), "no loop"),
        (Ltl(op("F", 3)), Trace((0, 1), 1), "does not close"),
        (Ltl(op("F", 3)), Trace((0, 1), 3), "does not close"),
        (Ltl(op("F", 3)), Trace((0,), 1), "a step is enabled"),
        (Ltl(op("F", 3)), Trace((4, 5), 1), "no stable state"),
        (Ltl(op("F", 3)), Trace((8,), 1), "fails"),
        (Ltl(op("G", op("F", 1))), CIRCLING, "satisfies"),
        (Ltl(op("W", op("!", 3), 3)), CIRCLING, "satisfies"),
        (Ltl(op("G", op("->", 2, op("X", 1)))), CIRCLING, "satisfies"),
        (Ctl(op("EF", 2)), CIRCLING, "satisfies"),
        (Ctl(op("AG", op("!", 2))), Trace((0,)), "stops before"),
        (Ctl(op("AF", 3)), Trace((0, 1, 2)), "stops before"),
        (Livelock(), CIRCLING, "own step was enabled"),
        (Livelock(), Trace((4, 6, 7), 2), "stimulus"),
        (Livelock(), Trace((0, 3), 2), "it ends"),
    ],
)
def test_a_wrong_trace_is_refused(query, trace, objection):
    with pytest.raises(InternalError, match=objection):
        confirm(Interpreter(SYSTEM), query, trace)


def test_a_loop_must_be_fair():
    def confirm_under(*steps, strong):
        system = replace(SYSTEM, fairness=(Fairness("the exit", frozenset(steps), strong),))
        confirm(Interpreter(system), Ltl(op("F", 3)), CIRCLING)

    confirm_under(3, strong=False)
    confirm_under(1, 3, strong=True)
    with pytest.raises(InternalError, match="unfair to the exit"):
        confirm_under(3, strong=True)


def test_a_livelock_must_be_fair_to_each_owner():
    system = machine((0, 1, "time"), (1, 1), (1, 0))
    confirm(Interpreter(system), Livelock(), Trace((0, 1), 1))
    steps = (*system.steps[:2], replace(system.steps[2], owner="other"))
    with pytest.raises(InternalError, match="unfair to other"):
        confirm(Interpreter(replace(system, steps=steps)), Livelock(), Trace((0, 1), 1))


def test_the_lost_goals_are_named():
    interpreter = Interpreter(philosophers(2, with_meter=True))
    goals = (
        ProgressGoal("p0", e.FALSE, meal(0)),
        ProgressGoal("meter", at("meter", 1), PING),
        ProgressGoal("p1", at("p1", 0), PING),
    )
    *_, last = interpreter.replay([0, 4, 7, 11, 1, 8])
    assert [goal.name for goal in unreachable_goals(interpreter, Trap(goals), last.state)] == ["p0", "p1"]
    assert unreachable_goals(interpreter, Trap(goals), interpreter.initial) == []
