"""Systems, queries and answers as they travel: without the model's elements, which cannot be pickled."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from hanrei.checkers.interface import Answer
from hanrei.steps.queries import Occurs, Query, Trap
from hanrei.steps.statements import Effect, Emit, Fail, Label, Statement, map_effect
from hanrei.steps.system import System


def pack(system: System, queries: Sequence[Query]) -> bytes:
    numbers = count()

    @cache
    def plain(label: Label) -> Label:
        return replace(label, element=next(numbers))

    def relabel(statement: Statement) -> Effect:
        if isinstance(statement, Emit | Fail):
            statement = replace(statement, label=plain(statement.label))
        return (statement,)

    def query(old: Query) -> Query:
        if isinstance(old, Trap):
            return Trap(tuple(replace(goal, label=plain(goal.label)) for goal in old.goals))
        return replace(old, labels=frozenset(map(plain, old.labels))) if isinstance(old, Occurs) else old

    steps = tuple(
        replace(s, element=None, effect=map_effect(s.effect, statement=relabel)) for s in system.steps
    )
    return pickle.dumps((replace(system, steps=steps), list(map(query, queries))))


def pack_answer(answer: Answer) -> bytes:
    """Without its query, of which the worker has only a copy."""
    return pickle.dumps(replace(answer, query=None))  # type: ignore[arg-type]


def unpack_answer(packed: bytes, query: Query) -> Answer:
    answer: Answer = pickle.loads(packed)
    return replace(answer, query=query)
