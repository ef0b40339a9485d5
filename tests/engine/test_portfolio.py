"""Every path that the clock can choose, forced by checkers that wait for one another."""

from threading import Event

import pytest
from support.step_examples import at, put, system_of

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Declined, Exhausted, Found, Undecided
from hanrei.checkers.race import Pending
from hanrei.engine import portfolio
from hanrei.engine.challenge import Challenge
from hanrei.engine.limits import Limits
from hanrei.engine.outcomes import Proved, Refuted, Unknown
from hanrei.engine.strategy import Strategy
from hanrei.reductions.reducer import Reducer
from hanrei.steps.expressions import TRUE, all_of
from hanrei.steps.queries import End, Occurs, ProgressGoal, Trap
from hanrei.steps.statements import Fail, Label, when
from hanrei.steps.system import Trace

# a and b each take one step. a would fail if c were set, which takes a step that is never enabled.
SYSTEM = system_of(
    {"a": 1, "b": 1, "c": 1},
    [
        ("a", "own", at("a", 0), *when(at("c", 1), [Fail(Label("range"))]), put("a", 1)),
        ("b", "own", at("b", 0), put("b", 1)),
        ("a", "own", all_of(at("a", 1), at("a", 0)), put("c", 1)),
    ],
)
NEVER, ENDS = End(at("b", 0)), End(TRUE)
AT_ONCE = Strategy(seconds_before_reducing=0, seconds_before_racing=0)


class Scripted(Builtin):
    is_external = True

    def __init__(self, name, script=None, is_symbolic=False):
        self.name, self.script, self.is_symbolic, self.systems = name, script, is_symbolic, []

    def search(self, system, queries, job):
        self.systems.append(system)
        honest = super().search(system, queries, job)
        yield from self.script(system, queries, job, honest) if self.script else honest


def until_cancelled(system, queries, job, honest):
    job.cancelled.wait()
    yield from (Undecided(query, "time") for query in queries)


def outcomes(checkers, queries, strategy=AT_ONCE, system=SYSTEM):
    limits, reducer = Limits(60, 1000), Reducer(system, queries, without=["ranges"])
    attempts = portfolio.Portfolio(reducer, Challenge(system, 0), strategy, limits, limits.deadline())
    return list(attempts.outcomes(checkers, queries))


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(portfolio, "cores", lambda: 2)


def test_a_slow_plain_search_gives_way_to_a_reduced_one():
    def script(system, queries, job, honest):
        return honest if system.priorities else until_cancelled(system, queries, job, honest)

    [outcome] = outcomes([Scripted("explicit", script)], [NEVER])
    assert isinstance(outcome, Proved) and "partial-order" in outcome.reduction.names


def test_a_plain_search_that_gives_up_is_followed_by_a_reduced_one():
    def script(system, queries, job, honest):
        return honest if system.priorities else (Undecided(query, "memory") for query in queries)

    [outcome] = outcomes([Scripted("explicit", script)], [NEVER], Strategy(seconds_before_reducing=60))
    assert isinstance(outcome, Proved)


def test_a_rival_wins_where_the_first_checker_is_slow():
    found = outcomes([Scripted("explicit", until_cancelled), Scripted("symbolic", None, True)], [NEVER, ENDS])
    assert {o.query: (type(o), o.checker) for o in found} == {
        NEVER: (Proved, "symbolic"),
        ENDS: (Refuted, "symbolic"),
    }


def test_two_halves_of_a_proof_make_none():
    def answering(kind):
        def script(system, queries, job, honest):
            return (Exhausted(q) if isinstance(q, kind) else Undecided(q, kind.__name__) for q in queries)

        return script

    [outcome] = outcomes(
        [Scripted("explicit", answering(End)), Scripted("symbolic", answering(Occurs), True)], [NEVER]
    )
    assert isinstance(outcome, Unknown) and isinstance(outcome.reason, Undecided)


def test_to_give_up_first_does_not_win():
    has_given_up = Event()

    def early(system, queries, job, honest):
        yield from (Undecided(query, "memory") for query in queries)
        has_given_up.set()

    def late(system, queries, job, honest):
        has_given_up.wait()
        yield from honest

    [outcome] = outcomes([Scripted("explicit", early), Scripted("symbolic", late, True)], [NEVER])
    assert (type(outcome), outcome.checker) == (Proved, "symbolic")


@pytest.mark.parametrize("kind", [End, Occurs])
def test_a_checker_that_declines_a_part_leaves_the_whole_proof_to_the_next(kind):
    def script(system, queries, job, honest):
        return (Declined(q, "no") if isinstance(q, kind) else Exhausted(q) for q in queries)

    [outcome] = outcomes([Scripted("first", script), Builtin()], [NEVER], Strategy(reduces_at_once=False))
    assert (type(outcome), outcome.checker) == (Proved, "builtin")


def test_a_trap_that_is_owed_to_the_priorities_is_searched_again_in_every_order():
    def script(system, queries, job, honest):
        is_invented = bool(system.priorities)
        return (Found(q, Trace(())) if is_invented and isinstance(q, Trap) else Exhausted(q) for q in queries)

    checker, trap = Scripted("explicit", script), Trap((ProgressGoal("a", at("a", 1), Label("change")),))
    [outcome] = outcomes([checker], [trap], Strategy(reduces_at_once=True))
    assert isinstance(outcome, Proved) and [bool(system.priorities) for system in checker.systems] == [
        True,
        False,
    ]


def test_a_failure_is_raised_and_cancels_the_others():
    jobs = []

    def patient(system, queries, job, honest):
        jobs.append(job)
        return until_cancelled(system, queries, job, honest)

    def broken(system, queries, job, honest):
        raise RuntimeError("broken")

    with pytest.raises(RuntimeError, match="broken"):
        outcomes([Scripted("explicit", patient), Scripted("symbolic", broken, True)], [NEVER])
    assert jobs and all(job.cancelled.is_set() for job in jobs)


def test_each_variant_and_each_final_answer_is_news_once():
    query = Occurs(frozenset(), variants=3)
    one, two, pending = Found(query, None, 1), Found(query, None, 2), Pending([query])
    answers = [one, one, two, Exhausted(query), Found(query, None, 0), Exhausted(query)]
    assert [pending.is_news(answer) for answer in answers] == [True, False, True, True, False, False]
