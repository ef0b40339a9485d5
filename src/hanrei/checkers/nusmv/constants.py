"""The values of places that only get constants, directly or as copies. Their ranges may be far larger."""

from collections import defaultdict
from collections.abc import Iterator

from hanrei.steps.expressions import Const, Expr, Head, Var, alternatives
from hanrei.steps.statements import Append, Assign
from hanrei.steps.system import System

Place = tuple[str, int]  # a variable and 0, or a queue and a field


def stored_constants(system: System) -> dict[Place, set[int] | None]:
    """The values that each place can get; None for a place that may get a computed one."""
    own: dict[Place, set[int | None]] = {(v.name, 0): {v.initial} for v in system.variables}
    own |= {(queue.name, field): {0} for queue in system.queues for field in range(len(queue.fields))}
    copies: defaultdict[Place, set[Place]] = defaultdict(set)
    for place, value in _stores(system):
        for source in alternatives(value, tests=[]):
            if isinstance(source, Var):
                copies[source.name, 0].add(place)
            elif isinstance(source, Head):
                copies[source.queue, source.field].add(place)
            else:
                own[place].add(source.value if isinstance(source, Const) else None)
    pending = list(copies)
    while pending:
        place = pending.pop()
        for copy in copies[place]:
            if not own[place] <= own[copy]:
                own[copy] |= own[place]
                pending.append(copy)
    return {place: None if None in own[place] else {n for n in own[place] if n is not None} for place in own}


def _stores(system: System) -> Iterator[tuple[Place, Expr]]:
    for statement in system.statements():
        if isinstance(statement, Assign):
            yield (statement.variable, 0), statement.value
        elif isinstance(statement, Append):
            yield from (((statement.queue, field), value) for field, value in enumerate(statement.values))
