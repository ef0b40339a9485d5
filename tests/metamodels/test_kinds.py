import re
import subprocess
import sys

import pytest
from pyecore.ecore import BadValueError
from support.tools import ROOT

from hanrei.metamodels import interaction, notation, uml

USES = """\
from hanrei.metamodels import interaction, notation, uml
POINTS = ("entryPoint", "exitpoint")
def uses(
    vertex: uml.Vertex, point: uml.Pseudostate, message: interaction.Message, tag: notation.TagDefinition
) -> object:
    print(point.kind == "choice", point.kind in ("fork", "join"), getattr(vertex, "kind", "") == "initial")
    print(point.kind == "chioce")  # wrong
    print(point.kind != "decision")  # wrong
    print(point.kind in ("fork", "merge"))  # wrong
    print(point.kind not in {"fork", "Join"})  # wrong
    print(point.kind in POINTS)  # wrong
    print(getattr(vertex, "kind", "") == "flowFinal")  # wrong
    print(getattr(vertex, "kind", "") in ("initial", "final"))  # wrong
    print(uml.Transition(kind="intern"))  # wrong
    tag.type = "Real"  # wrong
    match message.sort:
        case "answer":
            return 1  # wrong
        case "call":
            return 2
    return 3
"""


def test_mypy_rejects_a_misspelt_or_foreign_kind(tmp_path):
    (tmp_path / "uses.py").write_text(USES)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", tmp_path / "uses.py"]
    stubs = [ROOT / f"src/hanrei/metamodels/{name}.pyi" for name in ("uml", "interaction", "notation")]
    said = subprocess.run([*command, *stubs], cwd=ROOT, capture_output=True, text=True).stdout
    wrong = {number for number, line in enumerate(USES.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"uses\.py:(\d+): error", said))) == wrong, said


def test_a_kind_is_a_plain_string():
    kinds = uml.Pseudostate().kind, uml.Trigger(kind="time").kind, interaction.Message().sort
    assert [(type(kind), kind) for kind in kinds] == [(str, "initial"), (str, "time"), (str, "signal")]


def test_a_value_outside_the_enumeration_is_refused():
    with pytest.raises(BadValueError):
        uml.Pseudostate(kind="decision")
    with pytest.raises(BadValueError):
        notation.SEDescriptionElement().kinds.append("Clas")
