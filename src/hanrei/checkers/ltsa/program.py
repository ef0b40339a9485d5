"""A step system and its queries as one FSP text."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hanrei.checkers.ltsa.actions import Actions
from hanrei.checkers.ltsa.assertions import Assertion
from hanrei.checkers.ltsa.boxes import Splitter
from hanrei.checkers.ltsa.guesses import Guesses
from hanrei.checkers.ltsa.names import GLOBAL, FspNames, action_set, words
from hanrei.checkers.ltsa.processes import objects
from hanrei.checkers.printing import templates
from hanrei.steps.expressions import Expr, all_of
from hanrei.steps.queries import End, Livelock, Ltl, Occurs, Query, Reach, Trap, labels, variants
from hanrei.steps.statements import Label

WITHIN_GUESSES = "WITHIN_GUESSES"
WIDTH = 110


@dataclass
class Goal:
    """A safety property that forbids some actions."""

    name: str
    actions: list[str]
    query: Query
    variant: int = 0


class FspProgram:
    """LTSA tests all progress properties at once, so a search gives each Trap a program of its own."""

    def __init__(
        self, guesses: Guesses, queries: Sequence[Query], is_late: Callable[[], bool] = lambda: False
    ) -> None:
        """Raises FspTooLarge, or TimeoutError once it is late."""
        self.system = system = guesses.system
        watched: dict[Label, bool] = defaultdict(bool)
        for query in queries:
            for label in labels(query):
                watched[label] |= variants(query) > 0
        self.actions = Actions(system, Splitter(system, guesses.domains(), is_late), dict(watched))
        self._names = FspNames(GLOBAL)
        self._emitters: dict[Label, list[tuple[int, str]]] = defaultdict(list)
        for action in self.actions.of_steps:
            for label, variant in action.outcome.emitted:
                self._emitters[label].append((variant, action.name))
        self.exceeding = self.actions.ending_in("exceeds")
        self.reaches = [self._state_goal(query, "reached") for query in queries if isinstance(query, Reach)]
        self.ends = [self._state_goal(query, "deadlock") for query in queries if isinstance(query, End)]
        self.occurrences = [goal for q in queries if isinstance(q, Occurs) for goal in self._goals(q)]
        self.progress_goals = {
            self._names.upper(f"{goal.name} goes on"): (
                self._probes(f"{goal.name} is done", goal.condition),
                [name for _, name in self._emitters[goal.label]],
            )
            for query in queries
            if isinstance(query, Trap)
            for goal in query.goals
        }
        formulas = enumerate((query for query in queries if isinstance(query, Ltl | Livelock)), 1)
        self.assertions = [Assertion(query, n, system, self.actions, self._names) for n, query in formulas]
        self.actions.add_updates()

    @cached_property
    def steps(self) -> dict[str, int]:
        """The step of each action, by the name that LTSA prints."""
        return {
            action.name.replace("[", ".").removesuffix("]"): action.step.id
            for action in self.actions.of_steps
            if action.step
        }

    @cached_property
    def text(self) -> str:
        blockers = {
            "NO_STATE_PROBES": [name for goal in self.reaches for name in goal.actions],
            "NO_END_PROBES": [name for goal in self.ends for name in goal.actions],
            "NO_PROGRESS_PROBES": [name for probes, _ in self.progress_goals.values() for name in probes],
            **{assertion.blocker: assertion.probes for assertion in self.assertions},
        }
        template = templates(Path(__file__).with_name("templates")).get_template("program.lts.j2")
        text = template.render(
            program=self,
            objects=objects(self.system, self.actions, self._names),
            unshared=[action.name for action in self.actions.all if not action.sharers],
            blockers={name: probes for name, probes in blockers.items() if probes},
            stopping=self.actions.ending_in("fails", "exceeds"),
            moving=self.actions.ending_in(""),
            set=action_set,
        )
        return "".join(f"{_wrapped(line)}\n" for line in text.splitlines())

    def _probes(self, name: str, condition: Expr) -> list[str]:
        boxes = self.actions.conditions.where(all_of(self.system.stable, condition), True)
        return self.actions.probes(name, boxes)

    def _state_goal(self, query: Reach | End, probe: str) -> Goal:
        name = f"never {words(query.condition)}" if isinstance(query, Reach) else "no deadlock"
        return Goal(self._names.upper(name), self._probes(probe, query.condition), query)

    def _goals(self, query: Occurs) -> list[Goal]:
        variants = defaultdict(set)
        for label in query.labels:
            for variant, action in self._emitters[label]:
                variants[variant if query.variants else 0].add(action)
        about = min((f"{label.kind} {label.owner} {label.text}" for label in query.labels), default="")
        return [
            Goal(self._names.upper(f"never {about}"), sorted(actions), query, variant)
            for variant, actions in sorted(variants.items())
            if variant in range(query.variants or 1)
        ]


def _wrapped(line: str) -> str:
    if len(line) <= WIDTH or "//" in line:
        return line
    return textwrap.fill(
        line, WIDTH, subsequent_indent=" " * 8, break_long_words=False, break_on_hyphens=False
    )
