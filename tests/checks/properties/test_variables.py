import pytest

import hanrei

VARIABLES = """
[variables.open]
range = [0, 5]
"c sends req" = "open + 1"
"c receives ack" = "open - 1"
[variables.total]
range = [0, 3]
"req is sent" = "total + 1"
[variables.seen]
start = false
"s enters Busy" = true
"""


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("always open <= 1", "holds"),
        ("always open = 0", "violated"),
        ("always (open = 1 <-> c.state = Waiting)", "holds"),
        ("c.tries = 1 leads to seen", "holds"),
        ("never total = 3", "violated"),
        ("always total < 10", "unknown"),
    ],
)
def test_verdict(bench, text, verdict):
    assert bench.verdict(text, VARIABLES) == verdict


def test_the_entries_of_one_variable_apply_as_written(bench):
    """Only the second entry of `a` reads `b`, which the same event assigns."""
    tables = '[variables.b]\n"c sends req" = 0\n[variables.a]\n"c sends req" = 5\n"req is sent" = "1 + b"'
    assert bench.verdict("never a = 1", tables) == "violated"
    assert bench.verdict("never a = 5", tables) == "holds"


def test_variables_that_one_event_calculates_from_each_other_are_refused(bench):
    tables = '[variables.m]\n"req is sent" = "n"\n[variables.n]\n"req is sent" = "m"'
    assert "from each other" in bench.refusal("never n = 1", tables).cause


def test_a_variable_that_leaves_its_range_troubles_no_other_check(bench):
    bench.project.write_text(f'[properties]\na = "always total < 10"\nb = "always open < 2"\n{VARIABLES}')
    unknown = [
        each for each in hanrei.check(bench.model, checker="builtin").properties if each.verdict != "holds"
    ]
    assert [each.name for each in unknown] == ["a"]
    assert "total leaves its range 0..3" in unknown[0].reason


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('[variables.n]\n"c.tries = 1" = 1', "an event such as"),
        ('[variables.n]\n"c sends rq" = 1', "did you mean 'req'"),
        ('[variables.n]\n"c sends req" = "c.heat"', "not always a known"),
        ("[variables.n]\nrange = [1, 2]", "outside its range"),
        ("[variables.c]\nstart = 0", "already means something"),
        ("[variables]\nn = 3", "must be a table"),
    ],
)
def test_refusal(bench, table, cause):
    assert cause in bench.refusal("never c.finished", table).cause
