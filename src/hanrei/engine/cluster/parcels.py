"""A system and its queries as they travel: without the model's elements, which cannot be pickled."""

from __future__ import annotations

import pickle
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from hanrei.steps.queries import Occurs, Query, Trap
from hanrei.steps.statements import Effect, Emit, Fail, Label, Statement, map_effect
from hanrei.steps.system import System


def pack(system: System, queries: Sequence[Query]) -> bytes:
    numbers = count()

    @cache
    def plain(label: Label) -> Label:
        return replace(label, element=next(numbers))

    def relabel(statement: Statement) -> Effect:
        return (
            replace(statement, label=plain(statement.label))
            if isinstance(statement, Emit | Fail)
            else statement,
        )

    def query(old: Query) -> Query:
        if isinstance(old, Trap):
            return Trap(tuple(replace(goal, label=plain(goal.label)) for goal in old.goals))
        return replace(old, labels=frozenset(map(plain, old.labels))) if isinstance(old, Occurs) else old

    steps = tuple(
        replace(s, element=None, effect=map_effect(s.effect, statement=relabel)) for s in system.steps
    )
    return pickle.dumps((replace(system, steps=steps), list(map(query, queries))))


def unpack(parcel: bytes) -> tuple[System, list[Query]]:
    system, queries = pickle.loads(parcel)
    return system, queries
