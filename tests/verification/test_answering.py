"""What a checker leaves unsaid, or says of a search that a bound cut short, is no verdict."""

import time

import pytest
from support.tools import EXAMPLES

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Exhausted, Found, Job, Undecided
from hanrei.design import Design
from hanrei.steps.expressions import TRUE
from hanrei.steps.queries import End, Occurs
from hanrei.steps.reductions import PARTIAL_ORDER, Reduction
from hanrei.verification import verify
from hanrei.verification.answering import lifted
from hanrei.verification.limits import Limits
from hanrei.verification.reduced import Reduced, is_bound
from hanrei.verification.request import Request

MODEL = EXAMPLES / "recorders-fixed.uml"


class Forgetful(Builtin):
    def __init__(self, forgets, is_external):
        self.forgets, self.is_external = forgets, is_external

    def search(self, system, queries, job):
        yield from super().search(system, [each for each in queries if not self.forgets(each)], job)


@pytest.mark.parametrize("is_external", [False, True])
@pytest.mark.parametrize(
    ("forgets", "verdict"),
    [
        (lambda query: False, "holds"),
        (lambda query: isinstance(query, End), "unknown"),
        (is_bound, "unknown"),
    ],
    ids=["nothing", "the check", "the bounds"],
)
def test_a_query_that_is_passed_over_is_unknown(forgets, verdict, is_external):
    request = Request("x", ["deadlock"], [], 1, print, load=lambda name: Forgetful(forgets, is_external))
    [deadlock] = verify(Design(MODEL), request, Limits(120, 1000)).properties
    assert deadlock.verdict == verdict


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(("is_reached", "expected"), [(False, Exhausted), (True, Undecided)])
def test_a_reordered_search_counts_only_if_it_kept_to_the_bounds(is_reached, expected, order):
    design, end = Design(MODEL), End(TRUE)
    reduced = Reduced(design.assembly(design.systems[0]), [end])
    bound = Occurs(frozenset(reduced.faults[min(reduced.bounds)]), needs_trace=False)

    class Scripted(Builtin):
        def search(self, system, queries, job):
            yield from order([Found(bound, None) if is_reached else Exhausted(bound), Exhausted(end)])

    reduction, job = Reduction(reduced.system, (PARTIAL_ORDER,)), Job(time.monotonic() + 60, 1000)
    answers = lifted(Scripted(), reduced, reduction, [bound, end], job)
    assert [type(each) for each in answers if each.query is end] == [expected]
