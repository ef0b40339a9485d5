"""Ends a Trap's trace as soon as the same goals are lost for good."""

from bisect import bisect_left

from hanrei.steps.interpreter import Interpreter, State
from hanrei.steps.queries import Trap
from hanrei.steps.runs import Execution, execution_of
from hanrei.steps.system import Trace
from hanrei.steps.traps import GoalSearch
from hanrei.transforms.reverse.shortening.deletion import without_needless_steps
from hanrei.transforms.reverse.shortening.routes import shortcut, shortest

EFFORT = 40_000  # states


class _Trapped:
    """Knows states from which the goals are lost. It says no wherever it cannot tell."""

    def __init__(self, interpreter: Interpreter, trap: Trap, last: State) -> None:
        future = GoalSearch(interpreter, trap.goals, last).explore(EFFORT // 2)
        self._interpreter, self._goals, self._known = interpreter, future.lost, future.states
        self._effort = EFFORT if future.is_complete else 0

    def is_known(self, state: State) -> bool:
        return state in self._known and bool(self._interpreter.is_stable(state))

    def holds(self, state: State) -> bool:
        if state not in self._known and self._effort > 0:
            needed = len(self._goals)
            future = GoalSearch(self._interpreter, self._goals, state)
            future.explore(self._effort, needed, self._known)
            self._effort -= len(future.states)
            if future.is_complete and not future.can_stop and len(future.lost) == needed:
                self._known |= future.states
        return self.is_known(state)


def shorten_trap(interpreter: Interpreter, trap: Trap, trace: Trace) -> Trace:
    trapped = _Trapped(interpreter, trap, execution_of(interpreter, trace).states[-1])
    steps = shortest(interpreter, trapped.is_known)
    if steps is None:
        steps = shortcut(interpreter, trace.steps, trapped.is_known)
    run = execution_of(interpreter, Trace(steps))
    stable = [place for place, state in enumerate(run.states) if interpreter.is_stable(state)]
    end = stable[bisect_left(stable, True, key=lambda place: trapped.holds(run.states[place]))]
    run = Execution(run.steps[:end], run.states[: end + 1])
    return without_needless_steps(interpreter, run, lambda shorter: trapped.holds(shorter.states[-1])).trace
