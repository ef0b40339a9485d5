"""Against a plain fixed point over all the states of random systems."""

import pytest
from support.random_systems import random_queries, random_system

from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Reach
from hanrei.transforms.reverse.causes.escape import Escapes


def avoiding(interpreter, states, is_bad):
    """The states from which a run avoids the bad ones for ever, or gets to where nobody has to act."""

    def can_go_on(state):
        steps = interpreter.enabled(state)
        is_idle = all(interpreter.steps[step].kind == "environment" for step in steps)
        return is_idle or any(interpreter.successor(state, step) in alive for step in steps)

    alive = {state for state in states if not is_bad(state)}
    while doomed := {state for state in alive if not can_go_on(state)}:
        alive -= doomed
    return alive


@pytest.mark.parametrize("seed", range(40))
def test_the_last_chance_is_the_last_state_that_is_not_doomed(seed):
    interpreter = Interpreter(random_system(seed, fails=False, fairness=False))
    search = Exploration(interpreter)
    while not search.is_complete:
        search.expand()
    for query in random_queries(interpreter.system, seed, [Reach]):

        def is_bad(state, query=query):
            return interpreter.is_stable(state) and interpreter.evaluator(query.condition)(state)

        steps = search.path(next((n for n, state in enumerate(search.states) if is_bad(state)), 0))
        passed = [interpreter.initial, *(move.state for move in interpreter.replay(steps))]
        alive = avoiding(interpreter, search.states, is_bad)
        expected = max((n for n, state in enumerate(passed) if state in alive), default=None)
        escape = Escapes(interpreter, query).last(steps, 10**6)
        assert (escape and escape.position) == expected
