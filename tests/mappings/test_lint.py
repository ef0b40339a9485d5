import pytest
from support.domains import mistakes_in, refusal_of, write_domain

from hanrei.mappings.catalog import DomainCatalog

NOTATION = """stereotype Tank on Class { size: Integer = 1 }
stereotype fill on Action {
    tank: «Tank»
    amount: Integer = 1
    speed: slow | fast = slow
}
result spill
rule tank: Object «Tank» { include Vessel with room = size }
"""
COMMON = "abstract class Vessel {\nroom : Integer = 0\npour(n : Integer) { room -= n; }\n}"
FILL = 'rule fill: Action «fill» { do "${tank}.pour(${amount});" }\n'
BACK = "hide Vessel\n"
LINE = 10  # of the first line after the notation


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rule x: Action «fil» {}", "unknown stereotype 'fil'; did you mean 'fill'?"),
        ("rule x: Acton «fill» {}", "did you mean 'Action'?"),
        ("rule x: State «fill» {}", "«fill» is declared on Action, not State"),
        (
            'rule x: Action «fill» { do "a = ${amout};" }',
            "unknown tag or name 'amout'; did you mean 'amount'?",
        ),
        ('rule x: Action «fill» { do "a = ${tank.sise};" }', "did you mean 'size'?"),
        ("rule x: Action «fill» { include Vesel }", "unknown common element 'Vesel'; did you mean 'Vessel'?"),
        ("rule x: Action «fill» { include Vessel with rom = 1 }", "did you mean 'room'?"),
        ('rule x: Action «fill» { do "${tank}.poure(1);" }', "did you mean 'pour'?"),
        ('rule x: Action «fill» { do "a = = 1" }', "cannot be read as code"),
        ('rule x: Action «fill» { do "f(${amount}" }', "cannot be read as code"),
        ('rule x: Action «fill» { do "${amount" }', "is not closed"),
        ('rule x: Action «fill» { do "${1 +}" }', "cannot read the placeholder ${1 +}"),
        ('rule x: Action «fill» { do "a = 1; }', "this text is not closed"),
        ('rule x: Action «fill» { befor "a = 1;" }', "did you mean 'before'?"),
        ("rule x: Action «fill» { set room }", "'set' is written: set NAME = VALUE"),
        ("rule x: Action «fill» { rest }", "'rest' is for: State"),
        ('rule x: Action «fill» { as "x" }', "'as' belongs in a 'show' block"),
        ("rule x: Action «fill» if cont(actions) > 0 {}", "did you mean 'count'?"),
        ("rule x Action «fill» {}", "write: rule NAME: KIND"),
        ("stereotyp X on Class", "did you mean 'stereotype'?"),
        ("stereotype X on Class { n: Intger }", "did you mean 'Integer'?"),
        ("stereotype X on Class { n: Integer = many }", "the default of 'n' must be a whole number"),
        ("stereotype Tank on Class", "«Tank» is already declared"),
        ("stereotype X on Class", "no rule covers «X»"),
        ("common Vesel", "did you mean 'Vessel'?"),
        ("show message Vessel.por", "did you mean 'pour'?"),
        ("show mesage Vessel.pour", "did you mean 'message'?"),
        ('show value Vessel.room { note spil "x" }', "unknown result element 'spil'; did you mean 'spill'?"),
        ("extends rtoss", "did you mean 'rtos'?"),
        ("extends rtos version 7", "version 7 of 'rtos' is asked for"),
        ("extends toy", "extends itself"),
    ],
)
def test_a_mistake_is_reported_at_its_line(tmp_path, line, message):
    report = mistakes_in(tmp_path, f"{NOTATION}{line}\n{FILL}{BACK}", COMMON)
    assert f"domain.rules:{LINE}: " in report
    assert message in report


@pytest.mark.parametrize(
    ("first", "second", "case"),
    [
        ("", "", "overlaps rule 'a'"),
        ("if amount > 1", "", "when amount is 2"),
        ("if amount >= 2", "if amount <= 2", "when amount is 2"),
        ("if amount > 2", "if amount <= 2", None),
        ('if speed == "slow"', 'if speed != "fast"', "when speed is slow"),
        ('if speed != "slow"', 'if speed != "fast"', None),
        ("if tank.size > amount", "if not (tank.size > amount)", None),
        ("if count(outgoing) > 0 and amount == 1", "if count(outgoing) == 0 or amount == 2", None),
    ],
)
def test_rules_overlap_exactly_when_both_conditions_can_hold(tmp_path, first, second, case):
    rules = f"{NOTATION}rule a: Action «fill» {first} {{}}\nrule b: Action «fill» {second} {{}}\n{BACK}"
    if case:
        assert case in mistakes_in(tmp_path, rules, COMMON)
    else:
        assert len(DomainCatalog(tmp_path).load(write_domain(tmp_path, rules, COMMON)).forward) == 3


def test_a_common_element_needs_a_way_back(tmp_path):
    assert "the common message Vessel.pour has no way back" in mistakes_in(tmp_path, NOTATION + FILL, COMMON)


def test_a_display_rule_that_can_never_win_is_a_mistake(tmp_path):
    assert "always wins" in mistakes_in(tmp_path, f"{NOTATION}{FILL}{BACK}show message Vessel.pour", COMMON)


def test_common_code_must_be_readable(tmp_path):
    report = mistakes_in(tmp_path, NOTATION + FILL + BACK, COMMON.replace("room -= n", "room less n please"))
    assert "common.puml:" in report and "cannot be read as code" in report


def test_a_file_from_windows_reads_the_same(tmp_path):
    folder = write_domain(tmp_path, NOTATION + FILL + BACK, COMMON)
    path = folder / "domain.rules"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert [rule.place.line for rule in DomainCatalog(tmp_path).find("toy").forward] == [LINE - 1, LINE]
    path.write_bytes(path.read_text(encoding="utf-8-sig").encode("cp1252"))
    assert "cannot be read as UTF-8" in refusal_of(DomainCatalog(tmp_path).find, "toy")
