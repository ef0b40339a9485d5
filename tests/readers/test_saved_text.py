"""Models, project files and rules as Windows and editors save them."""

import json
import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from support.command import HANREI

import hanrei
from hanrei.errors import InputError
from hanrei.mappings.catalog import SHIPPED

MODEL = """' Two presses of ボタン bring café to 2.
@startuml
class 扉 {
  café : Integer = 0
  int size = 2
  word : String = "é"
}
@enduml
@startuml 扉
[*] --> Fermé
state "Très" as T
Fermé --> T : ボタン [café < size] / café = café + 1
T --> Fermé : retour
T : entry / word = "è"
@enduml
"""
PROJECT = """[semantics]
rest = ["扉.Fermé"]
[environment]
events = ["ボタン", "retour"]
[properties]
small = "always 扉.café < 2"
bounded = "always 扉.café < 3"
word = 'never 扉.word = "è"'
"""
VERDICTS = {"deadlock": "holds", "small": "violated", "bounded": "holds", "word": "violated"}
ANY_FILE = {
    "clean": str,
    "bom": lambda text: f"\ufeff{text}",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "zero-width": lambda text: re.sub(r"(?<=[a-z])(?=[a-z])", "\u200b", text),
}
SPACES = {
    name: lambda text, space=space: text.replace(" ", space)
    for name, space in {"tabs": "\t", "no-break": "\u00a0", "ideographic": "\u3000"}.items()
}
CURLY = {"curly": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text)}
ENCODINGS = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"]


def save(folder, model=MODEL, project=PROJECT):
    for name, content in (("扉 1.puml", model), ("扉 1.hanrei.toml", project)):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "扉 1.puml"


def verdicts(path):
    result = hanrei.check(path, checker="builtin", properties=list(VERDICTS))
    assert not result.inspection.assumptions
    return {each.name: each.verdict for each in result.properties}


def refusal(path):
    with pytest.raises(InputError) as caught:
        hanrei.inspect(path)
    problem = caught.value.problems[0]
    return Path(problem.file).suffix, problem.line, problem.cause


def each_of(changes):
    return pytest.mark.parametrize("change", changes.values(), ids=list(changes))


@each_of(ANY_FILE | SPACES | CURLY)
def test_a_model(tmp_path, change):
    assert verdicts(save(tmp_path, model=change(MODEL))) == VERDICTS


@each_of(ANY_FILE | {"tabs": SPACES["tabs"]})
def test_a_project_file(tmp_path, change):
    assert verdicts(save(tmp_path, project=change(PROJECT))) == VERDICTS


@each_of({name: SPACES[name] for name in ("no-break", "ideographic")} | CURLY)
def test_what_toml_forbids_is_named(tmp_path, change):
    suffix, line, cause = refusal(save(tmp_path, project=change(PROJECT)))
    assert (suffix, line) == (".toml", 2) and re.search(r"U\+(00A0|3000|201C), so type", cause)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_another_encoding_is_named(tmp_path, encoding):
    cause = "cannot be read as UTF-8; save the file as UTF-8"
    assert refusal(save(tmp_path, model=MODEL.encode(encoding, "replace"))) == (".puml", 1, cause)
    assert refusal(save(tmp_path, project="# 扉".encode(encoding))) == (".toml", 1, cause)


def test_a_project_file_that_notepad_has_named_is_not_passed_over(tmp_path):
    path = save(tmp_path)
    (tmp_path / "扉 1.hanrei.toml").rename(tmp_path / "扉 1.hanrei.toml.txt")
    assert refusal(path) == (".txt", 0, "would not be read; rename it to 扉 1.hanrei.toml")


def test_nor_is_a_broken_link(tmp_path):
    (tmp_path / "m.hanrei.toml").symlink_to(tmp_path / "gone")
    assert refusal(save(tmp_path).rename(tmp_path / "m.puml"))[0] == ".toml"


def with_rules(folder, change):
    shutil.copytree(SHIPPED / "rtos", folder / "規則 1")
    rules = folder / "規則 1" / "domain.rules"
    rules.write_bytes(change(rules.read_text(encoding="utf-8")).encode())
    return save(folder, (SHIPPED / "rtos/examples/keypad.puml").read_bytes(), 'domain = "規則 1"')


@each_of(ANY_FILE | {"ideographic indent": lambda text: text.replace("\n    ", "\n\u3000")})
def test_rules(tmp_path, change):
    clean = hanrei.inspect(SHIPPED / "rtos/examples/keypad.puml")
    changed = hanrei.inspect(with_rules(tmp_path, change))
    assert changed.systems == clean.systems and len(changed.rules) == len(clean.rules) > 0


def test_curly_quotes_in_rules_are_named(tmp_path):
    suffix, _, cause = refusal(with_rules(tmp_path, CURLY["curly"]))
    assert suffix == ".rules" and "U+201C, so type '\"'" in cause


def in_c_locale(*arguments):
    """With Python's own remedies for that locale turned off."""
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [*HANREI, "check", *arguments, "--checker=builtin", "--no-report", "--json"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")


def test_a_c_locale(tmp_path):
    outcome = in_c_locale(save(tmp_path), *(f"--property={name}" for name in VERDICTS))
    assert {each["name"]: each["verdict"] for each in json.loads(outcome.stdout)["properties"]} == VERDICTS


def test_a_formula_that_the_locale_cannot_hold_is_not_checked_as_another(tmp_path):
    outcome = in_c_locale(save(tmp_path, MODEL.replace("扉", "D"), ""), '--formula=never D.word = "è"')
    assert outcome.returncode == 2 and "PYTHONUTF8=1" in outcome.stdout + outcome.stderr
