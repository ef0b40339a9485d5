"""What some tests need from outside the project."""

import os
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


@cache
def _missing(name):
    if name == "plantuml":
        from hanrei.views import plantuml_runner

        return plantuml_runner.missing()
    from hanrei import checkers

    return checkers.load(name).missing()


def require(name):
    """Skips the test without "spin", "nusmv" or "plantuml"; under CI, fails it instead.

    No package carries LTSA, so its tests skip under CI too.
    """
    if advice := _missing(name):
        (pytest.fail if os.environ.get("CI") and name != "ltsa" else pytest.skip)(
            f"{name} is missing: {advice}"
        )


def shared(path):
    """A file or folder of the third-party material beside the checkout; skips the test without it."""
    found = ROOT.parent / "shared" / path
    if not found.exists():
        pytest.skip(f"{found} is absent", allow_module_level=True)
    return found
