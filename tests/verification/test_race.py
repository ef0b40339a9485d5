import math
from contextlib import closing
from threading import Event

import pytest

from hanrei.checkers.interface import Exhausted, Found, Job, Undecided
from hanrei.steps.expressions import TRUE
from hanrei.steps.queries import End, Occurs
from hanrei.verification.race import Race

QUERY = End(TRUE)


def outcome(query, first, second):
    """The second runner gives its answers once the first has given all of its own."""
    is_done = Event()

    def early():
        yield from first
        is_done.set()

    def late():
        is_done.wait()
        yield from second

    with closing(Race([query])) as race:
        race.enter("early", [query], early, Job(math.inf, 1))
        race.enter("late", [query], late, Job(math.inf, 1))
        return list(race.answers())


def test_to_give_up_first_does_not_win():
    assert outcome(QUERY, [Undecided(QUERY, "time")], [Exhausted(QUERY)]) == [("late", Exhausted(QUERY))]


def test_the_first_decision_is_the_only_one():
    assert outcome(QUERY, [Found(QUERY, None)], [Found(QUERY, None)]) == [("early", Found(QUERY, None))]


def test_if_all_give_up_the_first_reason_is_told():
    reasons = [Undecided(QUERY, "memory")], [Undecided(QUERY, "time")]
    assert outcome(QUERY, *reasons) == [("early", Undecided(QUERY, "memory"))]


def test_each_variant_comes_once():
    query = Occurs(frozenset(), variants=3)
    one, two = Found(query, None, 1), Found(query, None, 2)
    answers = outcome(query, [one, Undecided(query, "time")], [one, two, Exhausted(query)])
    assert [answer for _, answer in answers] == [one, two, Exhausted(query)]


def test_a_failure_is_raised_and_cancels_the_others():
    def broken():
        raise RuntimeError("broken")

    def patient():
        job.cancelled.wait()
        yield Undecided(QUERY, "time")

    job = Job(math.inf, 1)
    with pytest.raises(RuntimeError, match="broken"), closing(Race([QUERY])) as race:
        race.enter("patient", [QUERY], patient, job)
        race.enter("broken", [QUERY], broken, Job(math.inf, 1))
        list(race.answers())
    assert job.cancelled.is_set()
