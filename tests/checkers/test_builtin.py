import subprocess
import sys
import time
from itertools import count

import pytest
from support.step_examples import at, machine, philosophers, plus, put, system_of

from hanrei.checkers.builtin import Builtin, limits, search
from hanrei.checkers.interface import Exhausted, Found, Job, Undecided
from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, End, Formula, Livelock, Ltl, Occurs, ProgressGoal, Reach, Trap
from hanrei.steps.statements import Emit, Fail, Label
from hanrei.steps.system import Trace

PING = Label("ping")
ENDLESS = system_of({"x": 2**30}, [("x", "own", e.TRUE, plus("x", 1))])


def ask(system, *queries, seconds=60, megabytes=1000, **others):
    return Builtin().search(system, queries, Job(time.monotonic() + seconds, megabytes, **others))


def test_a_deadlock_comes_with_the_fewest_steps():
    (found,) = ask(philosophers(3), End(e.TRUE))
    assert len(found.trace.steps) == 9
    assert isinstance(next(ask(philosophers(3, lefty=True), End(e.TRUE))), Exhausted)


def test_an_unstable_state_is_not_seen():
    system = machine((0, 1, "continuation"), (1, 2), stable=e.negate(at("x", 0)))
    hidden, seen = Reach(at("x", 0)), Reach(at("x", 1))
    assert list(ask(system, hidden, seen)) == [Found(seen, Trace((0,))), Exhausted(hidden)]


def test_a_failure_is_seen_by_occurs_alone():
    queries = (
        Occurs(frozenset([PING])),
        End(e.TRUE),
        Ltl(e.FALSE),
        Trap((ProgressGoal("x", e.FALSE, Label("no")),)),
    )
    first, *others = ask(machine((0, 1), (1, 1, "own", Fail(PING))), *queries)
    assert (first, others) == (Found(queries[0], Trace((0, 1))), [Exhausted(query) for query in queries[1:]])


@pytest.mark.parametrize("variants", [2, 3])
def test_each_variant_is_found_once(variants):
    system = machine(*((n, n + 1, "own", Emit(PING, (e.Const(v),))) for n, v in enumerate([1, 1, 0, 1])))
    query = Occurs(frozenset([PING]), variants=variants)
    expected = [Found(query, Trace((0,)), 1), Found(query, Trace((0, 1, 2)), 0), Exhausted(query)]
    assert list(ask(system, query)) == expected


def test_ten_thousand_labels_in_one_search():
    labels = [Label("ping", text=str(n)) for n in range(10_000)]
    system = machine(*((n, n + 1, "own", *map(Emit, labels[n * 50 : n * 50 + 49])) for n in range(200)))
    answers = list(ask(system, *(Occurs(frozenset([label]), needs_trace=False) for label in labels)))
    missed = [label for answer in answers if isinstance(answer, Exhausted) for label in answer.query.labels]
    assert (len(answers), missed) == (10_000, labels[49::50])


def test_an_answer_comes_before_the_search_ends():
    near = Reach(at("x", 3))
    assert next(ask(ENDLESS, End(e.TRUE), near)) == Found(near, Trace((0, 0, 0)))


def test_a_loop_is_found_before_the_search_ends(monkeypatch):
    monkeypatch.setattr(search, "FIRST_LOOK", 10)
    steps = [("x", "own", e.TRUE, plus("x", 1)), ("x", "own", at("x", 20), put("x", 19))]
    query = Ltl(Formula("F", (at("x", 1000),)))
    assert list(ask(system_of({"x": 2**30}, steps), query)) == [Found(query, Trace((0,) * 20 + (1,), 19))]


def test_part_of_a_graph_proves_nothing(monkeypatch):
    monkeypatch.setattr(search, "FIRST_LOOK", 1)
    system, late = machine(*((n, n + 1) for n in range(30))), at("x", 30)
    never, comes = Ltl(Formula("G", (e.negate(late),))), Ltl(Formula("F", (late,)))
    can_come = Ctl(Formula("EF", (late,)))
    expected = [Found(never, Trace(tuple(range(30)), 30)), Exhausted(comes), Exhausted(can_come)]
    assert list(ask(system, never, comes, can_come)) == expected


def test_the_time_limit_leaves_every_query_undecided():
    answers = list(ask(ENDLESS, End(e.TRUE), Livelock(), Occurs(frozenset([PING])), seconds=0.02))
    assert [type(answer) for answer in answers] == [Undecided] * 3
    assert all("time limit" in answer.reason for answer in answers)


def test_the_memory_limit_and_progress(monkeypatch):
    sizes, reports = count(0, 4), []
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(limits, "resident_megabytes", lambda: 500 + next(sizes))
    (answer,) = ask(ENDLESS, End(e.TRUE), megabytes=10, progress=reports.append)
    assert "memory limit of 10 MB" in answer.reason
    assert [report.megabytes for report in reports] == [0, 4, 8, 12]
    assert all(report.depth == report.states - 1 for report in reports)


def test_resident_memory_is_in_megabytes():
    assert 5 < limits.resident_megabytes() < 20_000


def test_a_plain_search_and_its_shortening_do_not_load_numpy():
    program = """
import sys, time
from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Job
from hanrei.transforms.reverse import shortening
from hanrei.steps import confirmation, expressions, interpreter, queries, system
empty, query = system.System("", (), (), ()), queries.End(expressions.TRUE)
(found,) = Builtin().search(empty, [query], Job(time.monotonic() + 60, 100))
shortening.shorten(interpreter.Interpreter(empty), query, found.trace)
sys.exit("numpy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
