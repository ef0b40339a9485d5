"""Narrows the ranges of variables and queue fields to the values that they can take.

An interval analysis with widening and narrowing (Cousot and Cousot, 1977). It keeps one interval a place
between steps, and follows the flow of control within a step.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace

from hanrei.steps.expressions import FALSE, ZERO, Const, Expr, Head, Length, Named
from hanrei.steps.folding import COMPUTED_KIND, EVERY_KIND, Facts, IntervalEvaluator, Place
from hanrei.steps.intervals import Interval, clamp, hull, overlap
from hanrei.steps.statements import Append, Assign, Effect, Fail, If, Statement, Take, cases
from hanrei.steps.system import Step, System

Ranges = dict[Place, Interval]

# A place first grows exactly, then to values that it is compared with or to a rung, at last to rungs alone.
EXACT_GROWTHS, GUIDED_GROWTHS = 2, 16
RUNGS = (-32768, -128, -1, 0, 1, 7, 15, 255, 32767)
NARROWING_ROUNDS = 12


def narrow(system: System) -> System:
    """A system with the same reachable states and runs, tighter ranges, and no dead step or branch."""
    analysis = _Analysis(system)
    analysis.widen()
    analysis.shrink()
    return analysis.result()


def declared_table(system: System) -> Ranges:
    """The interval of each place by its declaration alone."""
    table: Ranges = {variable.name: (variable.low, variable.high) for variable in system.variables}
    for queue in system.queues:
        for field, values in enumerate(queue.fields):
            table[queue.name, EVERY_KIND, field] = table[queue.name, COMPUTED_KIND, field] = values
    return table


def _add(table: Ranges, place: Place, values: Interval) -> None:
    table[place] = hull(table[place], values) if place in table else values


class _AbstractStep:
    """One step, executed on intervals. `step` is its simplified form, or None if it is never enabled."""

    def __init__(self, step: Step, folder: IntervalEvaluator) -> None:
        self._folder = folder
        self.written: Ranges = {}  # at any moment of the step
        self.left: Ranges = {}  # those of them that outlast it
        self.step: Step | None = None
        guard, facts, _ = folder.split(step.guard, {})
        if facts is None:
            return
        effect, facts = self._effect(step.effect, facts)
        self.step = Step(step.id, step.owner, step.kind, guard, effect, step.description, step.element)
        for place, values in self.written.items():
            if not isinstance(place, str):
                self.left[place] = values
            elif facts and place in facts and (lasting := overlap(values, facts[place])):
                self.left[place] = lasting

    def _effect(self, effect: Effect, start: Facts) -> tuple[Effect, Facts | None]:
        done: list[Statement] = []
        facts: Facts | None = start
        for statement in effect:
            if facts is None:
                break
            if isinstance(statement, If):
                statements, facts = self._choice(statement, facts)
                done += statements
            else:
                statement, facts = self._simple(statement, facts)
                done.append(statement)
        return tuple(done), facts

    def _choice(self, choice: If[Statement], start: Facts) -> tuple[Effect, Facts | None]:
        branches: list[tuple[Expr, Effect]] = []
        rest: Facts | None = start
        after = None
        for condition, body in (*choice.branches, (Const(1), choice.otherwise)):
            if rest is None:
                break
            condition, entered, rest = self._folder.split(condition, rest)
            if entered is not None:
                body, end = self._effect(body, entered)
                branches.append((condition, body))
                after = self._folder.join(after, end)
        return cases(branches), after

    def _simple(self, statement: Statement, facts: Facts) -> tuple[Statement, Facts | None]:
        assert not isinstance(statement, If)
        folder = self._folder
        if isinstance(statement, Assign):
            variable = folder.variables[statement.variable]
            value, values = folder.value(statement.value, facts)
            values = clamp(values, (variable.low, variable.high))
            _add(self.written, variable.name, values)
            folded = statement if value is statement.value else Assign(variable.name, value)
            return folded, {**facts, variable.name: values}
        if isinstance(statement, Take):
            return statement, self._resize(statement.queue, -1, facts)
        results = [folder.value(value, facts) for value in statement.values]
        operands = tuple([value for value, _ in results])
        if not isinstance(statement, Append):
            return type(statement)(statement.label, operands), None if isinstance(statement, Fail) else facts
        queue = folder.queues[statement.queue]
        results += [(ZERO, (0, 0))] * (len(queue.fields) - len(results))
        low, high = results[0][1]
        for field, (_, values) in enumerate(results):
            for kind in (EVERY_KIND, low if low == high else COMPUTED_KIND):
                _add(self.written, (queue.name, kind, field), clamp(values, queue.fields[field]))
        return Append(queue.name, operands), self._resize(queue.name, 1, facts)

    def _resize(self, queue: str, change: int, facts: Facts) -> Facts:
        length, capacity = Length(queue), self._folder.queues[queue].capacity
        low, high = facts.get(length, (0, capacity))
        kept = {key: values for key, values in facts.items() if not isinstance(key, Head)}
        return kept | {length: clamp((low + change, high + change), (0, capacity))}


class _Analysis:
    def __init__(self, system: System) -> None:
        self.system = system
        self.declared = declared_table(system)
        self.initial: Ranges = {v.name: (v.initial, v.initial) for v in system.variables}
        self.initial |= {(q.name, EVERY_KIND, n): (0, 0) for q in system.queues for n in range(len(q.fields))}
        self.folder = IntervalEvaluator(system, self.initial | self._enumerations())
        self.folder.outside = IntervalEvaluator(system, self.declared)
        self.runs: dict[int, _AbstractStep] = {}
        self.readers: defaultdict[Place | Named, set[int]] = defaultdict(set)

    def widen(self) -> None:
        """Grows the table until no step leads out of it."""
        table, growths = self.folder.table, Counter[Place]()
        pending = deque(range(len(self.system.steps)))
        waiting = set(pending)
        while pending:
            index = pending.popleft()
            waiting.remove(index)
            run = self._run(index)
            for place, values in run.left.items():
                old = table.get(place)
                new = hull(old, values) if old else values
                if new != old:
                    growths[place] += 1
                    if old and growths[place] > EXACT_GROWTHS:
                        guides = run.written if growths[place] <= GUIDED_GROWTHS else ()
                        new = self._widened(place, old, new, guides)
                    table[place] = new
                    woken = self.readers[place] - waiting
                    pending += sorted(woken)
                    waiting |= woken

    def shrink(self) -> None:
        """Narrowing: takes back what widening overshot. The table is sound after every round."""
        allowance = 200 + len(self.system.steps)
        for _ in range(NARROWING_ROUNDS):
            old, new = self.folder.table, self._gathered(run.left for run in self.runs.values())
            stale = self._reading(place for place in old | new if old.get(place) != new.get(place))
            if not stale or allowance < 0:
                return
            allowance -= len(stale)
            self.folder.table = new
            for index in stale:
                self._run(index)

    def result(self) -> System:
        system = self.system
        ever = self._gathered(run.written for run in self.runs.values())
        anywhere = IntervalEvaluator(system, ever)
        before, self.folder.outside, self.folder.shared = self.folder.shared, anywhere, anywhere.shared
        for index in self._reading(named for named in before if anywhere.value(named, {})[0] is not named):
            self._run(index)
        steps = tuple(run.step for run in self.runs.values() if run.step)
        ids = {step.id for step in steps}
        variables = tuple(replace(v, low=ever[v.name][0], high=ever[v.name][1]) for v in system.variables)
        queues = []
        for queue in system.queues:
            fields = tuple(ever[queue.name, EVERY_KIND, n] for n in range(len(queue.fields)))
            deferred = anywhere.split(queue.deferred, {})[0] if queue.deferred != FALSE else FALSE
            queues.append(replace(queue, fields=fields, deferred=deferred))
        stable = anywhere.split(system.stable, {})[0]
        fairness = tuple(replace(f, steps=f.steps & ids) for f in system.fairness if f.steps & ids)
        return replace(
            system, variables=variables, queues=tuple(queues), steps=steps, stable=stable, fairness=fairness
        )

    def _run(self, index: int) -> _AbstractStep:
        self.folder.read.clear()
        run = self.runs[index] = _AbstractStep(self.system.steps[index], self.folder)
        for place in self.folder.read:
            self.readers[place].add(index)
        return run

    def _reading(self, places: Iterable[Place | Named]) -> list[int]:
        return sorted({index for place in places for index in self.readers[place]})

    def _gathered(self, tables: Iterable[Ranges]) -> Ranges:
        gathered = dict(self.initial)
        for table in tables:
            for place, values in table.items():
                _add(gathered, place, values)
        return gathered

    def _widened(self, place: Place, old: Interval, new: Interval, guides: Iterable[Place]) -> Interval:
        limits = self.declared[place if isinstance(place, str) else (place[0], EVERY_KIND, place[2])]
        stops = {*limits, *RUNGS}
        for guide in guides:
            for low, high in self.folder.compared_with.get(guide, ()):
                stops.update((low - 1, low, low + 1, high - 1, high, high + 1))
        low = new[0] if new[0] == old[0] else max(stop for stop in stops if stop <= new[0])
        high = new[1] if new[1] == old[1] else min(stop for stop in stops if stop >= new[1])
        return clamp((low, high), limits)

    def _enumerations(self) -> Ranges:
        """A variable that is given many constants, as a machine's state is, starts with all of them."""
        constants: defaultdict[str, set[int]] = defaultdict(set)
        for statement in self.system.statements():
            if isinstance(statement, Assign) and isinstance(statement.value, Const):
                constants[statement.variable].add(statement.value.value)
        return {
            name: clamp(hull(self.initial[name], (min(values), max(values))), self.declared[name])
            for name, values in constants.items()
            if len(values) > EXACT_GROWTHS
        }
