"""The stable states in which a system can begin."""

from __future__ import annotations

from hanrei.steps.interpreter import Interpreter, State

MAX_STATES = 2000


def first_states(interpreter: Interpreter) -> list[State]:
    """None at all if the initial transitions pass through too many states, or can fail."""
    states, seen = [interpreter.initial], {interpreter.initial}
    for state in states:
        for step in () if interpreter.is_stable(state) else interpreter.enabled(state):
            after = interpreter.successor(state, step)
            if after is None or len(seen) > MAX_STATES:
                return []
            states += [after] if after not in seen else []
            seen.add(after)
    return list(filter(interpreter.is_stable, states))
