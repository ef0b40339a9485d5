import random

import pytest
from support.interactions import counting

from hanrei.views.folding import Repeat, fold, folded, length
from hanrei.views.story import Beat, Change, Remark


def enter(state):
    return Beat(0, "", (Change(0, "", state),))


def value(text):
    return Beat(0, "", (Remark(0, "value", text),))


def unfolded(passages):
    return [b for p in passages for b in (unfolded(p.body) * p.rounds if isinstance(p, Repeat) else [p])]


def test_rounds_fold_with_their_first_and_last_values():
    (loop, last), for_ever = folded(counting(4000).interaction)
    assert (loop.rounds, len(loop.body), for_ever) == (4000, 3, [])
    assert loop.body[0].rows[0].text == "i = 0..3999, limit = 3"
    assert last.rows[0].kind == "fault"


def test_loops_nest():
    beats = [
        beat for i in range(5) for beat in (*(value(f"n = {i * 20 + j}") for j in range(20)), enter("A"))
    ]
    assert fold(beats) == [Repeat(5, (Repeat(20, (value("n = 0..99"),)), enter("A")))]


def test_a_value_that_returns_to_its_start_is_not_shown_as_constant():
    assert fold([value(f"n = {n % 4}") for n in range(13)]) == [Repeat(13, (value("n = 0..0"),))]


@pytest.mark.parametrize(
    "beats", [[value(f"p{n} = 1") for n in range(20)], [enter(str(n)) for n in range(20)]]
)
def test_names_are_no_values(beats):
    assert fold(beats) == beats


def test_a_short_repetition_is_written_out():
    beats = [enter("A"), enter("B")] * 3
    assert fold(beats) == beats


@pytest.mark.parametrize("seed", range(20))
def test_folding_loses_no_step(seed):
    choose = random.Random(seed)
    words = ["".join(choose.choices("ABC", k=choose.randint(1, 5))) * choose.randint(1, 15) for _ in range(4)]
    beats = [enter(letter) for letter in "".join(words) * choose.randint(1, 4)]
    assert unfolded(fold(beats)) == beats
    assert length(fold(beats)) == len(beats)
