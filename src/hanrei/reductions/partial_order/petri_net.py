"""Over-approximates a step system by a Petri net.

Its places are the values of control variables, counters, and the number of events of each kind in each queue.
Each path through a step's effect is a transition. Data and the order within queues are forgotten.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from hanrei.reductions.control_flow import pinned
from hanrei.steps import expressions as e
from hanrei.steps.statements import Append, Assign, Effect, Fail, If, Statement, Take
from hanrei.steps.system import Step, System

MAX_PATHS = 64  # through one step
FROM_ANY, TO_ANY = "from any value", "to any value"


@dataclass(frozen=True)
class EventPlace:
    """The place that holds a queue's events of one kind."""

    queue: str
    kind: int


@dataclass(frozen=True)
class NetTransition:
    step: int | None  # None for one that only links a value with FROM_ANY or TO_ANY
    change: dict[Hashable, int]


class TooManyPaths(Exception):
    pass


def net_of(system: System) -> list[NetTransition]:
    """Raises TooManyPaths if a step has too many paths, or sends or takes an event of no known kind."""
    bits = frozenset(
        variable.name for variable in system.variables if (variable.low, variable.high) == (0, 1)
    )
    before = {step.id: pinned(step.guard, bits) for step in system.steps}
    assigned = [each for each in system.statements() if isinstance(each, Assign)]
    counters = {each.variable for each in assigned} - {each.variable for each in assigned if not _count(each)}
    control = {subject.name for values in before.values() for subject in values if isinstance(subject, e.Var)}
    followed = counters | control
    transitions = [
        NetTransition(step.id, change)
        for step in system.steps
        for change in _changes(step, before[step.id], counters, followed)
    ]
    values: dict[str, set[object]] = defaultdict(set)
    places = (place for transition in transitions for place in transition.change if isinstance(place, tuple))
    for place in places:
        values[place[0]].add(place[1])
    for variable in (variable for variable in system.variables if variable.name in values):
        name, known = variable.name, {variable.initial, *values[variable.name]}
        links: list[tuple[object, object]] = [(value, FROM_ANY) for value in known if FROM_ANY in known]
        links += [(TO_ANY, value) for value in known - {FROM_ANY} if TO_ANY in known]
        transitions += [
            NetTransition(None, {(name, old): -1, (name, new): 1}) for old, new in links if old != new
        ]
    return transitions


def _count(assignment: Assign) -> int:
    """By how much it counts its variable up or down."""
    match assignment.value:
        case e.Op("+" | "-" as sign, (e.Var(assignment.variable), e.Const(amount))):
            return amount if sign == "+" else -amount
    return 0


def _changes(
    step: Step, before: dict[e.Expr, int], counters: set[str], followed: set[str]
) -> Iterator[dict[Hashable, int]]:
    for path in _paths(step.effect, followed):
        change, after = Counter[Hashable](), dict[str, object]()
        for statement in path:
            match statement:
                case Assign(name) if name in counters:
                    change[name] += _count(statement)
                case Assign(name, value):
                    after[name] = value.value if isinstance(value, e.Const) else TO_ANY
                case Append(queue, (e.Const(kind), *_)):
                    change[EventPlace(queue, kind)] += 1
                case Take(queue) if e.Head(queue) in before:
                    change[EventPlace(queue, before[e.Head(queue)])] -= 1
                case _:
                    raise TooManyPaths  # an event of any kind
        for name, new in after.items():
            change[name, before.get(e.Var(name), FROM_ANY)] -= 1
            change[name, new] += 1
        yield {place: amount for place, amount in change.items() if amount}


def _paths(effect: Effect, followed: set[str]) -> list[tuple[Statement, ...]]:
    """What the effect can do to the net, on each way through it that does not fail."""
    paths: list[tuple[Statement, ...]] = [()]
    for statement in effect:
        if isinstance(statement, If):
            ways = dict.fromkeys(way for body in statement.bodies for way in _paths(body, followed))
            paths = [path + way for path in paths for way in ways]
            if len(paths) > MAX_PATHS:
                raise TooManyPaths
        elif isinstance(statement, Fail):
            return []
        elif isinstance(statement, Append):
            paths = [(*path, Append(statement.queue, statement.values[:1])) for path in paths]
        elif isinstance(statement, Take) or (
            isinstance(statement, Assign) and statement.variable in followed
        ):
            paths = [(*path, statement) for path in paths]
    return paths
