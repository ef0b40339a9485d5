"""Folds steps that repeat with only their numbers changing, in time linear in the run's length."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from hanrei.metamodels.interaction import Interaction
from hanrei.views.story import Beat, Change, Remark, Row, beats_of

FEWEST_ROUNDS = 3
FEWEST_STEPS = 12  # a shorter repetition is easier to read written out
LONGEST_ROUNDS = (6, 40, 400)  # of each pass; inner loops fold first, and an outer one counts each as one
_PERIODS_TRIED = 12
# A number that is no part of a name, or the first and last values that an inner fold has left.
_NUMBER = re.compile(r"((?<![\w.])-?\d+(?:\.\.-?\d+)?(?![\w.]))")


@dataclass(frozen=True)
class Repeat:
    rounds: int
    body: "tuple[Passage, ...]"


Passage = Beat | Repeat


@lru_cache(maxsize=8)
def folded(interaction: Interaction) -> tuple[list[Passage], list[Passage]]:
    """What happens once, and what then repeats for ever."""
    beats = beats_of(interaction)
    start = interaction.loopStart if interaction.loopStart >= 0 else len(beats)
    return fold(beats[:start]), fold(beats[start:])


def length(passages: Sequence[Passage]) -> int:
    """In steps, unfolded."""
    return sum(part.rounds * length(part.body) if isinstance(part, Repeat) else 1 for part in passages)


def fold(beats: Sequence[Beat]) -> list[Passage]:
    passages: list[Passage] = list(beats)
    for longest in LONGEST_ROUNDS:
        passages = _fold_once(passages, longest)
    return passages


def _fold_once(passages: list[Passage], longest: int) -> list[Passage]:
    numbers: dict[Hashable, int] = {}
    shapes = [numbers.setdefault(_shape(passage), len(numbers)) for passage in passages]
    result: list[Passage] = []
    start = 0
    while start < len(passages):
        period, rounds = _repetition(shapes, passages, start, longest)
        end = start + period * rounds
        body = tuple(_merge(passages[start + offset : end : period]) for offset in range(period))
        result.append(Repeat(rounds, body) if rounds > 1 else body[0])
        start = end
    return result


def _repetition(shapes: list[int], passages: list[Passage], start: int, longest: int) -> tuple[int, int]:
    """The shortest period that is worth folding at `start`, and its rounds; else (1, 1)."""
    again = start
    for _ in range(_PERIODS_TRIED):
        try:
            again = shapes.index(shapes[start], again + 1, start + longest + 1)
        except ValueError:
            break
        first, period, rounds = shapes[start:again], again - start, 1
        while shapes[start + rounds * period : start + (rounds + 1) * period] == first:
            rounds += 1
        if rounds >= FEWEST_ROUNDS and rounds * length(passages[start:again]) >= FEWEST_STEPS:
            return period, rounds
    return 1, 1


def _shape(part: Passage | Row) -> Hashable:
    """Equal for parts that differ in values alone."""
    if isinstance(part, Repeat):
        return part.rounds, tuple(map(_shape, part.body))
    if isinstance(part, Beat):
        return part.lifeline, _NUMBER.sub("0", part.event), tuple(map(_shape, part.rows))
    if isinstance(part, Change) or (isinstance(part, Remark) and part.kind != "value"):
        return part
    return replace(part, text=_NUMBER.sub("0", part.text))


def _merge(same: Sequence[Passage]) -> Passage:
    """One passage that stands for all the rounds' passages of one shape."""
    first = same[0]
    if len(same) == 1:
        return first
    if isinstance(first, Repeat):
        bodies = [repeat.body for repeat in same if isinstance(repeat, Repeat)]
        return Repeat(first.rounds, tuple(map(_merge, zip(*bodies, strict=True))))
    beats = [beat for beat in same if isinstance(beat, Beat)]
    rows = tuple(map(_merge_rows, zip(*(beat.rows for beat in beats), strict=True)))
    return Beat(first.lifeline, _merge_texts([beat.event for beat in beats]), rows)


def _merge_rows(same: Sequence[Row]) -> Row:
    if isinstance(same[0], Change):
        return same[0]
    return replace(same[0], text=_merge_texts([row.text for row in same if not isinstance(row, Change)]))


def _merge_texts(texts: list[str]) -> str:
    """Gives each number that varies as first..last."""
    return "".join(
        pieces[0] if len(set(pieces)) == 1 else f"{pieces[0].split('..')[0]}..{pieces[-1].split('..')[-1]}"
        for pieces in zip(*map(_NUMBER.split, texts), strict=True)
    )
