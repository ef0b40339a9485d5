"""Makes a checker's trace fit to be read. Effort is counted in steps, so the result never depends on time."""

from collections.abc import Callable
from functools import cache

from hanrei.steps.confirmation import shows_label
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Occurs, Query, Reach, Trap
from hanrei.steps.runs import Execution, execution_of
from hanrei.steps.statements import Emit, Fail, walk
from hanrei.steps.system import Trace
from hanrei.transforms.reverse.shortening.deletion import without_needless_steps
from hanrei.transforms.reverse.shortening.routes import Goal, shortcut, shortest
from hanrei.transforms.reverse.shortening.tidying import tidy
from hanrei.transforms.reverse.shortening.traps import shorten_trap

__all__ = ["shorten", "tidy"]


def shorten(interpreter: Interpreter, query: Query, trace: Trace, variant: int = 0) -> Trace:
    """A short trace for the same query and variant, given one that `confirm` accepts.

    It may end in another state. For Reach, End and Occurs it is a shortest one, if that lies near the start.
    """
    match query:
        case Trap():
            return shorten_trap(interpreter, query, trace)
        case Livelock() | Ltl() | Ctl():
            from hanrei.transforms.reverse.shortening.lassos import shorten_lasso  # it needs NumPy

            return shorten_lasso(interpreter, query, trace)
        case Occurs():
            emitter = _emitter(interpreter, query, variant)
            run = _shorten_path(interpreter, trace.steps[:-1], lambda state: emitter(state) is not None)
            last = emitter(run.states[-1])
            return trace if last is None else Trace((*run.steps, last))
    return _shorten_path(interpreter, trace.steps, _goal(interpreter, query)).trace


def _shorten_path(interpreter: Interpreter, steps: tuple[int, ...], is_goal: Goal) -> Execution:
    if (best := shortest(interpreter, is_goal)) is not None:
        return execution_of(interpreter, Trace(best))
    run = execution_of(interpreter, Trace(shortcut(interpreter, steps, is_goal)))
    return without_needless_steps(interpreter, run, lambda shorter: is_goal(shorter.states[-1]))


def _goal(interpreter: Interpreter, query: Reach | End) -> Goal:
    holds, must_end = interpreter.evaluator(query.condition), isinstance(query, End)
    is_stable, enabled = interpreter.is_stable, interpreter.enabled
    return lambda state: bool(is_stable(state) and holds(state) and not (must_end and enabled(state)))


def _emitter(interpreter: Interpreter, query: Occurs, variant: int) -> Callable[[State], int | None]:
    """Finds a step that would emit the label from a state."""
    watched = set(map(interpreter.label_number, query.labels))

    @cache
    def may_emit(step: int) -> bool:
        parts = walk(interpreter.steps[step].effect)
        return any(isinstance(part, Emit | Fail) and part.label in query.labels for part in parts)

    def emitter(state: State) -> int | None:
        for step in filter(may_emit, interpreter.enabled(state)):
            events: list[Event] = []
            interpreter.effects[step](state, events, watched)
            if shows_label(query, events, variant):
                return step
        return None

    return emitter
