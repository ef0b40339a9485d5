"""A sequence diagram as a term, and what is left of it after an occurrence.

Sequencing is weak: an occurrence may pass whatever stands before it on other lifelines.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Holds = Callable[[int], bool]  # whether a Test is true at this moment


@dataclass(frozen=True)
class MessageEnd:
    """The sending or the receipt of a message."""

    lifeline: int
    message: int
    is_send: bool


@dataclass(frozen=True)
class Test:
    """A condition that must hold at the next occurrence on its lifeline, or else when the match ends."""

    lifeline: int
    number: int


@dataclass(frozen=True)
class Composite:
    """A `loop` has one part, which comes any number of times."""

    operator: Literal["seq", "strict", "par", "alt", "loop"]
    parts: "tuple[Term, ...]"

    @cached_property
    def leaves(self) -> frozenset[MessageEnd | Test]:
        return frozenset().union(*map(leaves, self.parts))

    @cached_property
    def _hash(self) -> int:
        return hash((self.operator, self.parts))

    def __hash__(self) -> int:
        return self._hash


Term = MessageEnd | Test | Composite
EMPTY, NOTHING = Composite("seq", ()), Composite("alt", ())  # NOTHING matches no run


def leaves(term: Term) -> frozenset[MessageEnd | Test]:
    return term.leaves if isinstance(term, Composite) else frozenset([term])


def joined(operator: Literal["seq", "strict", "par"], parts: Iterable[Term]) -> Term:
    flat = [each for part in parts for each in _parts(operator, part) if each != EMPTY]
    if NOTHING in flat:
        return NOTHING
    return Composite(operator, tuple(flat)) if len(flat) > 1 else flat[0] if flat else EMPTY


def seq(*parts: Term) -> Term:
    return joined("seq", parts)


def alt(*parts: Term) -> Term:
    flat = tuple(dict.fromkeys(each for part in parts for each in _parts("alt", part)))
    return flat[0] if len(flat) == 1 else Composite("alt", flat)


def loop(body: Term, least: int = 0, most: int = -1) -> Term:
    more: Term = Composite("loop", (body,)) if most < 0 and leaves(body) else EMPTY
    for _ in range(least, most):
        more = alt(EMPTY, seq(body, more))
    return seq(*[body] * least, more)


def _parts(operator: str, term: Term) -> tuple[Term, ...]:
    return term.parts if isinstance(term, Composite) and term.operator == operator else (term,)


def size(term: Term) -> int:
    return sum(map(size, term.parts)) if isinstance(term, Composite) else 1


def round_size(term: Term) -> int:
    """By how much the term grows when each loop begins a round."""
    if not isinstance(term, Composite):
        return 0
    return sum(map(round_size, term.parts)) + (size(term) if term.operator == "loop" else 0)


def can_end(term: Term, holds: Holds) -> bool:
    if not isinstance(term, Composite):
        return isinstance(term, Test) and holds(term.number)
    if term.operator in ("alt", "loop"):
        return term.operator == "loop" or any(can_end(part, holds) for part in term.parts)
    # Tests are asked only where their answer matters, since each doubles the cases.
    return all(can_end(part, ask) for ask in dict.fromkeys((_always, holds)) for part in term.parts)


def _always(test: int) -> bool:
    return True


def without(term: Term, lifeline: int, holds: Holds) -> Term:
    """The ways through the term that have nothing more on the lifeline, but for tests that hold now."""
    if all(leaf.lifeline != lifeline for leaf in leaves(term)):
        return term
    if not isinstance(term, Composite):
        return EMPTY if isinstance(term, Test) and holds(term.number) else NOTHING
    if holds is not _always and without(term, lifeline, _always) == NOTHING:
        return NOTHING
    parts = [without(part, lifeline, holds) for part in term.parts]
    if term.operator == "alt":
        return alt(*parts)
    return loop(parts[0]) if term.operator == "loop" else joined(term.operator, parts)


def after(term: Term, end: MessageEnd, holds: Holds) -> Iterator[Term]:
    """What may be left once the occurrence has happened."""
    if end not in leaves(term):
        return
    if not isinstance(term, Composite):
        yield EMPTY
        return
    for place, part in enumerate(term.parts):
        if end not in leaves(part):
            continue
        earlier, later = term.parts[:place], term.parts[place + 1 :]
        match term.operator:
            case "alt":
                yield from after(part, end, holds)
            case "par":
                yield from (joined("par", (*earlier, rest, *later)) for rest in after(part, end, holds))
            case "strict":
                if can_end(seq(*earlier), holds):
                    yield from (joined("strict", (rest, *later)) for rest in after(part, end, holds))
            case _:
                if term.operator == "loop":  # rounds that pass this lifeline by may still be to come
                    earlier = later = (term,)
                if (passed := without(seq(*earlier), end.lifeline, holds)) != NOTHING:
                    yield from (seq(passed, rest, *later) for rest in after(part, end, holds))
