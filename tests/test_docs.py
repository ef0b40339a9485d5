"""The manual's links lead somewhere, and its examples run."""

import re
import shutil
from pathlib import Path

import pytest
from support.tools import EXAMPLES

import hanrei

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    return re.search(
        rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = [target for target in re.findall(r"\]\(([^)#\s]+)", prose) if "://" not in target]

    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_of_the_api_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(block("api.md", "python"), names)

    assert names["deadlock"].verdict == "violated"


def test_the_example_of_a_project_file_is_read(tmp_path):
    model = shutil.copy(EXAMPLES / "recorders.uml", tmp_path)
    (tmp_path / "recorders.hanrei.toml").write_text(block("project-file.md", "toml"))
    result = hanrei.check(model, checker="builtin", properties=["released", "can-copy"])

    assert [each.verdict for each in result.properties] == ["violated", "holds"]
