"""Reductions for large systems. Each says which queries it preserves, and lifts its traces back."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from hanrei.steps.queries import End, Occurs, Query, Reach, Trap
from hanrei.steps.statements import Label
from hanrei.steps.system import System, Trace

PARTIAL_ORDER, SYMMETRY = "partial-order", "symmetry"
Place = str | tuple[str, int]  # a variable, or a field of a queue


@dataclass(frozen=True)
class Peers:
    """Owners that may be interchangeable. It is only a guess: the reduction proves it, or leaves it."""

    owners: tuple[str, ...]
    steps: tuple[tuple[int, ...], ...]  # each owner's, in corresponding order
    identities: Mapping[Place, tuple[tuple[int, ...], ...]]  # there, the values that stand for each owner


@dataclass(frozen=True)
class Insight:
    """What the maker of a system knows about it."""

    # These have one value in all stable states. Continuations wait for another value in one of them.
    scratch: frozenset[str] = frozenset()
    # Another owner writes such a variable only while its owner is suspended, waiting for that write.
    replies: frozenset[str] = frozenset()
    # For each queue whose length is only a guess, the kinds of event known to be bounded in number.
    guessed: Mapping[str, frozenset[int]] = field(default_factory=dict)
    # A branch that only emits one of these drops an event that its receiver could do nothing but discard.
    futile: frozenset[Label] = frozenset()
    peers: tuple[Peers, ...] = ()


@dataclass(frozen=True)
class Reduction:
    system: System
    applied: tuple[str, ...] = ()
    query: Callable[[Query], Query] = lambda query: query
    lift: Callable[[Trace], Trace] = lambda trace: trace  # it may run on past an Occurs query's label


def reduce(system: System, queries: Sequence[Query], insight: Insight, wanted: Collection[str]) -> Reduction:
    """Applies those of the wanted reductions that preserve all the queries and have something to gain."""
    from hanrei.steps.reductions.partial_order import prioritise

    def with_priorities(alike: Sequence[Sequence[int]] = ()) -> Reduction:
        is_allowed = PARTIAL_ORDER in wanted and all(
            isinstance(q, Reach | End | Occurs | Trap) for q in queries
        )
        priorities = prioritise(system, queries, insight, alike) if is_allowed else ()
        return Reduction(replace(system, priorities=priorities), (PARTIAL_ORDER,) if priorities else ())

    if not (
        SYMMETRY in wanted and insight.peers and all(isinstance(q, Reach | End | Occurs) for q in queries)
    ):
        return with_priorities()
    from hanrei.steps.reductions.automorphisms import interchangeable
    from hanrei.steps.reductions.merging import Merged
    from hanrei.steps.reductions.symmetry import Sorted, queues_to_flatten

    merged = Merged(system, insight.scratch)
    proved = (interchangeable(merged.system, queries, peers, insight.scratch) for peers in insight.peers)
    groups = [group for group in proved if group]
    flat = queues_to_flatten(system, groups)
    if not groups or flat is None:
        return with_priorities()
    ordered = with_priorities([steps for group in groups for steps in zip(*group.steps, strict=True)])
    result = Sorted(
        replace(merged.system, priorities=ordered.system.priorities), groups, flat, insight.scratch
    )
    applied = (*ordered.applied, SYMMETRY)
    return Reduction(
        result.system, applied, result.query, lambda trace: merged.lift(result.lift(trace.steps))
    )
