"""The challenge to a proof: seeded random walks of the unreduced system, by the interpreter alone.

A walk shares no code with the reductions or the checkers, and any run that it finds is real. So it can
overrule a wrong proof but never a right one. Effort is counted in steps, so that results repeat.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache, cached_property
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
WEIGHTS = (1, 1, 2, 5)

# For each label that a walk has met, and each first value of it, the steps that lead there.
Emitted = dict[Label, dict[tuple[int, ...], tuple[int, ...]]]


class Challenge:
    """The walks are taken once, when first needed, and serve every query about the system."""

    def __init__(self, system: System, steps: int = STEPS) -> None:
        self._system = system
        self._budget = steps * LARGE // max(LARGE, len(system.steps) + len(system.variables))
        self._failures: list[tuple[Execution, int, int]] = []  # the moves that have ended a walk by failing

    def run_of(
        self, query: Query, ignored: Container[str] = (), known: Container[int] = ()
    ) -> tuple[Trace, int] | None:
        """A walk that is a run of the query, and its variant; not one to a label of an `ignored` kind, nor
        for a variant that is `known`."""
        if not self._walks:
            return None
        if not isinstance(query, Occurs):
            return next(((trace, 0) for trace in self._runs(query)), None)
        emitted = self._faults if query.labels <= set(self._system.faults) else self._labels
        found = (
            (steps, first[0] if query.variants else 0)
            for label in query.labels
            if label.kind not in ignored
            for first, steps in emitted.get(label, {}).items()
            if not (query.variants and first[0] in known)
        )
        return next(((Trace(steps), variant) for steps, variant in sorted(found)), None)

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
                    if holds(state) and (isinstance(query, Reach) or state in self._ends):
                        yield Trace(tuple(walk.steps[:length]))
            case Trap():
                lasts = {state: None for walk in self._walks for state in self._stable(walk)[-1:]}
                effort = self._budget // 8 // max(1, len(lasts))
                for state in lasts:
                    search = GoalSearch(interpreter, query.goals, state).explore(effort)
                    if search.is_complete and search.lost and not search.can_stop:
                        walk, length = self._stable_states[state]
                        yield Trace(tuple(walk.steps[:length]))
            case Livelock():
                for lasso in self._lassos:
                    if not objection_to_run(interpreter, query, lasso):
                        yield lasso.trace
            case Ltl() | Ctl():
                for run in self._fair_runs:
                    if verdict_on(interpreter, query, run) == TruthValue.FALSE:
                        yield run.trace

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(self._system)

    @cached_property
    def _walks(self) -> list[Execution]:
        chance, walks, left, lengths = Random(0), list[Execution](), self._budget, cycle(LENGTHS)
        while left > 0:
            walks.append(self._walk(int(next(lengths) * self._budget), chance))
            left -= max(SHORTEST, len(walks[-1].steps))
        return walks

    def _walk(self, length: int, chance: Random) -> Execution:
        interpreter, state = self._interpreter, self._interpreter.initial
        walk, favour = Execution([], [state]), cache(lambda owner: chance.choice(WEIGHTS))
        weight = cache(lambda step: favour(interpreter.steps[step].owner) * chance.choice(WEIGHTS))
        while len(walk.steps) < length and (enabled := interpreter.enabled(state)):
            step = (
                max(enabled, key=lambda step: weight(step) * chance.random()) if enabled[1:] else enabled[0]
            )
            if (successor := interpreter.successor(state, step)) is None:
                self._failures.append((walk, len(walk.steps), step))
                break
            walk.steps.append(step)
            walk.states.append(state := successor)
        return walk

    @cached_property
    def _faults(self) -> Emitted:
        return self._emitted(self._failures)

    @cached_property
    def _labels(self) -> Emitted:
        moves = ((walk, place, step) for walk in self._walks for place, step in enumerate(walk.steps))
        return self._emitted([*moves, *self._failures])

    def _emitted(self, moves: Iterable[tuple[Execution, int, int]]) -> Emitted:
        """Each move is a step that is taken after so many steps of a walk."""
        emitted: Emitted = defaultdict(dict)
        seen: set[tuple[int, tuple[int, ...]]] = set()  # by identity, since labels are slow to hash
        for walk, place, step in moves:
            events: list[Event] = []
            self._interpreter.successor(walk.states[place], step, events)
            for label, values in events:
                if (key := (id(label), values[:1])) not in seen:
                    seen.add(key)
                    emitted[label].setdefault(values[:1], (*walk.steps[:place], step))
        return emitted

    def _stable(self, walk: Execution) -> list[State]:
        return list(filter(self._interpreter.is_stable, walk.states))

    @cached_property
    def _stable_states(self) -> dict[State, tuple[Execution, int]]:
        """Each stable state that was met, with a walk through it and how many of its steps lead there."""
        found: dict[State, tuple[Execution, int]] = {}
        for walk in self._walks:
            for length, state in enumerate(walk.states):
                if self._interpreter.is_stable(state):
                    found.setdefault(state, (walk, length))
        return found

    @cached_property
    def _values(self) -> list[set[int]]:
        """For each position in the state vector, the values that the walks have met."""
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
