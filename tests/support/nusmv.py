"""Asks NuSMV, and confirms each trace and the shape of its answers."""

import time

from support.tools import require

from hanrei.checkers.interface import Exhausted, Found, Job
from hanrei.checkers.nusmv import NuSmv
from hanrei.steps.confirmation import confirm
from hanrei.steps.interpreter import Interpreter


def job(seconds=60, megabytes=2000, **others):
    return Job(time.monotonic() + seconds, megabytes, **others)


def answers(system, queries, **limits):
    require("nusmv")
    return list(NuSmv().search(system, queries, job(**limits)))


def variants(system, queries, checker=None, **limits):
    """For each query, the variants that have a run: {0} or nothing for most."""
    require("nusmv")
    interpreter, found, closed = Interpreter(system), {query: set() for query in queries}, set()
    for answer in (checker or NuSmv()).search(system, queries, job(**limits)):
        query = answer.query
        assert query not in closed
        assert isinstance(answer, Found | Exhausted), answer.reason
        if isinstance(answer, Found):
            assert answer.variant not in found[query]
            found[query].add(answer.variant)
            if answer.trace or getattr(query, "needs_trace", True):
                confirm(interpreter, query, answer.trace, answer.variant)
        if isinstance(answer, Exhausted) or not getattr(query, "variants", 0):
            closed.add(query)
    assert closed == set(queries)
    return list(found.values())


def has_run(system, *queries):
    return [bool(each) for each in variants(system, queries)]
