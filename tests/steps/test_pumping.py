from support.step_examples import plus, system_of

from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.pumping import find_pump
from hanrei.steps.statements import Append, Take
from hanrei.steps.system import Queue, Trace

A, B = (Append("q", (e.Const(kind),)) for kind in (1, 2))
TAKE = Take("q")


def is_next(kind):
    return e.equal(e.Head("q"), e.Const(kind))


def pump(steps, run, deferred=e.FALSE):
    """Each step is a guard and its statements."""
    queue = Queue("q", "n", 9, ((0, 2),), deferred)
    system = system_of({"n": 9}, [("n", "own", *step) for step in steps], [queue])
    return find_pump(Interpreter(system), Trace(run))


def test_a_step_that_only_sends_repeats():
    assert pump([(e.TRUE, A)], (0, 0, 0)) == Trace((0,), 0)


def test_a_counted_loop_does_not():
    assert pump([(e.TRUE, A, plus("n", 1))], (0, 0, 0)) is None


def test_one_event_that_makes_two_like_it_repeats():
    assert pump(
        [(e.equal(e.Var("n"), e.ZERO), A, plus("n", 1)), (is_next(1), TAKE, A, A)], (0, 1, 1)
    ) == Trace((0, 1), 1)


def test_a_cycle_that_uses_up_what_it_needs_does_not():
    assert pump([(e.TRUE, A, A, plus("n", 1)), (is_next(1), TAKE, B, B)], (0, 1, 1)) is None


def test_an_event_that_would_come_first_in_a_later_round_ends_it():
    assert pump([(e.TRUE, A, plus("n", 1)), (is_next(1), TAKE, A, B)], (0, 1, 1)) is None


def test_unless_that_event_is_deferred():
    steps = [(e.TRUE, A, plus("n", 1)), (is_next(1), TAKE, A, B)]
    assert pump(steps, (0, 1, 1), e.equal(e.Field(), e.Const(2))) == Trace((0, 1), 1)


def test_a_sender_that_waits_for_a_backlog_does_not_repeat():
    assert pump([(e.binary("<", e.Length("q", ready_only=True), e.Const(3)), A)], (0, 0, 0)) is None
