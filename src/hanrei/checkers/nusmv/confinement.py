"""Guesses of the values that wide integers have between steps, and a system that fails on leaving them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from hanrei.checkers.nusmv.cells import LARGEST_RANGE, cells_of
from hanrei.checkers.nusmv.constants import Place
from hanrei.steps import expressions as e
from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.statements import Append, Assign, Effect, Fail, Label, Statement, map_effect, walk, when
from hanrei.steps.system import Step, System

SAMPLED_STATES = 1000
MARGINS = (7, 127, 32767)


def attempts(system: System) -> dict[Place, list[Sequence[int]]]:
    """For each word: its values in a sample, if they are few; then growing ranges, if its own is huge."""
    words = {cell.place: cell for cell in cells_of(system, {}) if cell.is_word}
    planned: dict[Place, list[Sequence[int]]] = {}
    for place, seen in _sample(system, list(words)).items() if words else ():
        low, high = words[place].low, words[place].high
        planned[place] = [sorted(seen)] if len(seen) <= LARGEST_RANGE else []
        if high - low > 2 * MARGINS[-1] + 1:
            planned[place] += [range(max(min(seen) - n, low), min(max(seen) + n, high) + 1) for n in MARGINS]
    return planned


def _sample(system: System, places: list[Place]) -> dict[Place, set[int]]:
    interpreter = Interpreter(system)
    states = list(islice(Exploration(interpreter).visit(), SAMPLED_STATES))
    seen = {}
    for name, field in places:
        position = interpreter.position[name]
        values = {state[position] for state in states}
        is_queue = position >= len(system.variables)
        values = {0, *(event[field] for events in values for event in events)} if is_queue else values
        seen[name, field] = set(map(int, values))
    return seen


def leaving(place: Place) -> Label:
    return Label("outside its guess:", place[0], f"value {place[1]}" if place[1] else "")


def confined(system: System, guesses: Mapping[Place, Sequence[int]]) -> System:
    def test(place: Place, value: e.Expr) -> Effect:
        if place not in guesses:
            return ()
        guess, value = guesses[place], e.named("guessed", value)
        if isinstance(guess, range):
            fits = e.all_of(
                e.binary(">=", value, e.Const(guess[0])), e.binary("<=", value, e.Const(guess[-1]))
            )
        else:
            fits = e.any_of(*(e.equal(value, e.Const(each)) for each in guess))
        return when(e.negate(fits), [Fail(leaving(place))])

    def tested(statement: Statement) -> Effect:
        if not isinstance(statement, Append):
            return (statement,)
        tests = (test((statement.queue, field), value) for field, value in enumerate(statement.values))
        return (*(part for each in tests for part in each), statement)

    def within(step: Step) -> Step:
        assigned = dict.fromkeys(each.variable for each in walk(step.effect) if isinstance(each, Assign))
        last = (part for name in assigned for part in test((name, 0), e.Var(name)))
        return replace(step, effect=(*map_effect(step.effect, statement=tested), *last))

    return replace(system, steps=tuple(map(within, system.steps))) if guesses else system
