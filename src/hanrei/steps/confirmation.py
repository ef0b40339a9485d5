"""Validates counterexamples: the interpreter replays a trace, and tests that it is a run of its query."""

from collections import deque
from collections.abc import Iterable

from hanrei.errors import InternalError
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Occurs, ProgressGoal, Query, Reach, Trap
from hanrei.steps.runs import Execution, execution_of, fairness_to_owners, neglected
from hanrei.steps.system import OWN_KINDS, STIMULI, Fairness, Trace
from hanrei.steps.temporal import TruthValue, existential, one_run_shows, verdict
from hanrei.steps.traps import GoalSearch

STATES_TO_CONFIRM = 20_000
STATES_TO_NAME_GOALS = 100_000


def confirm(interpreter: Interpreter, query: Query, trace: Trace, variant: int = 0) -> None:
    if why := objection(interpreter, query, trace, variant):
        raise InternalError(f"a trace does not show what was asked ({type(query).__name__}): {why}")


def objection(interpreter: Interpreter, query: Query, trace: Trace, variant: int = 0) -> str | None:
    """Why the trace is not a run that the query asks for. Raises InternalError if it is no run at all.

    Two things rest on the checker's word: a Trap beyond its first STATES_TO_CONFIRM states, and whatever
    a Ctl formula says of other runs than this one.
    """
    if isinstance(query, Livelock | Ltl | Ctl):
        return objection_to_run(interpreter, query, execution_of(interpreter, trace))
    last = deque(interpreter.replay(trace.steps), maxlen=1)
    state, events = (last[0].state, last[0].events) if last else (interpreter.initial, [])
    return _objection_to_end(interpreter, query, state, events, variant)


def unreachable_goals(interpreter: Interpreter, trap: Trap, state: State) -> list[ProgressGoal]:
    """The goals that cannot be reached from the last state of a Trap's trace.

    In a trap of more than STATES_TO_NAME_GOALS states, they are those that are not reached within as many.
    """
    return GoalSearch(interpreter, trap.goals, state).explore(STATES_TO_NAME_GOALS).lost


def shows_label(query: Occurs, events: Iterable[Event], variant: int) -> bool:
    matching = (event for event in events if event.label in query.labels)
    return any(not query.variants or event.values[:1] == (variant,) for event in matching)


def _objection_to_end(
    interpreter: Interpreter,
    query: Reach | End | Occurs | Trap,
    state: State | None,
    events: list[Event],
    variant: int,
) -> str | None:
    if isinstance(query, Occurs):
        return None if shows_label(query, events, variant) else "its last step does not emit the label"
    if state is None:
        return "its last step fails"
    if not interpreter.is_stable(state):
        return "its last state is not stable"
    if isinstance(query, Trap):
        future = GoalSearch(interpreter, query.goals, state).explore(STATES_TO_CONFIRM)
        if future.can_stop:
            return "a run from its last state ends or fails"
        return None if future.lost else "every goal can still be reached"
    if isinstance(query, End) and interpreter.enabled(state):
        return "a step is enabled in its last state"
    holds = interpreter.evaluator(query.condition)
    return None if holds(state) else "the condition is false in its last state"


def objection_to_run(interpreter: Interpreter, query: Livelock | Ltl | Ctl, run: Execution) -> str | None:
    """Why the run is no counterexample. A bad prefix of a formula is one, and needs no loop."""
    if isinstance(query, Livelock):
        fairness = fairness_to_owners(interpreter.system)
        return objection_to_loop(interpreter, run, fairness) or _objection_to_stimulus(interpreter, run)
    if why := objection_to_loop(interpreter, run, interpreter.system.fairness):
        return why
    if not any(map(interpreter.is_stable, run.states)):
        return "it has no stable state"
    value = verdict_on(interpreter, query, run)
    if value == TruthValue.TRUE:
        return "it satisfies the formula"
    if value == TruthValue.OPEN and isinstance(query, Ltl):
        return "it has no loop"
    if value == TruthValue.OPEN and one_run_shows(existential(query.formula), False):
        return "it stops before the formula has failed"
    return None


def verdict_on(interpreter: Interpreter, query: Ltl | Ctl, run: Execution) -> TruthValue:
    is_stable, start = interpreter.is_stable, run.loop_start
    is_repeated = start is not None and start < len(run.steps)
    states = list(filter(is_stable, run.states[:-1] if is_repeated else run.states))
    loop_start = None if start is None else sum(map(is_stable, run.states[:start]))
    return verdict(query.formula, lambda atom: list(map(interpreter.evaluator(atom), states)), loop_start)


def objection_to_loop(interpreter: Interpreter, run: Execution, fairness: Iterable[Fairness]) -> str | None:
    if run.loop_start is None:
        return None
    if not 0 <= run.loop_start <= len(run.steps) or run.states[run.loop_start] != run.states[-1]:
        return "its loop does not close"
    if run.loop_start == len(run.steps) and interpreter.enabled(run.states[-1]):
        return "it repeats a state in which a step is enabled"
    if not any(map(interpreter.is_stable, run.states[run.loop_start :])):
        return "its loop has no stable state"
    group = neglected(interpreter, run, fairness)
    return f"its loop is unfair to {group.name}" if group else None


def _objection_to_stimulus(interpreter: Interpreter, run: Execution) -> str | None:
    kinds = [interpreter.steps[step].kind for step in run.steps]
    stimuli = [place for place, kind in enumerate(kinds) if kind in STIMULI]
    if run.loop_start is None or run.loop_start == len(run.steps):
        return "it has no loop" if run.loop_start is None else "it ends"
    if not stimuli or stimuli[-1] >= run.loop_start:
        return "its last stimulus does not come before its loop"
    enabled = interpreter.enabled(run.states[stimuli[-1]])
    if any(interpreter.steps[step].kind in OWN_KINDS for step in enabled):
        return "an own step was enabled at its last stimulus"
    return None
