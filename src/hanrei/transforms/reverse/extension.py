"""Extends a run into a trap. It often ends once one object is stuck, before the others that follow it are."""

from collections import Counter
from collections.abc import Callable

from hanrei.steps.confirmation import unreachable_goals
from hanrei.steps.interpreter import Interpreter, State
from hanrei.steps.queries import Trap
from hanrei.steps.runs import Execution, execution_of
from hanrei.steps.system import OWN_KINDS, Step, Trace

MOST_STEPS = 200


def extended(interpreter: Interpreter, trap: Trap, trace: Trace) -> tuple[Trace, list[str]]:
    """The longer trace, and the objects that are stuck at its end. They have dropped what was queued."""

    def stuck(run: Execution) -> list[str]:
        return [goal.name for goal in unreachable_goals(interpreter, trap, run.states[-1])]

    run = execution_of(interpreter, trace)
    names, longer = stuck(run), _continued(interpreter, run, lambda step: step.kind in OWN_KINDS)
    if len(longer.steps) > len(run.steps) and (more := set(stuck(longer)) - set(names)):
        end = len(run.steps)
        for place, step in enumerate(longer.steps[end:], end + 1):
            is_needed = interpreter.steps[step].owner in more and interpreter.steps[step].kind == "own"
            end = place if is_needed or not interpreter.is_stable(longer.states[end]) else end
        run = Execution(longer.steps[:end], longer.states[: end + 1])
        names = stuck(run)
    run = _continued(interpreter, run, lambda step: step.kind == "discard" and step.owner in names)
    return run.trace, names


def _continued(interpreter: Interpreter, run: Execution, may_begin: Callable[[Step], bool]) -> Execution:
    """By such steps in turn, until none leads anywhere new. It ends in a stable state."""
    steps, states, uses = list(run.steps), list(run.states), Counter[str]()
    seen: set[State] = {states[-1]}
    for _ in range(MOST_STEPS):
        offers = [interpreter.steps[step] for step in interpreter.enabled(states[-1])]
        offers = [step for step in offers if step.kind == "continuation" or may_begin(step)]
        for step in sorted(offers, key=lambda step: uses[step.owner]):
            if (after := interpreter.successor(states[-1], step.id)) and after not in seen:
                seen.add(after)
                uses[step.owner] += 1
                steps.append(step.id)
                states.append(after)
                break
        else:
            break
    while not interpreter.is_stable(states[-1]):
        del steps[-1], states[-1]
    return Execution(steps, states)
