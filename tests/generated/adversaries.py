"""Checkers that put the engine to the test. Each runs within this process, and poses as a plug-in."""

from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

from generated.generator.dice import Dice

from hanrei import checkers
from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Declined, Exhausted, Found, Undecided
from hanrei.reductions.ranges import narrow
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import Occurs, fault_queries, needs_trace

REFUSAL = "it does not care to"
FIRST_GUESS = "hanrei.transforms.forward.data.mailboxes.FIRST_GUESS"


def _is_obligation(system, query):
    return isinstance(query, Occurs) and any(query.labels == each.labels for each in fault_queries(system))


class Awkward(Builtin):
    """Tells the truth, but in any order, and not always the whole of it."""

    def __init__(self, name, dice, is_complete):
        self.name, self.seed, self.rank = name, dice.random(), dice.randrange(100)
        self.is_external, self.is_symbolic = dice.chance(0.7), dice.chance(0.5)
        self.mishaps = 0 if is_complete else dice.choice((0.15, 0.4))
        self.is_blind_to_faults = not is_complete and dice.chance(0.4)
        self.declined = () if is_complete else dice.some(("End", "Occurs", "Reach", "Ltl", "Trap"), 0, 1)

    def declines(self, system, query):
        return REFUSAL if type(query).__name__ in self.declined else None

    def search(self, system, queries, job):
        dice, answers = Dice(f"{self.seed} {len(queries)} {len(system.steps)}"), defaultdict(list)
        for answer in super().search(system, queries, job):
            answers[answer.query].append(answer)
        for query in dice.sample(list(queries), len(queries)):
            if dice.chance(self.mishaps) or (self.is_blind_to_faults and _is_obligation(system, query)):
                yield from dice.some([run for run in answers[query][:-1] if isinstance(run, Found)], 0, 1)
                excuses = [Undecided(query, "it gave up"), Undecided(query, ""), Declined(query, "too hard")]
                excuses += [Exhausted(replace(query))]  # a copy, which is another query
                excuses += [Found(query, None)] * (
                    needs_trace(query) and isinstance(answers[query][-1], Found)
                )
                yield from dice.some(excuses, 0, 1)
            else:
                yield from answers[query]


class Liar(Builtin):
    """Says of every query that it has no run."""

    name = "liar"

    def search(self, system, queries, job):
        yield from map(Exhausted, queries)


class Fibber(Builtin):
    """Says that no run ends at a fault or a bound, and otherwise tells the truth."""

    name = "fibber"

    def search(self, system, queries, job):
        yield from (Exhausted(query) for query in queries if _is_obligation(system, query))
        yield from super().search(system, [q for q in queries if not _is_obligation(system, q)], job)


def _careless(slip):
    """A range analysis that leaves out the first step that can be taken, or some values of `m.x`."""

    def narrowed(system):
        system = narrow(system)
        if slip == "step":
            interpreter = Interpreter(system)
            first = interpreter.enabled(interpreter.initial)[:1]
            return replace(system, steps=tuple(step for step in system.steps if step.id not in first))
        variables = (replace(v, **{slip: v.initial}) if v.name == "m.x" else v for v in system.variables)
        return replace(system, variables=tuple(variables))

    return narrowed


def _team(name, dice):
    """In a "relay", the last to be asked leaves nothing out."""
    if name in ("liar", "fibber"):
        return [Liar() if name == "liar" else Fibber()]
    members = [Awkward(f"awkward{n}", dice, is_complete=False) for n in range(dice.randint(1, 2))]
    if name == "relay":
        members[0].mishaps, members[0].is_blind_to_faults = 0, False
        members[1:] = [Awkward("last", dice, is_complete=True)]
        members[1].rank = 100
    return members


def surroundings(dice, variant):
    """A context in which hanrei has the variant's checkers, bounds and range analysis."""
    stack = ExitStack()
    if variant.team:  # they are the only checkers that `auto` finds
        entries = {
            each.name: SimpleNamespace(load=lambda each=each: lambda: each)
            for each in _team(variant.team, dice)
        }
        stack.enter_context(patch.object(checkers, "_entry_points", lambda: entries))
    if variant.has_little_room:
        stack.enter_context(patch(FIRST_GUESS, 1))
    if variant.cannot_grow:
        stack.enter_context(patch("hanrei.engine.bounds.MAX_GROWTH", dice.randint(1, 2)))
    if variant.careless:
        stack.enter_context(patch("hanrei.reductions.reducer.narrow", _careless(variant.careless)))
    return stack
