import shlex
import shutil
from pathlib import Path

import pytest
from support.command import hanrei
from support.tools import EXAMPLES

MODEL = EXAMPLES / "recorders.uml"


def test_inspect_counts_what_is_drawn():
    text, data = MODEL.read_text(encoding="utf-8"), hanrei("inspect", MODEL, "--json").json
    assert {"tool", "assumptions"} <= set(data)
    assert data["counts"] == {
        "state_machines": text.count('"uml:StateMachine"'),
        "states": text.count('"uml:State"') + text.count('"uml:FinalState"'),
        "transitions": text.count("<transition "),
        "activities": 0,
    }


def test_inspect_names_the_objects_and_the_outside_events():
    outcome = hanrei("inspect", MODEL)
    assert outcome.status == 0
    assert "checked in hd" in outcome.out
    assert "start_copy" in outcome.out.partition("Outside events")[2]


@pytest.mark.parametrize(
    ("options", "mark"),
    [
        (("--to", "generic"), "xmi:id"),
        (("--to", "generic", "--format", "plantuml"), "@startuml"),
        (("--to", "promela"), "proctype"),
        (("--to", "smv"), "MODULE main"),
    ],
)
def test_translate_prints_each_language(options, mark):
    outcome = hanrei("translate", MODEL, *options)
    assert outcome.status == 0
    assert mark in outcome.out


def test_a_files_ending_chooses_plantuml():
    assert hanrei("translate", MODEL, "--to", "generic", "-o", "plain.puml").out == ""
    assert "@startuml" in Path("plain.puml").read_text(encoding="utf-8")


@pytest.mark.parametrize("output", ["recorders.uml", "link.uml", "recorders.hanrei.toml", "absent/plain.uml"])
def test_translate_keeps_its_input(output):
    inputs = (MODEL, EXAMPLES / "recorders.hanrei.toml")
    for path in inputs:
        shutil.copy(path, ".")
    Path("link.uml").symlink_to(MODEL.name)
    outcome = hanrei("translate", MODEL.name, "--to", "generic", "-o", output)
    assert outcome.status == 2
    assert output in outcome.err
    assert all(Path(path.name).read_bytes() == path.read_bytes() for path in inputs)


def test_doctor_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("HANREI_PLANTUML", raising=False)
    lines = dict(line.split(maxsplit=1) for line in hanrei("doctor").out.splitlines())
    assert "missing" not in lines["builtin"]
    assert "install" in lines["spin"]
    assert "apt install plantuml" in lines["plantuml"]


def test_examples_are_copied_but_never_over_the_users_files(tmp_path):
    folder = tmp_path / "new" / "examples"
    assert hanrei("examples", folder).status == 0
    assert hanrei("check", folder / "microwave.uml", "--checker=builtin", "--no-report").status == 1
    (folder / "microwave.uml").write_text("edited")
    again = hanrei("examples", folder)
    assert again.status == 2 and "is there already" in again.err
    assert (folder / "microwave.uml").read_text() == "edited"


def test_a_file_name_steers_no_terminal():
    outcome = hanrei("check", "m.uml", "-\x1b[31m.uml")
    assert outcome.status == 2 and "[31m.uml" in outcome.err and "\x1b" not in outcome.err


def test_the_command_that_is_offered_can_be_pasted():
    offered = hanrei("examples", "./-my designs").out.split("`")[1]
    assert shlex.split(offered) == ["hanrei", "check", "./-my designs/printer-scanner.uml"]
