"""A formula that explodes is refused or `unknown`, by a count of its parts and not by the clock."""

from functools import reduce

import pytest
from support.tools import require


def nested(form, levels):
    return reduce(lambda inner, n: form.format(inner=inner, n=n), range(levels), "c.tries = 0")


def chain(links):
    return " then ".join(f"c.tries = {n % 3}" for n in range(links))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (nested("(c.tries = {n} R {inner})", 30), "more than 50000 parts"),
        (nested("(F c.tries = {n} <-> {inner})", 30), "more than 50000 parts"),
        (nested("A[c.tries = {n} W {inner}]", 30), "more than 50000 parts"),
        (nested("E[{inner} W c.tries = {n}]", 30), "more than 50000 parts"),
        (nested("({inner} at most 10 times)", 8), "spelt out"),
        (nested("(c.tries = {n} at most 10 times before {inner})", 8), "spelt out"),
        (f"{chain(90)} leads to c.finished", "more than 150 deep"),
    ],
    ids=range(7),
)
def test_a_formula_that_doubles_with_each_level_is_refused(bench, text, cause):
    assert cause in bench.refusal(text).cause


@pytest.mark.parametrize("checker", ["builtin", "spin"])
def test_too_large_an_automaton_is_unknown(bench, checker):
    require(checker)
    result = bench.check(" || ".join(f"G c.tries != {n}" for n in range(30)), checker=checker)
    assert result.verdict == "unknown" and "automaton is too large" in result.reason


def test_a_long_chain_is_decided(bench):
    assert bench.verdict(f"{chain(40)} leads to c.tries = 0") == "holds"
