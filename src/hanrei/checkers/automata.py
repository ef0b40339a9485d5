"""LTL to Büchi automata.

A tableau gives a generalised automaton with acceptance on its transitions, whose states are told apart
by their transitions alone (Couvreur, "On-the-fly verification of linear temporal logic", 1999). A counter
then makes it an ordinary one, from which useless and equivalent states are removed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, reduce
from typing import NamedTuple

from hanrei.steps import expressions as e
from hanrei.steps.graphs import reachable
from hanrei.steps.queries import Formula

MOST_CHOICES = 3_000  # out of one state
MOST_TRANSITIONS = 50_000
MOST_WORK = 6_000_000  # choices made or sifted, which take about six seconds
_COMPARISONS = 40  # of two choices cost as much as making one


class TooLarge(Exception):
    def __str__(self) -> str:
        return "the formula's automaton is too large; split the property, or make fewer assumptions"


class Transition(NamedTuple):
    """Reads one state, in which the `required` atoms hold and the `forbidden` ones do not."""

    required: tuple[int, ...]
    forbidden: tuple[int, ...]
    target: int


@dataclass(frozen=True)
class Automaton:
    """Starts in state 0, and accepts a run if it can read it passing accepting states again and again."""

    atoms: tuple[e.Expr, ...]
    transitions: tuple[tuple[Transition, ...], ...]  # out of each state
    accepting: frozenset[int]

    def condition(self, transition: Transition) -> e.Expr:
        required = [self.atoms[atom] for atom in transition.required]
        forbidden = [self.atoms[atom] for atom in transition.forbidden]
        return e.all_of(*required, *map(e.negate, forbidden))


def buchi(formula: Formula | e.Expr) -> Automaton:
    """Accepts the runs that satisfy the formula. Raises TooLarge."""
    tableau = _Tableau(combiner := _Combiner())
    first = tableau.choices[tableau.node(_folded(formula), True)]
    transitions, accepting = _counted(tableau, first)
    transitions, accepting = _merged(_pruned(transitions, accepting), accepting, combiner)
    return Automaton(tuple(tableau.atoms), tuple(map(tuple, transitions)), frozenset(accepting))


def _folded(formula: Formula | e.Expr) -> Formula | e.Expr:
    """Makes each part without a temporal operator one atom, and removes `->`."""
    if not isinstance(formula, Formula):
        return formula
    operator, operands = formula.operator, formula.operands
    if operator == "->":
        operator, operands = "||", (Formula("!", operands[:1]), operands[1])
    operands = tuple(map(_folded, operands))
    plain = tuple(operand for operand in operands if not isinstance(operand, Formula))
    if operator in ("!", "&&", "||") and len(plain) == len(operands):
        return e.apply(operator, plain)
    return Formula(operator, operands)


class _Choice(NamedTuple):
    """One way to satisfy a formula. Each field is a set of atoms or of nodes, as bits."""

    required: int = 0
    forbidden: int = 0
    next: int = 0  # what must hold from the next state on
    postponed: int = 0  # the untils whose goal is put off


_Choices = tuple[_Choice, ...]
_ANY: _Choices = (_Choice(),)


def _members(bits: int) -> tuple[int, ...]:
    return tuple(place for place in range(bits.bit_length()) if bits >> place & 1)


class _Combiner:
    """Conjoins and disjoins choices. It counts its work, which can be vast even for a small automaton."""

    def __init__(self) -> None:
        self._work = 0

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise TooLarge

    def weakest(self, choices: Iterable[_Choice]) -> _Choices:
        """Drops each choice that contradicts itself, or asks for all that another does and more."""
        possible = {choice for choice in choices if not choice.required & choice.forbidden}
        if len(possible) > MOST_CHOICES:
            raise TooLarge
        width = max((field.bit_length() for choice in possible for field in choice), default=0)
        packed = {reduce(lambda bits, field: bits << width | field, choice): choice for choice in possible}
        kept: list[int] = []
        for bits in sorted(packed):  # a subset is the smaller number
            if all(weaker & ~bits for weaker in kept):
                kept.append(bits)
        self._spend(len(packed) * (1 + len(kept) // _COMPARISONS))
        return tuple(packed[bits] for bits in kept)

    def both(self, left: _Choices, right: _Choices) -> _Choices:
        if len(left) * len(right) > MOST_TRANSITIONS:
            raise TooLarge
        self._spend(len(left) * len(right))
        return self.weakest(_Choice(*map(int.__or__, one, other)) for one in left for other in right)

    def either(self, left: _Choices, right: _Choices) -> _Choices:
        return self.weakest(left + right)


class _Tableau:
    """Numbers the subformulas, with negation pushed to the atoms, and knows the choices of each."""

    def __init__(self, combiner: _Combiner) -> None:
        self._combiner = combiner
        self.atoms: dict[e.Expr, int] = {}
        self.untils: list[int] = []
        self.choices: list[_Choices] = []  # of each node
        self.node: Callable[[Formula | e.Expr, bool], int] = cache(self._node)
        self.together: Callable[[int], _Choices] = cache(self._together)

    def _together(self, nodes: int) -> _Choices:
        return reduce(self._combiner.both, (self.choices[node] for node in _members(nodes)), _ANY)

    def _node(self, formula: Formula | e.Expr, value: bool) -> int:
        if not isinstance(formula, Formula):
            return self._add(self._literal(formula, value))
        operator, operands = formula.operator, formula.operands
        match operator:
            case "!":
                return self.node(operands[0], not value)
            case "F":
                return self.node(Formula("U", (e.TRUE, operands[0])), value)
            case "G":
                return self.node(Formula("W", (operands[0], e.FALSE)), value)
        nodes = [self.node(operand, value) for operand in operands]
        parts = [self.choices[node] for node in nodes]
        if operator == "X":
            return self._add((_Choice(next=1 << nodes[0]),))
        if operator in ("&&", "||"):
            join = self._combiner.both if value == (operator == "&&") else self._combiner.either
            return self._add(reduce(join, parts))
        # The negation of `a U b` is `!b W (!a && !b)`, and the same with U and W exchanged.
        meanwhile, goal = parts if value else (parts[1], self._combiner.both(*parts))
        itself = 1 << len(self.choices)
        is_until = value == (operator == "U")
        if is_until:
            self.untils.append(itself)
        later = _Choice(next=itself, postponed=itself if is_until else 0)
        return self._add(self._combiner.either(goal, self._combiner.both(meanwhile, (later,))))

    def _literal(self, atom: e.Expr, value: bool) -> _Choices:
        if isinstance(atom, e.Const):
            return _ANY if bool(atom.value) == value else ()
        if e.negate(atom) in self.atoms:
            atom, value = e.negate(atom), not value
        bit = 1 << self.atoms.setdefault(atom, len(self.atoms))
        return (_Choice(required=bit) if value else _Choice(forbidden=bit),)

    def _add(self, choices: _Choices) -> int:
        self.choices.append(choices)
        return len(self.choices) - 1


_Table = list[list[Transition]]


def _counted(tableau: _Tableau, first: _Choices) -> tuple[_Table, set[int]]:
    """A state's level counts the untils, in their order, that have been met since it last accepted."""
    top, states, numbers = len(tableau.untils), [(first, 0)], {(first, 0): 0}
    table: _Table = []
    work = 0
    for choices, start in states:
        if (work := work + len(choices)) > MOST_TRANSITIONS:
            raise TooLarge
        table.append([])
        for choice in choices:
            level = start if start < top else 0
            while level < top and not choice.postponed & tableau.untils[level]:
                level += 1
            state = (tableau.together(choice.next), level)
            target = numbers.setdefault(state, len(states))
            if target == len(states):
                states.append(state)
            table[-1].append(Transition(_members(choice.required), _members(choice.forbidden), target))
    return table, {number for number, (_, level) in enumerate(states) if level == top}


