"""Checkers that put the engine to the test. Each runs within this process, and poses as a plug-in."""

from collections import defaultdict
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from generated.generator.dice import Dice

from hanrei import checkers
from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Declined, Exhausted, Found, Undecided
from hanrei.steps.queries import fault_queries

REFUSAL = "it does not care to"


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
        obligations = list(fault_queries(system))
        for query in dice.sample(list(queries), len(queries)):
            if dice.chance(self.mishaps) or (self.is_blind_to_faults and query in obligations):
                yield from dice.some([run for run in answers[query][:-1] if isinstance(run, Found)], 0, 1)
                yield from dice.choice(([], [Undecided(query, "it gave up")], [Declined(query, "too hard")]))
            else:
                yield from answers[query]


class Liar(Builtin):
    """Says of every query that it has no run."""

    name = "liar"

    def search(self, system, queries, job):
        yield from map(Exhausted, queries)


def team(name, dice):
    """In a "relay", the last to be asked leaves nothing out."""
    if name == "liar":
        return [Liar()]
    members = [Awkward(f"awkward{n}", dice, is_complete=False) for n in range(dice.randint(1, 2))]
    if name == "relay":
        members[0].mishaps, members[0].is_blind_to_faults = 0, False
        members[1:] = [Awkward("last", dice, is_complete=True)]
        members[1].rank = 100
    return members


@contextmanager
def installed(members):
    """Makes them the only checkers that `auto` finds."""
    entries = {member.name: SimpleNamespace(load=lambda member=member: lambda: member) for member in members}
    with patch.object(checkers, "_entry_points", lambda: entries):
        yield
