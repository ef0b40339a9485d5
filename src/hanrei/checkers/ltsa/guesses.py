"""The values that each process is written for.

LTSA unrolls every index, so wide ranges and long queues are guessed from a sample of states. A step that
would exceed a guess becomes an action of its own, and nothing holds until LTSA shows that none occurs.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Interpreter, State
from hanrei.steps.system import System, Variable

SAMPLED_STATES = 3000
FEW_VALUES = 12
MOST_VALUES = 5000
MOST_CONTENTS = 30_000


class FspTooLarge(Exception):
    """FSP cannot carry the system; the message says why."""


class QueueSlot(NamedTuple):
    """A place in a queue, whose values are whole events; or, with the index -1, the queue's length."""

    queue: str
    position: int = -1


Cell = str | QueueSlot  # a variable goes by its name


class Guesses:
    def __init__(self, system: System) -> None:
        self.system, self._interpreter = system, Interpreter(system)
        self.values: dict[str, set[int]] = {variable.name: set() for variable in system.variables}
        self.events: dict[str, set[tuple[int, ...]]] = {queue.name: set() for queue in system.queues}
        self.lengths = {queue.name: 0 for queue in system.queues}
        is_complete = self._sample(self._interpreter.initial)
        for variable in system.variables:
            if variable.high - variable.low < FEW_VALUES and (variable.value_names or not is_complete):
                self.values[variable.name].update(range(variable.low, variable.high + 1))

    def domains(self) -> dict[Cell, frozenset[Any]]:
        domains: dict[Cell, frozenset[Any]] = {}
        for name, values in self.values.items():
            if len(values) > MOST_VALUES:
                raise FspTooLarge(f"{name} takes too many values for FSP (over {MOST_VALUES:,})")
            domains[name] = frozenset(values)
        for name, length in self.lengths.items():
            if len(self.events[name]) ** length > MOST_CONTENTS:
                raise FspTooLarge(f"{name} has too many possible contents for FSP (over {MOST_CONTENTS:,})")
            domains[QueueSlot(name)] = frozenset(range(length + 1))
            domains |= {QueueSlot(name, position): frozenset(self.events[name]) for position in range(length)}
        return domains

    def grow(self, steps: Sequence[int]) -> None:
        """Takes in the state that the steps lead to, and those around it."""
        *_, last = self._interpreter.replay(steps)
        assert last.state is not None
        for variable, value in zip(self.system.variables, last.state, strict=False):
            if value not in (values := self.values[variable.name]):
                values.update(_around(variable, value, 2 * len(values)))
        self._sample(last.state)

    def _sample(self, start: State) -> bool:
        """Adds the values of the states near `start`. Returns whether those are all that it can reach."""
        interpreter, search = self._interpreter, Exploration(self._interpreter, start=start)
        while not search.is_complete and search.expanded < SAMPLED_STATES:
            search.expand()
        for name, position in interpreter.position.items():
            values = {state[position] for state in search.states}
            if name in self.values:
                self.values[name].update(map(int, values))
            else:
                self.lengths[name] = max(self.lengths[name], *map(len, values))
                self.events[name].update(tuple(map(int, event)) for events in values for event in events)
        return search.is_complete


def _around(variable: Variable, value: int, margin: int) -> range:
    if variable.high - variable.low < MOST_VALUES:
        margin *= 16
    return range(max(variable.low, value - margin), min(variable.high, value + margin) + 1)
