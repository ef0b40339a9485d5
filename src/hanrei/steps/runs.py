"""Executions: traces together with the states that they pass, and the fairness of their loops."""

from collections.abc import Iterable
from typing import NamedTuple

from hanrei.errors import InternalError
from hanrei.steps.interpreter import Interpreter, State
from hanrei.steps.system import OWN_KINDS, Fairness, System, Trace


class Execution(NamedTuple):
    """Step n leads from state n to state n + 1. None of the steps fails."""

    steps: list[int]
    states: list[State]
    loop_start: int | None = None

    @property
    def trace(self) -> Trace:
        return Trace(tuple(self.steps), self.loop_start)


def execution_of(interpreter: Interpreter, trace: Trace) -> Execution:
    states = [interpreter.initial]
    for move in interpreter.replay(trace.steps):
        if move.state is None:
            raise InternalError(f"a trace does not replay: its step {len(states)} (id {move.step.id}) fails")
        states.append(move.state)
    return Execution(list(trace.steps), states, trace.loop_start)


def fairness_to_owners(system: System) -> list[Fairness]:
    """Weak fairness to each owner's own steps, which the loop of a Livelock must satisfy."""
    steps: dict[str, set[int]] = {}
    for step in system.steps:
        if step.kind in OWN_KINDS:
            steps.setdefault(step.owner, set()).add(step.id)
    return [Fairness(owner, frozenset(own)) for owner, own in steps.items()]


def neglected(interpreter: Interpreter, run: Execution, fairness: Iterable[Fairness]) -> Fairness | None:
    """A group to which the run's loop is unfair."""
    taken = set(run.steps[run.loop_start :])
    waiting = [group for group in fairness if group.steps.isdisjoint(taken)]
    if not waiting:
        return None
    states = filter(interpreter.is_stable, run.states[run.loop_start :])
    offers = {frozenset(interpreter.enabled(state)) for state in states}
    for group in waiting:
        if (any if group.strong else all)(not group.steps.isdisjoint(offer) for offer in offers):
            return group
    return None
