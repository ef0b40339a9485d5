"""Other ways to where a trace goes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.transforms.reverse.shortening.views import Views

NEAR_EDGES = 60_000
SHORTCUT_EDGES = 150_000
LONG_TRACE = 1_000  # steps; more than deletion is sure to cope with

Goal = Callable[[State], bool]


def state_after(
    interpreter: Interpreter, state: State | None, steps: Sequence[int], events: list[Event] | None = None
) -> State | None:
    """None if one of the steps is not enabled in its turn, or fails."""
    for step in steps:
        if state is None or not interpreter.is_enabled(state, step):
            return None
        state = interpreter.successor(state, step, events)
    return state


@lru_cache(maxsize=2)
def surroundings(interpreter: Interpreter) -> Exploration:
    """The breadth-first search from the first state that all shortening on one interpreter shares."""
    return Exploration(interpreter, keep_edges=True)


def widen(exploration: Exploration) -> bool:
    """Expands one more state, unless there is none or the effort is spent."""
    if exploration.is_complete or len(exploration.step) >= NEAR_EDGES:
        return False
    exploration.expand()
    return True


def shortest(interpreter: Interpreter, is_goal: Goal) -> tuple[int, ...] | None:
    """The fewest steps to a goal, if one is near the first state."""
    exploration = surroundings(interpreter)
    for node, state in enumerate(exploration.states):
        if is_goal(state):
            return exploration.path(node)
        if node == exploration.expanded:
            widen(exploration)
    return None


def shortcut(interpreter: Interpreter, steps: Sequence[int], is_goal: Goal | None = None) -> tuple[int, ...]:
    """A way to the last state of `steps`, or to a goal met on the way; `steps` if none shorter is found."""
    # Any late state of a long trace will do, and some are much easier to find than others.
    for tail in (0, 30, 150) if len(steps) > LONG_TRACE else (0,):
        end = len(steps) - tail
        if (head := _search(interpreter, steps[:end], None if tail else is_goal)) is not None:
            return (*head, *steps[end:])
    return tuple(steps)


def _search(interpreter: Interpreter, steps: Sequence[int], is_goal: Goal | None) -> tuple[int, ...] | None:
    """Best first, by the distances that the trace itself shows in each view.

    States that give a view a value not yet seen at their distance go first, which leads out of dead ends
    without trying every interleaving in them (Lipovetzky and Geffner, "Best-first width search", 2017).
    """
    views = Views(interpreter)
    last, distances = _distances(interpreter, views, steps)
    unknown = [max(distance.values()) + 1 for distance in distances]
    first = interpreter.initial
    estimate = sum(distance[view(first)] for distance, view in zip(distances, views.all, strict=True))
    arrivals: dict[State, tuple[State, int]] = {first: (first, 0)}
    seen: set[tuple[int, int, Hashable]] = set()
    waiting = [(False, estimate, 0, 0, first)]
    effort = SHORTCUT_EDGES
    while waiting and effort > 0:
        _, estimate, _, depth, state = heappop(waiting)
        if state == last or (is_goal and is_goal(state)):
            return _path(arrivals, state, depth)
        for step in interpreter.enabled(state) if depth + 1 < len(steps) else ():
            effort -= 1
            successor = interpreter.successor(state, step)
            if successor is None or successor in arrivals:
                continue
            arrivals[successor] = (state, step)
            left, written, before = estimate, views.written_by(step), len(seen)
            for number, view in written:
                distance, far = distances[number], unknown[number]
                left += distance.get(view(successor), far) - distance.get(view(state), far)
            seen.update((left, number, view(successor)) for number, view in written)
            heappush(waiting, (len(seen) == before, left, -len(arrivals), depth + 1, successor))
    return None


def _path(arrivals: dict[State, tuple[State, int]], state: State, depth: int) -> tuple[int, ...]:
    steps = []
    for _ in range(depth):
        state, step = arrivals[state]
        steps.append(step)
    return tuple(reversed(steps))


def _distances(
    interpreter: Interpreter, views: Views, steps: Sequence[int]
) -> tuple[State, list[dict[Hashable, int]]]:
    """The last state, and for each view how many of the changes seen lead from each value to its last."""
    sources = [defaultdict[Hashable, set[Hashable]](set) for _ in views.all]
    state = interpreter.initial
    for step in steps:
        successor = interpreter.successor(state, step)
        assert successor is not None
        for number, view in views.written_by(step):
            sources[number][view(successor)].add(view(state))
        state = successor
    distances = []
    for view, before in zip(views.all, sources, strict=True):
        order = [view(state)]
        distance = {order[0]: 0}
        for value in order:
            for source in before.get(value, ()):
                if source not in distance:
                    distance[source] = distance[value] + 1
                    order.append(source)
        # A queue's changes mirror its users' steps; counting them again would wall off every sending.
        distances.append({v: min(n, 1) for v, n in distance.items()} if view in views.of_queues else distance)
    return state, distances
