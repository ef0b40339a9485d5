"""The variables of a step system under construction, and the numbers that its steps are given."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

from hanrei.steps.expressions import INT_MAX, Var
from hanrei.steps.system import Variable
from hanrei.transforms.forward.control.program import Thread


class VariableTable:
    def __init__(self) -> None:
        self.variables: dict[str, Variable] = {}
        self.temporaries: set[str] = set()
        self.step_ids, self.places, self.serials = count(1), count(1), count(1)
        self._uses: Counter[str] = Counter()
        self.control = self.temporary("control", "", INT_MAX)
        self.turns = self.temporary("turns", "", INT_MAX)  # of loops, in the current step
        self.starting = self.temporary("starting", "", 1)  # an initial transition is being taken

    def unique(self, name: str) -> str:
        self._uses[name] += 1
        return name if self._uses[name] == 1 else self.unique(f"{name}#{self._uses[name]}")

    def variable(
        self,
        name: str,
        owner: str,
        high: int,
        low: int = 0,
        initial: int = 0,
        names: Mapping[int, str] | None = None,
    ) -> Var:
        name = self.unique(name)
        self.variables[name] = Variable(name, owner, low, high, initial, names or {})
        return Var(name)

    def temporary(self, name: str, owner: str, high: int, low: int = 0) -> Var:
        """A variable that is 0 except in the course of a step or a call."""
        variable = self.variable(name, owner, max(high, 0), min(low, 0))
        self.temporaries.add(variable.name)
        return variable

    def thread(self, owner: str, name: str = "") -> Thread:
        name = f"{owner}.{name}" if name else owner
        paused_at = self.temporary(f"{name}.paused_at", owner, INT_MAX)
        awaits = self.temporary(f"{name}.awaits", owner, INT_MAX)
        return Thread(owner, name, paused_at, awaits)
