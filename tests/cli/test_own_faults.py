"""When a random walk overrules a search, every output says so."""

import json
from pathlib import Path

import pytest
from lxml import etree
from support.command import hanrei
from support.tools import EXAMPLES

from hanrei.checkers.builtin import Builtin
from hanrei.checkers.interface import Exhausted
from hanrei.runtime import workers

BROKEN, SOUND = EXAMPLES / "philosophers.uml", EXAMPLES / "printer-scanner-fixed.uml"
SAID = "hanrei has a fault of its own"
FILES = ("--junit", "j.xml", "--sarif", "s.sarif", "--markdown", "m.md")


@pytest.fixture(autouse=True)
def a_checker_that_finds_nothing(monkeypatch):
    monkeypatch.setenv("HANREI_PLANTUML", "absent.jar")
    monkeypatch.setattr(Builtin, "search", lambda self, system, queries, job: (Exhausted(q) for q in queries))


def check(*arguments):
    return hanrei("check", "--checker", "builtin", "--property", "deadlock", *arguments)


def junit_errors(path):
    return [
        error.get("message") for error in etree.parse(path).iterfind(".//testcase[@name='own-fault']/error")
    ]


def test_every_output_of_one_model():
    outcome = check(BROKEN, "--out", "out", "--export", "junit", *FILES)
    assert outcome.err.startswith(f"{BROKEN}: {SAID}")
    [fault] = json.loads(Path("out/result.json").read_text())["own_faults"]
    assert fault.startswith(SAID)
    assert junit_errors("j.xml") == junit_errors("out/junit.xml") == [fault]
    first = json.loads(Path("s.sarif").read_text())["runs"][0]["results"]
    assert [found["level"] for found in first if found["ruleId"] == "own-fault"] == ["error"]
    report = etree.parse("out/report.html", etree.HTMLParser(encoding="utf-8"))
    assert report.findtext(".//h2") == "A fault of hanrei itself" and report.findtext(".//table//b") == fault
    heading, _, rest = Path("m.md").read_text(encoding="utf-8").partition("\n")
    assert SAID in heading and "**own-fault**" in rest


def test_json_and_no_report_do_not_hide_it():
    outcome = check(BROKEN, "--json", "--no-report")
    assert SAID in outcome.err and SAID in outcome.json["own_faults"][0]


def test_it_is_not_folded_away_as_unchanged():
    Path("earlier.json").write_text(check(BROKEN, "--json", "--no-report").out)
    check(BROKEN, "--no-report", "--since", "earlier.json", *FILES)
    assert SAID in Path("m.md").read_text(encoding="utf-8").partition("\n")[0]


@pytest.mark.skipif(not workers.FORKS, reason="a spawned worker would have a sound checker")
def test_among_several_models_it_names_its_own():
    outcome = check(BROKEN, SOUND, "--no-report")
    heading, broken, sound = outcome.out.splitlines()[-3:]
    assert SAID in heading and SAID in broken and SAID not in sound
    assert outcome.err.startswith(f"{BROKEN}: {SAID}") and str(SOUND) not in outcome.err


def test_nothing_is_said_without_one():
    outcome = check(SOUND, "--json", "--no-report", *FILES)
    assert (outcome.status, outcome.err, junit_errors("j.xml")) == (
        0,
        "",
        [],
    ) and "own_faults" not in outcome.json
