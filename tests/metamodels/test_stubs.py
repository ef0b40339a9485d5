from runpy import run_path

import pytest
from support.tools import ROOT

METAMODELS = sorted((ROOT / "src/hanrei/metamodels").glob("*.ecore"))


@pytest.mark.parametrize("ecore", METAMODELS, ids=lambda path: path.stem)
def test_the_stub_is_current(ecore):
    expected = run_path(str(ROOT / "tools/ecore_stubs.py"))["stub"](ecore)
    assert ecore.with_suffix(".pyi").read_text(encoding="utf-8") == expected, "run `make stubs`"
