"""A state seen in parts: each owner's variables, and each queue."""

from collections.abc import Callable, Hashable
from functools import cache
from operator import itemgetter

from hanrei.steps.interpreter import Interpreter, State
from hanrei.steps.statements import name_written, walk

View = Callable[[State], Hashable]


class Views:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter, system, position = interpreter, interpreter.system, interpreter.position
        owned: dict[str, list[str]] = {}
        for variable in system.variables:
            owned.setdefault(variable.owner, []).append(variable.name)
        groups = [*owned.values(), *([queue.name] for queue in system.queues)]
        self.all: list[View] = [itemgetter(*(position[name] for name in names)) for names in groups]
        self.of_owner = dict(zip(owned, self.all, strict=False))
        self.of_queues = set(self.all[len(owned) :])
        self._holding = {name: number for number, names in enumerate(groups) for name in names}
        self.written_by = cache(self._written_by)

    def _written_by(self, step: int) -> list[tuple[int, View]]:
        """The views that the step can change, with their numbers."""
        names = filter(None, map(name_written, walk(self._interpreter.steps[step].effect)))
        return [(number, self.all[number]) for number in sorted({self._holding[name] for name in names})]
