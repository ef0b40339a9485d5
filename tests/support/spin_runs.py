"""Searches with SPIN, whose every trace is confirmed by the interpreter."""

import time

from support.step_examples import plus, system_of

from hanrei.checkers.interface import Exhausted, Found, Job, Undecided
from hanrei.checkers.spin import Spin
from hanrei.steps import expressions as e
from hanrei.steps.confirmation import confirm
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Occurs


def job(seconds=120, megabytes=2000, **others):
    return Job(time.monotonic() + seconds, megabytes, **others)


def answers(system, queries, checker=None, replayed_on=None, **limits):
    result, interpreter = (
        list((checker or Spin()).search(system, queries, job(**limits))),
        Interpreter(replayed_on or system),
    )
    for answer in result:
        if isinstance(answer, Found) and getattr(answer.query, "needs_trace", True):
            confirm(interpreter, answer.query, answer.trace, answer.variant)
    return result


def variants(system, queries, checker=None, **limits):
    """For each query, the variants found: {0} or nothing for most. All must be decided, and only once."""
    found, closed = {query: [] for query in queries}, []
    for answer in answers(system, queries, checker, **limits):
        assert not isinstance(answer, Undecided), answer.reason
        assert answer.query not in closed
        if isinstance(answer, Found):
            assert answer.variant not in found[answer.query]
            found[answer.query].append(answer.variant)
        if isinstance(answer, Exhausted) or not (isinstance(answer.query, Occurs) and answer.query.variants):
            closed.append(answer.query)
    assert len(closed) == len(queries)
    return [set(found[query]) for query in queries]


def finds(system, *queries, **limits):
    return [bool(found) for found in variants(system, queries, **limits)]


def counters(*highest):
    """Each counts from 0 to its highest value, independently of the others."""
    limits = {f"n{number}": high for number, high in enumerate(highest)}
    steps = [(n, "own", e.binary("<", e.Var(n), e.Const(high)), plus(n, 1)) for n, high in limits.items()]
    return system_of(limits, steps)
