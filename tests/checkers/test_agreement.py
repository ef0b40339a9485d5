"""Every checker gives the answers that the definitions give, with traces that replay.

HANREI_SAMPLES=2000 makes the sample larger.
"""

import os
import time

import pytest
from support.oracles import Oracle, TooBig
from support.random_systems import KINDS, random_queries, random_system, with_chores
from support.tools import require

from hanrei import checkers
from hanrei.checkers.interface import Exhausted, Found, Job
from hanrei.steps.confirmation import confirm
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Ctl, End, Occurs, Reach, Trap

SAMPLES = {"builtin": 150, "spin": 8, "nusmv": 12, "ltsa": 4}


def variants_found(checker, system, queries):
    interpreter, found, closed = Interpreter(system), {query: set() for query in queries}, []
    for answer in checker.search(system, queries, Job(time.monotonic() + 120, 2000)):
        query = answer.query
        assert isinstance(answer, Found | Exhausted), answer
        assert query not in closed
        if isinstance(answer, Found):
            assert answer.variant not in found[query]
            found[query].add(answer.variant)
            if answer.trace is None:
                assert not query.needs_trace
            else:
                confirm(interpreter, query, answer.trace, answer.variant)
        if isinstance(answer, Exhausted) or not (isinstance(query, Occurs) and query.variants):
            closed.append(query)
    assert len(closed) == len(queries)
    return found


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        (name, seed)
        for name, count in SAMPLES.items()
        for seed in range(int(os.getenv("HANREI_SAMPLES", count)))
    ],
)
def test_random_queries_about_a_random_system(name, seed):
    """A system too big for the oracle is compared with `builtin`."""
    require(name)
    checker, fails = checkers.load(name), seed % 2 == 1
    system = random_system(seed, fails=fails, fairness=seed % 5 != 4)
    queries = random_queries(system, seed, [kind for kind in KINDS if not (fails and kind is Ctl)])
    queries = [query for query in queries if not checker.declines(system, query)]
    found = variants_found(checker, system, queries)
    try:
        oracle = Oracle(system)
        expected = {query: oracle.variants(query) for query in queries}
    except TooBig:
        expected = variants_found(checkers.load("builtin"), system, queries[::-1])
    assert found == expected


@pytest.mark.parametrize("seed", range(int(os.getenv("HANREI_SAMPLES", "6"))))
@pytest.mark.parametrize("name", SAMPLES)
def test_valid_priorities_change_no_answer(name, seed):
    require(name)
    system = random_system(seed)
    queries = random_queries(system, seed, (Reach, End, Occurs, Trap)[: 3 + seed % 2])
    expected = variants_found(checkers.load("builtin"), system, queries)
    assert variants_found(checkers.load(name), with_chores(system, seed), queries) == expected
