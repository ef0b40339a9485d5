import io

import pytest

from hanrei.checkers.interface import Progress
from hanrei.views.progress_line import ProgressLine


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _wide(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")


def last_line(*reports):
    line = ProgressLine(screen := Screen())
    for report in reports:
        line.show(report)
    return screen.getvalue().rpartition("\x1b[K")[2]


def growing(seconds, limit=1000, timeout=600):
    """Each second brings 50,000 states and 10 MB."""
    return [Progress("spin", 50_000 * s, 7, 10 * s, s, limit, timeout - s) for s in range(1, seconds + 1)]


@pytest.mark.parametrize(
    ("limit", "timeout", "forecast"),
    [(1000, 600, "memory in 90 s"), (1000, 40, "time in 30 s"), (3100, 600, "memory in 5 min")],
)
def test_the_forecast_names_the_limit_that_comes_first(limit, timeout, forecast):
    expected = f"spin: 500,000 states (+50,000/s), depth 7, 100 MB, 10 s; out of {forecast}"
    assert last_line(*growing(10, limit, timeout)) == expected


def test_growth_is_that_of_the_last_seconds():
    slower = [Progress("spin", 500_000 + 100 * s, 7, 100, 10 + s) for s in range(1, 9)]
    assert last_line(*growing(10), *slower) == "spin: 500,800 states (+100/s), depth 7, 100 MB, 18 s"


def test_a_new_search_starts_a_new_trend():
    assert last_line(*growing(10), *growing(1)) == "spin: 50,000 states, depth 7, 10 MB, 1 s"


def test_racing_searches_share_the_line():
    assert last_line(*growing(1), Progress("nusmv", 0, 4, 30, 1)).endswith("1 s | nusmv: depth 4, 30 MB, 1 s")


def test_a_narrow_terminal_keeps_the_forecast(monkeypatch):
    monkeypatch.setenv("COLUMNS", "70")
    assert last_line(*growing(10)) == "spin: 500,000 states (+50,000/s), 100 MB; out of memory in 90 s"
