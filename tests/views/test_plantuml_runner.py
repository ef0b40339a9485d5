"""What we rely on in PlantUML. HANREI_PLANTUML runs these with another release."""

import struct
import sys

import pytest
from support.tools import require

from hanrei.views.plantuml_runner import DrawingError, draw, draw_png, picture_in, version

SEQUENCE, STATES = "@startuml\na -> b : 待機é\n@enduml\n", "@startuml\n[*] --> a\n@enduml\n"


@pytest.fixture(autouse=True)
def _needs_plantuml():
    require("plantuml")


def test_a_syntax_error_gives_no_picture():
    with pytest.raises(DrawingError, match="status 200"):
        draw([SEQUENCE, "@startuml\nno such statement ]\n@enduml\n"])


@pytest.mark.parametrize(("graphviz", "said"), [("absent", "Graphviz"), (sys.executable, "error has occur")])
def test_a_picture_of_an_error_is_no_diagram(monkeypatch, graphviz, said):
    monkeypatch.setenv("GRAPHVIZ_DOT", graphviz)
    with pytest.raises(DrawingError, match=said):
        draw([STATES.replace("\n", "\nskinparam backgroundColor #FEFEFE\n", 1)])


def test_neither_the_locale_nor_what_java_prints_matters(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Dfile.encoding=Shift_JIS -Duser.language=de -verbose:gc")
    assert all(each.startswith("<svg") and ">待機é<" in each for each in draw([SEQUENCE, SEQUENCE]))
    assert struct.unpack(">4sI", draw_png(SEQUENCE, 30)[12:20]) == (b"IHDR", 30)
    assert version().startswith("PlantUML version 1.")


@pytest.mark.parametrize("answer", [b"", b"ERROR\n1\nSyntax Error?", b"<svg><g>"])
def test_an_answer_cut_short_is_no_picture(answer):
    with pytest.raises(DrawingError, match="no picture"):
        picture_in(answer)


def test_the_sandbox_keeps_files_out_whatever_the_user_has_set(tmp_path, monkeypatch):
    if version() < "PlantUML version 1.2020.11":
        pytest.skip("this release has no security profiles")
    (tmp_path / "part.puml").write_text("a -> b : marker\n")
    monkeypatch.setenv("PLANTUML_SECURITY_PROFILE", "UNSECURE")
    with pytest.raises(DrawingError):
        draw([f"@startuml\n!include {tmp_path / 'part.puml'}\n@enduml\n"])
