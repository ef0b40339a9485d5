import pytest
from support.tools import require


@pytest.fixture(autouse=True)
def _spin_is_installed():
    require("spin")
