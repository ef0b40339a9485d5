"""Every checker gives the same verdicts on random designs. `make agree` runs many more."""

import os

import pytest
from support.random_designs import RandomDesign
from support.tools import require

import hanrei

CHECKERS = ("spin", "nusmv", "ltsa")
DECLINED = {"nusmv": ("strong fairness",), "ltsa": ("LTSA has no CTL",)}


def verdicts(model, checker, names):
    try:
        result = hanrei.check(model, checker=checker, properties=names)
    except hanrei.InputError as error:
        assert "no run satisfies the assumptions" in str(error)
        return dict.fromkeys(names, "contradiction"), set()
    found = {each.name: each.verdict for each in result.properties}
    for each in result.properties:
        assert all(example.interaction.explanation for example in each.counterexamples)
        if each.verdict == "unknown" and any(why in each.reason for why in DECLINED.get(checker, ())):
            del found[each.name]
        elif each.verdict == "unknown":
            assert "[fairness] assume" in each.reason
    return found, {each.property for each in result.findings}


@pytest.mark.parametrize("is_fair", [True, False], ids=["fair", "unfair"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("HANREI_DESIGNS", "4"))))
@pytest.mark.parametrize("checker", CHECKERS)
def test_checkers_agree(tmp_path, seed, is_fair, checker):
    require(checker)
    design, model = RandomDesign(seed), tmp_path / "m.puml"
    model.write_text(design.text)
    (tmp_path / "m.hanrei.toml").write_text(design.project(is_fair))
    names = list(design.properties)
    expected, vacuous = verdicts(model, "builtin", names)
    found, found_vacuous = verdicts(model, checker, names)
    assert found == {name: expected[name] for name in found}
    assert found_vacuous & found.keys() == vacuous & found.keys()
