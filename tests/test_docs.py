"""The manual's links lead somewhere, and its commands and examples run.

A page's commands run in order, in a folder that holds `examples/`. A block marked `file=NAME` is saved there.
A command after `$ ` must print the lines shown below it. Any other must find a verdict without complaint.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.command import hanrei as run_hanrei
from support.tools import EXAMPLES, ROOT, require

import hanrei

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PART = re.compile(
    r"^```(?P<language>\w+)(?: file=(?P<file>\S+))?\n(?P<text>.*?)^```|^    (?P<line>\S[^\n]*)",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"(.*\| )?hanrei [a-z]+ ")
MENTION = re.compile(r"(?:`|^    |^\$ |bin/|' \| |run: )hanrei ((?:domain )?[a-z]+)\b([^`\n]*)", re.MULTILINE)
# Synopses, and commands that need a cluster or the reader's own files. Their options are checked below.
CANNOT_RUN = re.compile(r"MODEL|--cluster|--trace|\.trail")


def text_of(page):
    return page.read_text(encoding="utf-8")


def block(page, language):
    return next(each["text"] for each in PART.finditer(text_of(ROOT / page)) if each["language"] == language)


def script(page):
    """Files to save, as a path and a text; and commands, each with the lines that it must print."""
    for part in PART.finditer(text_of(page)):
        if part["file"]:
            yield Path(part["file"]), part["text"]
        elif part["language"] == "console":
            for entry in re.split(r"^\$ ", part["text"], flags=re.MULTILINE)[1:]:
                command, *shown = entry.splitlines()
                yield command, shown
        elif (line := part["line"]) and COMMAND.match(line) and not CANNOT_RUN.search(line):
            yield line, None


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page", [each for each in PAGES if any(script(each))], ids=lambda page: page.name)
def test_a_pages_commands_run(page, tmp_path):
    for checker in {"explain.md": ["spin", "nusmv"], "ltsa.md": ["ltsa"]}.get(page.name, []):
        require(checker)
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for action, text in script(page):
        if isinstance(action, Path):
            (tmp_path / action).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / action).write_text(text, encoding="utf-8")
            continue
        run = subprocess.run(
            action, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        printed = run.stdout + run.stderr
        if text:
            assert [line for line in text if squeezed(line) not in squeezed(printed)] == [], printed
        else:
            assert run.returncode in ((0, 1) if text is None else (0,)), f"{action}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_command_that_is_named_exists_with_its_options(page):
    for command, rest in MENTION.findall(text_of(page)):
        outcome = run_hanrei(*command.split(), "--help")
        assert outcome.status == 0, command
        assert set(re.findall(r" (--[a-z-]+)", rest)) <= set(re.findall(r"--[a-z-]+", outcome.out))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_make_target_that_is_named_exists(page):
    named = re.findall(r"(?:`|^    )make ([a-z-]+)", text_of(page), re.MULTILINE)
    assert set(named) <= set(re.findall(r"^([a-z-]+):", text_of(ROOT / "Makefile"), re.MULTILINE))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_its_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!\w+://)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{name}#{anchor}"


def test_each_page_can_be_reached_from_the_readme():
    reached = [PAGES[0]]
    for page in reached:
        linked = ((page.parent / name).resolve() for name in re.findall(r"\]\(([\w./-]+\.md)", text_of(page)))
        reached += set(linked) - set(reached)
    assert set(reached) >= set(PAGES)


def test_the_example_of_the_api_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(block("docs/api.md", "python"), names)

    assert names["deadlock"].verdict == "violated"


def test_the_example_of_a_project_file_is_read(tmp_path):
    model = shutil.copy(EXAMPLES / "recorders.uml", tmp_path)
    (tmp_path / "recorders.hanrei.toml").write_text(block("docs/project-file.md", "toml"))
    result = hanrei.check(model, checker="builtin", properties=["released", "can-copy"])

    assert [each.verdict for each in result.properties] == ["violated", "holds"]
