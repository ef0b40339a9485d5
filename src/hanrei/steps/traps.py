"""A bounded search of the states reachable from one, for the goals of a Trap."""

from collections import Counter
from collections.abc import Container, Iterable

from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.queries import ProgressGoal


class GoalSearch:
    """If it `is_complete`, some goal is `lost` and no run `can_stop`, then the state leads into a trap."""

    def __init__(self, interpreter: Interpreter, goals: Iterable[ProgressGoal], state: State) -> None:
        self._interpreter = interpreter
        self._pending = {goal: interpreter.evaluator(goal.condition) for goal in goals}
        self._stack = [(state, -1)]  # each with the step that led to it
        self._uses: Counter[int] = Counter()
        self.states = {state}
        self.can_stop = False  # a run ends, or a step fails

    @property
    def lost(self) -> list[ProgressGoal]:
        """The goals that have not been reached so far."""
        return list(self._pending)

    @property
    def is_complete(self) -> bool:
        return not self._stack

    def explore(self, most_states: int, needed: int = 1, known: Container[State] = ()) -> "GoalSearch":
        """Stops early if a run can stop or fewer than `needed` goals are left. Passes over `known` states.

        It goes depth first, by the step used least, which gives every object its turn soon.
        """
        interpreter, pending = self._interpreter, self._pending
        watched = {interpreter.label_number(goal.label) for goal in pending}
        while (
            self._stack and len(self.states) <= most_states and len(pending) >= needed and not self.can_stop
        ):
            state, arrival = self._stack.pop()
            self._uses[arrival] += 1
            steps = interpreter.enabled(state)
            self.can_stop = not steps
            events: list[Event] = []
            for step in sorted(steps, key=self._uses.__getitem__, reverse=True):
                successor = interpreter.effects[step](state, events, watched)
                if successor is None:
                    self.can_stop = True
                elif successor not in self.states and successor not in known:
                    self.states.add(successor)
                    self._stack.append((successor, step))
            labels, is_stable = {event.label for event in events}, interpreter.is_stable(state)
            watched.difference_update(map(interpreter.label_number, labels))
            for goal, holds in list(pending.items()):
                if (labels and goal.label in labels) or (is_stable and holds(state)):
                    del pending[goal]
        return self
