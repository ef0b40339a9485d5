"""What is printed in batches loses nothing at their seams."""

from support.spin_runs import counters, finds
from support.step_examples import at

from hanrei.checkers.spin.program import TESTS_IN_A_STEP
from hanrei.steps.queries import Reach


def test_every_condition_of_two_batches_is_tested():
    last = TESTS_IN_A_STEP + 1
    queries = [Reach(at("n0", value)) for value in range(last + 2)]
    assert finds(counters(last), *queries) == [True] * (last + 1) + [False]
