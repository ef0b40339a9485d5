"""Names do not change verdicts, on any checker."""

import pytest
from support.awkward_designs import CASES, EXPECTED, Design, cases
from support.tools import require

import hanrei

FOR_PROGRAMS = cases(
    "code.uml", "controls.puml", "scripts.uml", "keywords.puml", "alike.uml", "long.puml", "blank.uml"
)
PAIRS = [
    *(("builtin", case) for case in CASES),
    *((checker, case) for checker in ("spin", "nusmv", "ltsa") for case in FOR_PROGRAMS),
]


@pytest.mark.parametrize(("checker", "case"), PAIRS)
def test_awkward_text_in_every_position(checker, case, url, tmp_path, monkeypatch):
    require(checker)
    monkeypatch.chdir(tmp_path)
    design = Design(case, tmp_path, url)
    expected = {design.option(position): verdict for position, verdict in EXPECTED.items()}
    expected["deadlock"] = "violated"
    result = hanrei.check(design.model.name, checker=checker, properties=list(expected), timeout=600)
    assert {each.name: each.verdict for each in result.properties} == expected
    assert set(tmp_path.iterdir()) == {design.model, design.project}
