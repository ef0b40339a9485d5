from hanrei.tables.table import Table
from hanrei.tables.timeline import Term, timeline


def atom(text):
    return Term(text, truths=[each == "1" for each in text])


def op(operator, *operands):
    return Term(operator, operator, operands)


def shown(formula, loop_start=None):
    """A string for each subformula: false, open and true, in capitals where they are a cause."""
    return [
        "".join(("FOT" if row in each.causes else "fot")[value] for row, value in enumerate(each.values))
        for each in timeline(formula, loop_start)
    ]


def test_an_invariant_is_blamed_on_its_first_failure_and_on_the_false_conjunct():
    assert shown(op("G", op("&&", atom("1111"), atom("1010")))) == ["Ffff", "tFtf", "tttt", "tFtf"]


def test_a_response_is_blamed_on_the_request_and_on_every_state_after_it():
    formula = op("G", op("->", atom("10100"), op("F", atom("01000"))))
    assert shown(formula, 3) == ["Ffftt", "ttFtt", "tfTff", "ttFff", "ftFFF"]


def test_until_is_blamed_on_the_missing_goal_up_to_the_break():
    assert shown(op("U", atom("1101"), atom("0001"))) == ["Ffft", "ttFt", "FFFt"]


def test_next_goes_round_the_loop():
    assert shown(op("G", op("X", atom("0111"))), 1)[0] == "tttt"
    assert shown(op("G", op("X", atom("010"))), 0) == ["FfF", "tFt", "FtF"]


def test_what_depends_on_other_runs_or_on_the_future_is_open_and_blames_nothing():
    assert shown(op("AG", op("EF", atom("000"))), 1) == ["ooo", "ooo", "fff"]
    assert shown(op("F", atom("00"))) == ["oo", "ff"]


def test_a_table_keeps_only_the_changes():
    table = Table()
    for values in ({"x": "0"}, {"x": "0", "y": "a"}, {"x": "1"}):
        table.add_row("", values)
    assert table.columns["x"].rows == [0, 2]
    assert [list(column.cells(3)) for column in table.columns.values()] == [["0", "0", "1"], ["", "a", "a"]]
