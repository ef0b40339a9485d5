"""The actions of one program: the cases of its steps, and probes that only look at the state."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hanrei.checkers.ltsa.boxes import Box, Splitter, Store
from hanrei.checkers.ltsa.cases import Cases, StepEffect
from hanrei.checkers.ltsa.conditions import FlagConditions
from hanrei.checkers.ltsa.guesses import FspTooLarge, QueueSlot
from hanrei.checkers.ltsa.names import GLOBAL, FspNames
from hanrei.checkers.printing import ascii_name
from hanrei.steps.statements import Label
from hanrei.steps.system import Step, System

MOST_ACTIONS = 20_000


class FspAction(NamedTuple):
    name: str
    box: Box
    outcome: StepEffect = StepEffect()
    step: Step | None = None

    @property
    def sharers(self) -> set[str]:
        """The variables and queues that take part."""
        store = self.outcome.store
        read = {cell.queue if isinstance(cell, QueueSlot) else cell for cell in self.box}
        return read | {name for name, _ in (*store.variables, *store.queues)}


class Actions:
    def __init__(self, system: System, splitter: Splitter, watched: Mapping[Label, bool]) -> None:
        self.all: list[FspAction] = []
        self.splitter, self.conditions, self._probe_names = splitter, FlagConditions(splitter), FspNames()
        cases, owners = Cases(splitter, watched), FspNames(GLOBAL)
        step_owners = dict.fromkeys(step.owner for step in system.steps)
        scopes = {owner: (owners.lower(owner or "world"), FspNames()) for owner in step_owners}
        for step in system.steps:
            by_ending = defaultdict(list)
            for box, outcome in cases.of(step, self.conditions.where(step.guard, True)):
                by_ending[outcome.ending].append((box, outcome))
            prefix, names = scopes[step.owner]
            words = step.description.removeprefix(step.owner).replace("->", " to ").strip(": ") or step.kind
            for ending, found in by_ending.items():
                name = names.lower(f"{ascii_name(words)[:52]} {ending}" if ending else words)
                self._add(f"{prefix}.{name}", found, step)
        self.of_steps = list(self.all)

    def probes(self, name: str, boxes: Iterable[Box]) -> list[str]:
        """Actions that change nothing, and are possible in those boxes."""
        return self._add(f"probe.{self._probe_names.lower(name)}", [(box, StepEffect()) for box in boxes])

    def add_updates(self) -> None:
        """Adds the actions that update the flags. Call it last; an update may itself need further flags."""
        conditions, names, done = self.conditions, FspNames(), 0
        while pending := list(conditions.flags.items())[done:]:
            done += len(pending)
            for condition, flag in pending:
                updates = []
                for new in (1, 0):
                    effect = StepEffect(Store(frozenset([(flag.name, new)])))
                    outdated: Box = {flag.name: frozenset([1 - new])}
                    updates += [(box | outdated, effect) for box in conditions.where(condition, bool(new))]
                self._add(f"update.{names.lower(flag.name)}", updates)

    def ending_in(self, *endings: str) -> list[str]:
        return [action.name for action in self.of_steps if action.outcome.ending in endings]

    def _add(self, stem: str, cases: list[tuple[Box, StepEffect]], step: Step | None = None) -> list[str]:
        names = [stem] if len(cases) == 1 else [f"{stem}[{number}]" for number in range(len(cases))]
        self.all += [FspAction(name, *case, step) for name, case in zip(names, cases, strict=True)]
        if len(self.all) > MOST_ACTIONS:
            raise FspTooLarge(f"the design needs too many actions for FSP (over {MOST_ACTIONS:,})")
        return names
