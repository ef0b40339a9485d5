import pytest
from support.random_systems import random_system
from support.step_examples import at, philosophers, put, system_of, wander

from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.statements import Append, Take
from hanrei.steps.system import Queue, Trace
from hanrei.transforms.reverse.shortening import tidy

INBOX = Queue("inbox", "b", 2, ((0, 1),))
SEND, TAKE, HAS_MAIL = Append("inbox", (e.ONE,)), Take("inbox"), e.equal(e.Head("inbox"), e.ONE)


def tidied(steps, order, keep_last=False, **others):
    interpreter = Interpreter(system_of({"a": 1, "b": 1, "c": 1}, steps, [INBOX], **others))
    return tidy(interpreter, Trace(order), keep_last).steps


def test_each_request_and_grant_is_taken_at_once():
    assert tidy(Interpreter(philosophers(3)), Trace((0, 7, 14, 18, 4, 11)), False).steps == (
        0,
        4,
        7,
        11,
        14,
        18,
    )


def test_the_last_step_stays_last_if_asked():
    steps = [("a", "own", e.TRUE, SEND), ("c", "own", e.TRUE, put("c", 1)), ("b", "own", HAS_MAIL, TAKE)]
    assert tidied(steps, (0, 1, 2)) == (0, 2, 1)
    assert tidied(steps, (0, 1, 2), keep_last=True) == (1, 0, 2)


def test_what_the_receiver_does_first_goes_before_the_sending():
    steps = [("a", "own", e.TRUE, SEND), ("b", "own", e.TRUE, put("b", 1)), ("b", "own", HAS_MAIL, TAKE)]
    assert tidied(steps, (0, 1, 2)) == (1, 0, 2)


def test_an_event_that_had_to_wait_still_waits():
    steps = [
        ("a", "own", e.TRUE, SEND, put("a", 1)),
        ("c", "own", at("a", 1), put("c", 1)),
        ("b", "own", e.all_of(HAS_MAIL, at("c", 1)), TAKE),
    ]
    assert tidied(steps, (0, 1, 2)) == (0, 1, 2)


def test_a_continuation_stays_with_its_step():
    steps = [
        ("a", "own", at("a", 0), SEND, put("a", 1)),
        ("a", "continuation", at("a", 1), put("a", 0)),
        ("c", "own", at("a", 0), put("c", 1)),
        ("b", "own", e.all_of(at("a", 0), HAS_MAIL), TAKE),
    ]
    assert tidied(steps, (0, 1, 2, 3), stable=at("a", 0)) == (0, 1, 3, 2)


@pytest.mark.parametrize("seed", range(80))
def test_each_owner_does_the_same_and_the_run_ends_alike(seed):
    interpreter = Interpreter(random_system(seed) if seed % 4 else philosophers(4, lefty=True))
    steps, _ = wander(interpreter, 30, seed)

    def story(steps):
        moves = list(interpreter.replay(steps))
        return sorted(
            ((move.step.owner, move.step.id, move.events) for move in moves), key=lambda move: move[0]
        ), [move.state for move in moves[-1:]]

    result = tidy(interpreter, Trace(tuple(steps))).steps
    assert story(result) == story(steps)
    assert result[-1:] == tuple(steps[-1:])


def test_a_step_comes_right_after_the_one_that_released_it():
    steps = [("a", "own", e.TRUE, put("a", 1)), ("c", "own", e.TRUE), ("b", "own", at("a", 1), put("b", 1))]
    assert tidied(steps, (0, 1, 2)) == (0, 2, 1)
