"""Finds the last point of a run from which some fair run still avoids the violation.

From the end backwards, it searches for a cycle that meets every duty, as in Couvreur's emptiness check
("On-the-fly verification of linear temporal logic", 1999). What one search has exhausted, the next skips.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hanrei.checkers.automata import buchi
from hanrei.steps.confirmation import shows_label
from hanrei.steps.interpreter import Event, Interpreter, State
from hanrei.steps.queries import End, Ltl, Occurs, Reach, Trap

Node = tuple[State, int]  # with the state of the formula's automaton, which has read it
Edge = tuple[int, Node, int, int]  # the step, where it leads, the duties that it meets and those it incurs
STAY = -1  # no step: the run has ended, or the environment sends nothing more
_PROGRESS = 1  # the duty to pass a stable state, and an accepting one of the automaton


@dataclass(frozen=True)
class Escape:
    position: int  # how many of the run's steps it shares
    steps: list[int]  # how it goes on; none if it is enough to stand still
    is_last: bool  # it is certain that no later position has one


@dataclass
class _Root:
    """The first node of a set of nodes that all lie on common cycles."""

    number: int
    entry: tuple[int, int]  # what the edge into it meets and incurs
    met: int = 0
    incurred: int = _PROGRESS


class Escapes:
    def __init__(
        self, interpreter: Interpreter, query: Reach | End | Occurs | Trap | Ltl, variant: int = 0
    ) -> None:
        """Raises automata.TooLarge. Of a Trap's goals, all must come true again and again."""
        self._interpreter, self._query, self._variant = interpreter, query, variant
        self._automaton = automaton = buchi(query.formula) if isinstance(query, Ltl) else None
        if automaton:
            self._arrows = [
                [(interpreter.evaluator(automaton.condition(each)), each.target) for each in out]
                for out in automaton.transitions
            ]
        groups, goals = interpreter.system.fairness, query.goals if isinstance(query, Trap) else ()
        self._goals = {2 << (len(groups) + n): goal for n, goal in enumerate(goals)}
        self._weak = sum(2 << n for n, group in enumerate(groups) if not group.strong)
        self._groups = Counter[int]()
        for number, group in enumerate(groups):
            self._groups.update(dict.fromkeys(group.steps, 2 << number))
        labels = query.labels if isinstance(query, Occurs) else [goal.label for goal in goals]
        self._watched = set(map(interpreter.label_number, labels))
        self._numbers: dict[Node, int] = {}  # 0 once no escape can pass it
        self._uses = Counter[int]()
        # Under strong fairness a fair cycle can hide inside an unfair one.
        self._is_exact = not any(group.strong for group in groups)

    def last(self, steps: Sequence[int], most_states: int) -> Escape | None:
        """None if there is none, or none is found in so many states."""
        state = self._interpreter.initial
        passed = [(state, self._read(state, [0]))]
        for step in steps:
            if (after := self._successor(state, step, [])) is None:
                break
            state = after
            passed.append((state, self._read(state, passed[-1][1])))
        for position, (state, readers) in reversed(list(enumerate(passed))):
            for node in [(state, reader) for reader in readers]:
                if node not in self._numbers and (path := self._search(node, most_states)):
                    return Escape(position, [step for step in path if step != STAY], self._is_exact)
                if len(self._numbers) > most_states:
                    return None
        return None

    def _search(self, start: Node, most_states: int) -> list[int] | None:
        numbers, live = self._numbers, [start]
        numbers[start] = len(numbers) + 1
        roots, stack = [_Root(numbers[start], (0, 0))], [(STAY, start, self._edges(start, is_start=True))]
        while stack and len(numbers) <= most_states:
            if (edge := next(stack[-1][2], None)) is None:
                if numbers[stack.pop()[1]] == roots[-1].number:
                    first = roots.pop().number
                    while live and numbers[live[-1]] >= first:
                        numbers[live.pop()] = 0
                continue
            step, node, met, incurred = edge
            self._uses[step] += 1
            if node not in numbers:
                numbers[node] = len(numbers) + 1
                live.append(node)
                roots.append(_Root(numbers[node], (met, incurred)))
                stack.append((step, node, self._edges(node)))
            elif numbers[node]:
                while roots[-1].number > numbers[node]:
                    root = roots.pop()
                    met, incurred = met | root.met | root.entry[0], incurred | root.incurred | root.entry[1]
                roots[-1].met |= met
                roots[-1].incurred |= incurred
                if not roots[-1].incurred & ~roots[-1].met:
                    return [*(frame[0] for frame in stack), step]
        return None

    def _edges(self, node: Node, is_start: bool = False) -> Iterator[Edge]:
        """The step used least comes first, which gives every object its turn soon."""
        (state, reader), interpreter, query = node, self._interpreter, self._query
        steps, met, incurred = sorted(interpreter.enabled(state), key=self._uses.__getitem__), 0, 0
        if interpreter.is_stable(state):
            is_asked = isinstance(query, Reach) or (isinstance(query, End) and not steps)
            if is_asked and isinstance(query, Reach | End) and interpreter.evaluator(query.condition)(state):
                return
            met, incurred = self._duties(state, reader, steps)
            is_idle = all(interpreter.steps[step].kind == "environment" for step in steps)
            if not steps or (is_idle and not self._automaton):  # a formula's system has a step for that
                steps = [*steps, STAY] if is_start else [STAY, *steps]
        for step in steps:
            events: list[Event] = []
            if (after := state if step == STAY else self._successor(state, step, events)) is not None:
                labels = {event.label for event in events}
                fulfilled = sum(duty for duty, goal in self._goals.items() if goal.label in labels)
                for target in self._read(after, [reader]):
                    yield step, (after, target), met | self._groups[step] | fulfilled, incurred

    def _duties(self, state: State, reader: int, steps: list[int]) -> tuple[int, int]:
        offered = 0
        for step in steps:
            offered |= self._groups[step]
        is_accepting = not self._automaton or reader in self._automaton.accepting
        holding = (d for d, goal in self._goals.items() if self._interpreter.evaluator(goal.condition)(state))
        met = (self._weak & ~offered) | sum(holding) | (_PROGRESS if is_accepting else 0)
        return met, self._weak | offered | sum(self._goals)

    def _successor(self, state: State, step: int, events: list[Event]) -> State | None:
        """None also for a step that is the violation."""
        after: State | None = self._interpreter.effects[step](state, events, self._watched)
        if isinstance(self._query, Occurs) and shows_label(self._query, events, self._variant):
            return None
        self._is_exact &= after is not None  # what would follow another fault is not known
        return after

    def _read(self, state: State, readers: list[int]) -> list[int]:
        if not self._automaton or not self._interpreter.is_stable(state):
            return readers
        return sorted({target for each in readers for holds, target in self._arrows[each] if holds(state)})
