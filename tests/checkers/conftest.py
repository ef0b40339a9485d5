import pytest
from support.tools import require

from hanrei import checkers


@pytest.fixture
def checker(request, monkeypatch):
    """Parametrised with a checker's name, or "fsp" for LTSA's printer with a stand-in for LTSA."""
    if request.param == "fsp":
        from support.fsp_checks import stand_in_for_ltsa

        stand_in_for_ltsa(monkeypatch)
        return checkers.load("ltsa")
    require(request.param)
    return checkers.load(request.param)
