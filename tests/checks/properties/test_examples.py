"""The examples' properties, whose verdicts come from independently written Promela."""

import tomllib

import pytest
from support.tools import EXAMPLES, require

import hanrei

EXPECTED = tomllib.loads((EXAMPLES / "expected.toml").read_text())


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv", "ltsa"])
@pytest.mark.parametrize("example", EXPECTED)
def test_verdicts(example, checker):
    if checker != "builtin":
        require(checker)
    result = hanrei.check(EXAMPLES / f"{example}.uml", checker=checker, properties=list(EXPECTED[example]))
    assert {each.name: each.verdict for each in result.properties} == EXPECTED[example]
    vacuous = [each.property for each in result.findings if each.kind == "vacuous-property"]
    assert vacuous == ["reaches-waiting"] * ("reaches-waiting" in EXPECTED[example])


@pytest.mark.parametrize(
    "example", ["printer-scanner", "printer-scanner-fixed", "office", "microwave", "partial-deadlock"]
)
def test_the_deadlock_atom_is_the_built_in_check(example):
    texts = ["never deadlock", "G (deadlock -> X false)"]
    result = hanrei.check(
        EXAMPLES / f"{example}.uml", checker="builtin", properties=["value-range"], formulas=texts
    )
    assert [each.verdict for each in result.properties[1:]] == [EXPECTED[example]["deadlock"]] * 2
