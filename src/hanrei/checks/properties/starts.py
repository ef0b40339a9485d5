"""The stable states in which a system can begin."""

from __future__ import annotations

from itertools import islice

from hanrei.steps.exploration import NOWHERE, Exploration
from hanrei.steps.interpreter import Interpreter, State

MAX_STATES = 2000


def first_states(interpreter: Interpreter) -> list[State]:
    """None at all if the initial transitions pass through too many states, or can fail."""
    search = Exploration(interpreter, keep_edges=True)
    states = list(islice(search.visit(is_leaf=interpreter.is_stable), MAX_STATES))
    is_whole = search.is_complete and NOWHERE not in search.target
    return list(filter(interpreter.is_stable, states)) if is_whole else []