def _pruned(table: _Table, accepting: set[int]) -> _Table:
    """Drops the transitions into states from which no run is accepted."""
    sources: list[set[int]] = [set() for _ in table]
    for state, transitions in enumerate(table):
        for transition in transitions:
            sources[transition.target].add(state)
    useful = set(range(len(table)))
    while True:
        nearest = (source for state in useful & accepting for source in sources[state])
        before = set(reachable(nearest, sources.__getitem__))
        if before == useful:
            return [[transition for transition in out if transition.target in useful] for out in table]
        useful = before


def _merged(table: _Table, accepting: set[int], combiner: _Combiner) -> tuple[_Table, set[int]]:
    """One state for each class of bisimilar ones that can be reached."""
    live = [state for state, transitions in enumerate(table) if transitions or state == 0]
    classes = {state: int(state in accepting) for state in live}
    while True:
        numbers: dict[tuple[bool, tuple[Transition, ...]], int] = {}
        refined = {}
        for state in live:
            signature = state in accepting, _renamed(table[state], classes, combiner)
            refined[state] = numbers.setdefault(signature, len(numbers))
        if refined == classes:
            return [list(out) for _, out in numbers], {n for (accepts, _), n in numbers.items() if accepts}
        classes = refined


def _renamed(
    transitions: list[Transition], classes: dict[int, int], combiner: _Combiner
) -> tuple[Transition, ...]:
    """The transitions with classes for targets, but for any that one with a weaker condition covers."""
    choices = combiner.weakest(
        _Choice(sum(1 << n for n in required), sum(1 << n for n in forbidden), 1 << classes[target])
        for required, forbidden, target in transitions
    )
    return tuple(
        Transition(_members(c.required), _members(c.forbidden), c.next.bit_length() - 1) for c in choices
    )
