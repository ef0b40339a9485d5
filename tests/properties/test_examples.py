"""The examples' properties, whose verdicts come from independently written Promela."""

import tomllib

import pytest
from support.tools import EXAMPLES, require

import hanrei

EXPECTED = tomllib.loads((EXAMPLES / "expected.toml").read_text())


@pytest.mark.parametrize("checker", ["builtin", "spin", "nusmv"])
@pytest.mark.parametrize("example", EXPECTED)
def test_verdicts(example, checker):
    if checker != "builtin":
        require(checker)
    result = hanrei.check(EXAMPLES / f"{example}.uml", checker=checker, properties=list(EXPECTED[example]))
    assert {each.name: each.verdict for each in result.properties} == EXPECTED[example]
    vacuous = [each.property for each in result.findings if each.kind == "vacuous-property"]
    assert vacuous == ["reaches-waiting"] * ("reaches-waiting" in EXPECTED[example])
