"""The challenge to a proof: seeded random walks of the unreduced system, by the interpreter alone.

A walk shares no code with the reductions or the checkers, and any run that it finds is real. So it can
overrule a wrong proof but never a right one. Effort is counted in steps, so that results repeat.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import cached_property
from itertools import accumulate, cycle
from random import Random

from hanrei.steps.confirmation import objection_to_loop, objection_to_run, verdict_on
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.queries import Ctl, End, Livelock, Ltl, Occurs, Query, Reach, Trap
from hanrei.steps.runs import Execution
from hanrei.steps.statements import Label
from hanrei.steps.system import System, Trace
from hanrei.steps.temporal import TruthValue
from hanrei.steps.traps import GoalSearch

STEPS = 2000  # of all the walks together
LARGE = 2000  # steps and variables; in a larger system a step costs more, so fewer are taken
LENGTHS = (1 / 16, 1 / 8, 1 / 16, 1 / 4)  # of successive walks, as shares of all the steps
SHORTEST = 20  # what a walk counts as at least, so that a system that ends at once takes few
# Each walk favours some owners and steps, since a uniform walk seldom lets one run far ahead.
WEIGHTS = (1, 1, 3, 12)


class Challenge:
    """The walks are taken once, when first needed, and serve every query about the system."""

    def __init__(self, system: System, steps: int = STEPS) -> None:
        self._system = system
        self._budget = steps * LARGE // max(LARGE, len(system.steps) + len(system.variables))
        # For each label that a walk has met, and each first value, the steps that lead to it.
        self._emitted: dict[Label, dict[tuple[int, ...], tuple[list[int], int]]] = {}

    def run_of(
        self, query: Query, ignored: Container[str] = (), known: Container[int] = ()
    ) -> tuple[Trace, int] | None:
        """A walk that is a run of the query, and its variant; not one to a label of an `ignored` kind, nor
        for a variant that is `known`."""
        if not self._walks:
            return None
        if not isinstance(query, Occurs):
            return next(((trace, 0) for trace in self._runs(query)), None)
        found = (
            (Trace(tuple(steps[:length])), first[0] if query.variants else 0)
            for label in query.labels
            if label.kind not in ignored
            for first, (steps, length) in self._emitted.get(label, {}).items()
            if not (query.variants and first[0] in known)
        )
        return min(found, key=lambda run: (len(run[0].steps), run[0].steps, run[1]), default=None)

    def leaves(self, system: System, exempt: Container[str]) -> bool:
        """Whether a walk takes a step that this narrowed system lacks, or leaves one of its ranges."""
        ids, position = {step.id for step in system.steps}, self._interpreter.position
        return not all(ids.issuperset(walk.steps) for walk in self._walks) or any(
            not variable.low <= value <= variable.high
            for variable in (system.variables if self._walks else ())
            if variable.name not in exempt
            for value in self._values[position[variable.name]]
        )

    def _runs(self, query: Reach | End | Trap | Livelock | Ltl | Ctl) -> Iterator[Trace]:
        interpreter = self._interpreter
        match query:
            case Reach() | End():
                holds = interpreter.evaluator(query.condition)
                for state, (walk, length) in self._stable_states.items():
                    if holds(state) and not (isinstance(query, End) and state not in self._ends):
                        yield Trace(tuple(walk.steps[:length]))
            case Trap():
                lasts = {state: None for walk in self._walks for state in self._stable(walk)[-1:]}
                for state in lasts:
                    future = GoalSearch(interpreter, query.goals, state).explore(
                        self._budget // 8 // len(lasts)
                    )
                    if future.is_complete and future.lost and not future.can_stop:
                        walk, length = self._stable_states[state]
                        yield Trace(tuple(walk.steps[:length]))
            case Livelock():
                yield from (
                    run.trace for run in self._lassos if not objection_to_run(interpreter, query, run)
                )
            case Ltl() | Ctl():
                yield from (
                    r.trace for r in self._fair_runs if verdict_on(interpreter, query, r) == TruthValue.FALSE
                )

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(self._system)

    @cached_property
    def _walks(self) -> list[Execution]:
        chance, walks, left, lengths = Random(0), list[Execution](), self._budget, cycle(LENGTHS)
        firsts: dict[tuple[int, tuple[int, ...]], tuple[Event, list[int], int]] = {}
        while left > 0:
            walks.append(Execution([], [self._interpreter.initial]))
            for event, steps in self._walk(walks[-1], int(next(lengths) * self._budget), chance):
                # Labels are slow to hash, and a step always emits the very same ones.
                firsts.setdefault((id(event.label), event.values[:1]), (event, steps, len(steps)))
            left -= max(SHORTEST, len(walks[-1].steps))
        for event, steps, length in firsts.values():
            self._emitted.setdefault(event.label, {}).setdefault(event.values[:1], (steps, length))
        return walks

    def _walk(self, walk: Execution, length: int, chance: Random) -> Iterator[tuple[Event, list[int]]]:
        """Extends the walk, and yields each event with the steps so far. A step that fails is not added."""
        interpreter, state = self._interpreter, walk.states[0]
        by_owner: dict[str, int] = {}
        weights: dict[int, int] = {}
        while len(walk.steps) < length and (enabled := interpreter.enabled(state)):
            for step in enabled:
                if step not in weights:
                    favour = by_owner.setdefault(interpreter.steps[step].owner, chance.choice(WEIGHTS))
                    weights[step] = favour * chance.choice(WEIGHTS)
            [step] = chance.choices(enabled, [weights[step] for step in enabled]) if enabled[1:] else enabled
            events: list[Event] = []
            successor = interpreter.successor(state, step, events)
            if successor is None:
                yield from ((event, [*walk.steps, step]) for event in events)
                return
            walk.steps.append(step)
            walk.states.append(state := successor)
            yield from ((event, walk.steps) for event in events)

    def _stable(self, walk: Execution) -> list[State]:
        return list(filter(self._interpreter.is_stable, walk.states))

    @cached_property
    def _stable_states(self) -> dict[State, tuple[Execution, int]]:
        """Each with a walk, and how many of its steps lead there."""
        found: dict[State, tuple[Execution, int]] = {}
        for walk in self._walks:
            for length, state in enumerate(walk.states):
                if self._interpreter.is_stable(state):
                    found.setdefault(state, (walk, length))
        return found

    @cached_property
    def _values(self) -> list[set[int]]:
        """Those that the walks have met, at each position of a state."""
        return list(map(set, zip(*{state for walk in self._walks for state in walk.states}, strict=True)))

    @cached_property
    def _ends(self) -> set[State]:
        return {walk.states[-1] for walk in self._walks if not self._interpreter.enabled(walk.states[-1])}

    @cached_property
    def _lassos(self) -> list[Execution]:
        """Of each walk: its end, or else the first loop that it closes and the longest."""
        found: dict[Trace, Execution] = {}
        for steps, states, _ in self._walks:
            first: dict[State, int] = {}
            stable = ((end, state) for end, state in enumerate(states) if self._interpreter.is_stable(state))
            loops = [(start, end) for end, state in stable if (start := first.setdefault(state, end)) < end]
            loops = [loops[0], max(loops, key=lambda loop: loop[1] - loop[0])] if loops else []
            for start, end in [(len(steps), len(steps))] if states[-1] in self._ends else loops:
                lasso = Execution(steps[:end], states[: end + 1], start)
                found[lasso.trace] = lasso
        return sorted(found.values(), key=lambda lasso: len(lasso.steps))

    @cached_property
    def _fair_runs(self) -> list[Execution]:
        """The shortest fair lassos, and the longest walk, in which a formula may already have failed."""
        fair = [r for r in self._lassos if not objection_to_loop(self._interpreter, r, self._system.fairness)]
        totals = accumulate(len(lasso.states) for lasso in fair)
        longest = max(self._walks, key=lambda walk: len(walk.steps))
        runs = [lasso for lasso, total in zip(fair, totals, strict=True) if total <= self._budget // 4]
        return [*runs, longest] if self._stable(longest) else runs
