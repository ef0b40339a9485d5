"""A checker from another package is used like the shipped ones."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.tools import EXAMPLES, ROOT

from hanrei import checkers

TINY = """
from hanrei.checkers.interface import Checker, Declined, Exhausted, Found
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End
from hanrei.steps.system import Trace


class Tiny(Checker):
    name, language, rank = "tiny", "steps", 1

    def version(self):
        return "0.7"

    def program(self, system, queries):
        return "".join(f"{step.description}\\n" for step in system.steps)

    def search(self, system, queries, job):
        interpreter = Interpreter(system)
        paths, states = {interpreter.initial: ()}, [interpreter.initial]
        for state in states:
            for step in interpreter.enabled(state):
                after = interpreter.successor(state, step)
                if after is not None and after not in paths:
                    paths[after] = (*paths[state], step)
                    states.append(after)
        for query in queries:
            if not isinstance(query, End):
                yield Declined(query, "tiny finds deadlocks only")
                continue
            holds = interpreter.evaluator(query.condition)
            ends = [state for state in states if holds(state) and not interpreter.enabled(state)]
            yield Found(query, Trace(paths[ends[0]])) if ends else Exhausted(query)
"""
MICROWAVE, SEMAPHORE = EXAMPLES / "microwave.uml", EXAMPLES / "semaphore.uml"


@pytest.fixture
def hanrei(tmp_path):
    """Runs the command where a package is installed that has a sound checker and a broken one."""
    (tmp_path / "tiny.py").write_text(TINY)
    (info := tmp_path / "tiny-0.7.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 0.7\n")
    (info / "entry_points.txt").write_text("[hanrei.checkers]\ntiny = tiny:Tiny\ntorn = tiny:Absent\n")

    def run(*arguments):
        command = [Path(sys.executable).with_name("hanrei"), *arguments]
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def verdicts(outcome):
    properties = json.loads(outcome.stdout)["properties"]
    return {each["name"]: (each["verdict"], each["checker"]) for each in properties}


def test_it_checks(hanrei):
    outcome = hanrei("check", MICROWAVE, "--checker=tiny", "--property=deadlock", "--no-report", "--json")
    assert verdicts(outcome) == {"deadlock": ("violated", "tiny")}


def test_under_auto_what_it_declines_goes_to_the_next(hanrei):
    outcome = hanrei("check", SEMAPHORE, "--property=deadlock", "--property=served", "--no-report", "--json")
    found = verdicts(outcome)
    assert found["deadlock"] == ("holds", "tiny")
    assert found["served"][0] == "violated" and found["served"][1] != "tiny"


def test_it_translates(hanrei):
    assert "p1: idle -> entering\n" in hanrei("translate", SEMAPHORE, "--to", "steps").stdout


def test_doctor_lists_it_and_the_broken_one(hanrei):
    lines = hanrei("doctor").stdout
    assert re.search(r"^tiny +0\.7$", lines, re.M) and re.search(r"^torn +broken: ", lines, re.M)


@pytest.mark.parametrize(("name", "words"), [("torn", "cannot be loaded"), ("tinny", "did you mean 'tiny'")])
def test_a_checker_that_cannot_be_had_is_bad_input(hanrei, name, words):
    outcome = hanrei("check", MICROWAVE, "--checker", name, "--no-report")
    assert outcome.returncode == 2 and words in outcome.stderr


@pytest.mark.parametrize(
    ("installed", "used"),
    [("nusmv ltsa builtin", "nusmv builtin"), ("ltsa builtin", "ltsa builtin"), ("builtin", "builtin")],
)
def test_auto_takes_ltsa_only_for_want_of_another(installed, used):
    present = [checker for checker in checkers.every() if checker.name in installed.split()]
    assert [checker.name for checker in checkers.preferred(present)] == used.split()


def test_nothing_outside_its_folder_names_a_checker():
    source, shipped = ROOT / "src/hanrei", ("spin", "nusmv", "ltsa", "builtin")
    names = re.compile(rf"\b({'|'.join(shipped)}|promela|smv|fsp)\b", re.I)
    files = (path for path in source.rglob("*.py") if set(shipped).isdisjoint(path.relative_to(source).parts))
    assert [str(path) for path in files if names.search(path.read_text(encoding="utf-8"))] == []
