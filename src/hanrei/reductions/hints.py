"""What the maker of a step system knows about it, and the reductions could not easily find out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hanrei.steps.statements import Label

Place = str | tuple[str, int]  # a variable, or a field of a queue


@dataclass(frozen=True)
class Peers:
    """Owners that may be interchangeable. Symmetry reduction proves that they are, or leaves them alone."""

    owners: tuple[str, ...]
    steps: tuple[tuple[int, ...], ...]  # each owner's, in corresponding order
    identities: Mapping[Place, tuple[tuple[int, ...], ...]]  # there, the values that stand for each owner


@dataclass(frozen=True)
class Hints:
    """All but `peers` are trusted, so they are part of the argument that a reduction is sound."""

    # Control variables: each has one value in all stable states, and continuations wait for its others.
    scratch: frozenset[str] = frozenset()
    # The continuations that run before the first stable state, and never again.
    opening: frozenset[int] = frozenset()
    # Variables that another owner writes only while their own is suspended, waiting for that write.
    replies: frozenset[str] = frozenset()
    # For each queue whose length is only a guess, the kinds of event that are bounded in number.
    guessed: Mapping[str, frozenset[int]] = field(default_factory=dict)
    # A branch that only emits one of these drops an event that its receiver could do nothing but discard.
    futile: frozenset[Label] = frozenset()
    peers: tuple[Peers, ...] = ()
