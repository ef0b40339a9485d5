"""Why a run breaks a formula: the few things that happen in it, or never do, and settle the matter."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate

from hanrei.languages import syntax as s
from hanrei.languages.properties import op
from hanrei.properties import english
from hanrei.properties.operators import is_condition, operands_of, operator_of
from hanrei.properties.reading import Reading, is_negated
from hanrei.properties.watching import is_waiting
from hanrei.steps.expressions import Expr
from hanrei.steps.queries import Formula
from hanrei.steps.system import Trace
from hanrei.steps.temporal import Verdict, verdicts
from hanrei.verification.runs import Run

Tree = s.Expression


@dataclass(frozen=True)
class Fact:
    """The condition has the value at a position: `once`, `so far`, `from then on` or `again and again`."""

    position: int
    condition: Tree
    value: bool
    extent: str = "once"

    @property
    def text(self) -> str:
        if self.extent == "from then on":
            return english.never(_negated(self.condition) if self.value else self.condition)
        if self.extent == "so far":
            return f"in the meantime {english.never(self.condition)}"
        text = english.clause(self.condition if self.value else _negated(self.condition))
        return text if self.extent == "once" else f"again and again {text}"


def _negated(condition: Tree) -> Tree:
    match condition:
        case s.Operation("!", (inner,)):
            return inner
        case s.Operation("->", (premise, result)):
            return op("&&", premise, _negated(result))
        case s.Operation("||", operands):
            return op("&&", *map(_negated, operands))
    return op("!", condition)


def unrolled(run: Run, laps: int) -> Run:
    """The same run, with its loop written out some more times before it."""
    steps, start = run.trace.steps, run.trace.loop_start
    if start is None:
        return run
    longer, loop = replace(run), steps[start:]
    longer.trace = Trace(steps + loop * laps, start + len(loop) * laps)
    return longer


class Course:
    """The stable states of a run, which are its positions."""

    def __init__(self, reading: Reading, run: Run) -> None:
        self._reading, self._run, self._interpreter = reading, run, run.reduced.full_interpreter
        reached = [self._interpreter.initial, *(move.state for move in run.moves)]
        start = run.trace.loop_start
        if start is not None and start < len(run.moves):
            reached.pop()
        stable = {n: state for n, state in enumerate(reached) if state and self._interpreter.is_stable(state)}
        self.moves_before, self._states = list(stable), list(stable.values())
        self.loop = None if start is None else min(bisect_left(self.moves_before, start), len(stable) - 1)
        self._truths = cache(self._evaluate)

    def cut_at_failure(self, formula: Formula | Expr) -> None:
        """Drops the loop, and whatever else comes after the formula has failed for good."""

        def has_failed(length: int) -> bool:
            return verdicts(formula, lambda atom: self._truths(atom)[:length], None)[0] == Verdict.FALSE

        lengths = range(1, len(self._states) + 1)
        if (last := bisect_left(lengths, True, key=has_failed)) < len(lengths):
            self.moves_before, self._states, self.loop = (
                self.moves_before[: last + 1],
                self._states[: last + 1],
                None,
            )
            self._truths = cache(self._evaluate)

    def shown(self) -> Run:
        """The run as far as it matters, without the moments in which nothing happens."""
        run, start = replace(self._run), self._run.trace.loop_start if self.loop is not None else None
        moves = self._run.moves[: self.moves_before[-1] if start is None else None]
        run.moves = [move for move in moves if not is_waiting(move.step)]
        loop_start = None if start is None else sum(not is_waiting(move.step) for move in moves[:start])
        run.trace = Trace(tuple(move.step.id for move in run.moves), loop_start)
        return run

    def steps_before(self, position: int) -> int:
        """How many of the steps that are drawn lead up to a position."""
        return self.steps_before_each()[position]

    def steps_before_each(self) -> list[int]:
        """With a loop, also before its return to its start."""
        opening = {step.id for step in self._run.reduced.assembly.opening.steps}
        steps = (move.step for move in self._run.moves)
        drawn = (
            each.id in opening or (each.kind != "continuation" and not is_waiting(each)) for each in steps
        )
        counts = [0, *accumulate(map(int, drawn))]
        return [counts[moves] for moves in (*self.moves_before, *([] if self.loop is None else [-1]))]

    def truths(self, atom: Expr) -> list[bool]:
        return self._truths(atom)

    @property
    def last(self) -> int:
        return len(self._states) - 1

    @property
    def waits_for_ever(self) -> bool:
        moves = self._run.moves[self._run.trace.loop_start :] if self.loop is not None else []
        return bool(moves) and all(is_waiting(move.step) for move in moves)

    def doubt(self, fact: Fact) -> str | None:
        """Why the fact is only taken to be so."""
        condition = self._reading.condition(fact.condition)
        for position in [fact.position] if fact.extent in ("once", "so far") else self._future(fact.position):
            if self._truths(condition.truth.may)[position] != self._truths(condition.truth.must)[position]:
                state = self._states[position]
                why = next(
                    (why for bad, why in condition.hazards if self._interpreter.evaluator(bad)(state)), ""
                )
                if why:
                    return f"The property cannot be evaluated there, which counts against it: {why}."
                return "A value that the property reads is unknown there, and is taken to be the worst one."
        return None

    def facts(self, formula: Tree, position: int = 0, value: bool = False) -> Iterator[Fact]:
        """Those that give the formula the value; none where that depends on other runs."""
        if self._values(formula, value)[position] is not value:
            return
        if is_condition(formula):
            yield Fact(position, formula, value)
            return
        operator, operands = operator_of(formula).lstrip("AE"), operands_of(formula)
        if operator == "X":
            yield from self.facts(operands[0], [*self._future(position), position][1], value)
        elif operator.isalpha():
            yield from self._over_time(operator, operands, position, value)
        else:
            wanted = [(each, value != is_negated(operator, place)) for place, each in enumerate(operands)]
            causes = [(each, so) for each, so in wanted if self._values(each, so)[position] is so]
            for each, so in causes if value == (operator == "&&") else causes[:1]:
                yield from self.facts(each, position, so)

    def _over_time(
        self, operator: str, operands: tuple[Tree, ...], position: int, value: bool
    ) -> Iterator[Fact]:
        meanwhile, goal = operands[0], operands[-1]
        decisive = goal if value else meanwhile
        if operator != ("G" if value else "F"):
            values = self._values(decisive, value)
            for later in self._future(position):
                if values[later] is value:
                    yield from self.facts(decisive, later, value)
                    if not value and operator != "G" and is_condition(goal):
                        yield Fact(later, goal, False, "so far")
                    elif not value and operator != "G":
                        yield from self.facts(goal, later, False)
                    return
        lasting = meanwhile if value else goal
        if is_condition(lasting):
            yield Fact(position, lasting, value, "from then on")
        elif self.loop is not None:
            for fact in self.facts(lasting, max(position, self.loop), value):
                yield fact if fact.extent == "from then on" else replace(fact, extent="again and again")

    def _future(self, position: int) -> list[int]:
        again = range(self.loop, position) if self.loop is not None else ()
        return [*range(position, len(self._states)), *again]

    def _values(self, formula: Tree, value: bool) -> list[bool | None]:
        """An open condition takes whichever value is being explained."""
        found = verdicts(self._reading.lower(formula, surely=not value), self._truths, self.loop)
        return [None if each == Verdict.OPEN else each == Verdict.TRUE for each in found]

    def _evaluate(self, atom: Expr) -> list[bool]:
        return [bool(truth) for truth in map(self._interpreter.evaluator(atom), self._states)]
