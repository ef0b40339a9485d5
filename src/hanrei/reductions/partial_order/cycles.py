"""Picks steps so that every cycle takes one of them: the sticky transitions of Kurshan et al. (1998)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from hanrei.reductions.partial_order.petri_net import NetTransition


def cycle_breakers(
    transitions: Sequence[NetTransition],
    candidates: Sequence[int],
    avoided: Collection[int],
    alike: Iterable[Sequence[int]],
) -> set[int]:
    """Candidates, of which each cycle takes one if it takes any candidate and nothing `avoided`.

    Steps that are alike are picked together.
    """
    live = {number for number, transition in enumerate(transitions) if transition.step not in avoided}
    of_step: dict[int | None, list[int]] = defaultdict(list)
    sides: dict[tuple[Hashable, bool], set[int]] = defaultdict(
        set
    )  # the transitions that fill, or empty, a place
    for number in live:
        of_step[transitions[number].step].append(number)
        for place, amount in transitions[number].change.items():
            sides[place, amount > 0].add(number)

    def drop(pending: list[int]) -> None:
        """A cycle ends as it began, so it neither fills a place that it does not empty nor the reverse."""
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
