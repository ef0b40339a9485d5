"""What a checker leaves unsaid, or says of a search that a bound cut short, is no verdict."""

import pytest
from support.tools import EXAMPLES

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Undecided
from hanrei.checks import batching
from hanrei.checks.request import Request
from hanrei.checks.verify import verify
from hanrei.design import Design
from hanrei.engine.limits import Limits
from hanrei.errors import InternalError
from hanrei.steps.queries import End, asks_for_bounds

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
        (asks_for_bounds, "unknown"),
    ],
    ids=["nothing", "the check", "the bounds"],
)
def test_a_query_that_is_passed_over_is_unknown(forgets, verdict, is_external):
    request = Request("x", ["deadlock"], [], 1, print, load=lambda name: Forgetful(forgets, is_external))
    [deadlock] = verify(Design(MODEL), request, Limits(120, 1000)).properties
    assert deadlock.verdict == verdict


class Mute(Builtin):
    def search(self, system, queries, job):
        yield from (Undecided(query, "") for query in queries)


def test_to_give_up_without_a_reason_is_unknown():
    request = Request("x", ["deadlock"], [], 1, print, load=lambda name: Mute())
    [deadlock] = verify(Design(MODEL), request, Limits(120, 1000)).properties
    assert (deadlock.verdict, deadlock.reason) == ("unknown", "builtin gave up, and did not say why")


def test_a_check_that_gets_no_outcome_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(batching, "run_batches", lambda batches, limits: None)
    with pytest.raises(InternalError, match="'deadlock' has no outcome"):
        verify(Design(MODEL), Request("builtin", ["deadlock"], [], 1, print), Limits(120, 1000))
