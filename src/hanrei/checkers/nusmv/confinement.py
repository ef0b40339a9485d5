"""Guesses of the values that wide integers have between steps, and a system that fails on leaving them."""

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
    if not words:
        return {}
    interpreter = Interpreter(system)
    states = list(islice(Exploration(interpreter).visit(), SAMPLED_STATES))
    planned: dict[Place, list[Sequence[int]]] = {}
    for place, cell in words.items():
        values = {state[interpreter.position[cell.source]] for state in states}
        if cell.slot:
            values = {0, *(event[cell.slot[1]] for events in values for event in events)}
        seen, low, high = sorted(map(int, values)), cell.low, cell.high
        planned[place] = [seen] if len(seen) <= LARGEST_RANGE else []
        if high - low > 2 * MARGINS[-1] + 1:
            planned[place] += [range(max(seen[0] - n, low), min(seen[-1] + n, high) + 1) for n in MARGINS]
    return planned


def leaving(place: Place) -> Label:
    return Label("outside its guess:", place[0], f"value {place[1]}" if place[1] else "")


def confined(system: System, guesses: Mapping[Place, Sequence[int]]) -> System:
    def test(place: Place, value: e.Expr) -> Effect:
        if place not in guesses:
            return ()
        guess, value = guesses[place], e.named("guessed", value)
        if isinstance(guess, range):
            low, high = e.Const(guess[0]), e.Const(guess[-1])
            fits = e.all_of(e.binary(">=", value, low), e.binary("<=", value, high))
        else:
            fits = e.any_of(*(e.equal(value, e.Const(member)) for member in guess))
        return when(e.negate(fits), [Fail(leaving(place))])

    def tested(statement: Statement) -> Effect:
        if not isinstance(statement, Append):
            return (statement,)
        tests = (test((statement.queue, field), value) for field, value in enumerate(statement.values))
        return (*(part for each in tests for part in each), statement)

    def within(step: Step) -> Step:
        assigned = dict.fromkeys(part.variable for part in walk(step.effect) if isinstance(part, Assign))
        last = (check for name in assigned for check in test((name, 0), e.Var(name)))
        return replace(step, effect=(*map_effect(step.effect, statement=tested), *last))

    return replace(system, steps=tuple(map(within, system.steps))) if guesses else system
