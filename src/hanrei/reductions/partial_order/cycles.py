"""Picks steps so that every cycle takes one of them: the sticky transitions of Kurshan et al. (1998)."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from hanrei.reductions.partial_order.petri_net import NetTransition


def cycle_breakers(
    transitions: Sequence[NetTransition],
    candidates: Sequence[int],
    avoided: Collection[int],
    alike: Iterable[Sequence[int]],
) -> set[int]:
    """Candidates such that every cycle that takes a candidate, and no `avoided` step, takes one of them.

    Steps that are alike are picked together, so that the choice is symmetric.
    """
    live = {number for number, transition in enumerate(transitions) if transition.step not in avoided}
    of_step: dict[int | None, list[int]] = defaultdict(list)
    # For each place, the transitions that fill it (True) and those that empty it (False).
    sides: dict[tuple[Hashable, bool], set[int]] = defaultdict(set)
    for number in live:
        of_step[transitions[number].step].append(number)
        for place, amount in transitions[number].change.items():
            sides[place, amount > 0].add(number)

    def drop(pending: list[int]) -> None:
        """Drops transitions, and then all that can lie on no cycle without them: a cycle restores each place,
        so it cannot fill one that nothing empties, nor the reverse."""
        while pending:
            if (number := pending.pop()) in live:
                live.remove(number)
                for place, amount in transitions[number].change.items():
                    sides[place, amount > 0].remove(number)
                    pending += () if sides[place, amount > 0] else sides[place, amount < 0]

    drop([n for (place, fills), side in sides.items() if (place, not fills) not in sides for n in side])
    companions, picked = {step: group for group in alike for step in group}, set[int]()
    for step in candidates:
        if not live.isdisjoint(of_step[step]):
            picked.update(companions.get(step, [step]))
            drop([number for each in companions.get(step, [step]) for number in of_step[each]])
    return picked
