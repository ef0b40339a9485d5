"""What is written reads back as the same model, and renders."""

import random
import re

import pytest
from lxml import etree
from support.outlines import outline
from support.tools import EXAMPLES, ROOT, require

from hanrei.metamodels import uml
from hanrei.readers import read_model
from hanrei.readers.plantuml import parse_plantuml
from hanrei.views.plantuml_model import write_plantuml
from hanrei.views.plantuml_runner import draw

MANUAL = re.findall(r"```plantuml\n(.*?)```", (ROOT / "docs/text-models.md").read_text("utf-8"), re.DOTALL)
FILES = sorted([*EXAMPLES.glob("*.uml"), *(ROOT / "tests/semantics").glob("*/*.puml")])
ODD_NAMES = [
    *(
        "",
        "twin",
        "twin",
        "a b",
        "a.b",
        "a : b",
        "x@@2",
        "待機 中",
        "état",
        "नमस्ते",
        "→",
        "1st",
        "a, b",
        "a/b",
        "f(",
    ),
    *(
        "end",
        "state",
        "note",
        "all",
        "else",
        "entry",
        "defer",
        "after 5",
        "a via b",
        "title",
        "<<choice>>",
        "«x»",
    ),
    *(
        "[*]",
        "**bold**",
        "%date()",
        "!define",
        "<b>",
        "[[x]]",
        '"',
        "'",
        "\\n",
        "{",
        "}",
        "--",
        "__a__",
        "<U+0041>",
    ),
]


def oddly_named(seed):
    """All the manual's examples in one model, with every name drawn from the odd ones."""
    model = parse_plantuml("".join(MANUAL), "m.puml")
    choose = random.Random(seed).choice
    for element in sorted(model.eAllContents(), key=lambda each: (each.line, each.eClass.name, each.name)):
        if not isinstance(element, uml.Trigger | uml.DataType):
            element.name = choose(ODD_NAMES)
        if getattr(element, "body", ""):
            element.body = choose(ODD_NAMES[1:])
    return model


def assert_reads_back(model):
    written, again = outline(model), outline(parse_plantuml(write_plantuml(model), "m.puml"))
    assert (written - again, again - written) == ({}, {})


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_files_read_back(path):
    assert_reads_back(read_model(path))


@pytest.mark.parametrize("seed", range(40))
def test_odd_names_read_back(seed):
    assert_reads_back(oddly_named(seed))


def test_a_diagram_keeps_its_stereotype():
    text = "@startuml M <<observer>>\n[*] --> A\n@enduml\n@startuml theft <<misuse>>\na -> b : m\n@enduml\n"
    again = parse_plantuml(write_plantuml(parse_plantuml(text, "m.puml")), "m.puml")
    found = [(each.name, each.stereotypes[0].name) for each in (*again.behaviors, *again.interactions)]
    assert found == [("M", "observer"), ("theft", "misuse")]


def test_a_transition_with_no_target_is_not_lost_silently():
    model = parse_plantuml("@startuml\n[*] --> A\nA --> B\n@enduml", "m.puml")
    model.behaviors[0].regions[0].transitions[1].target = None
    assert "outside its machine" in parse_plantuml(write_plantuml(model), "m.puml").behaviors[0].unsupported


def test_odd_names_are_drawn_as_they_are():
    require("plantuml")
    states = [uml.State(name=name) for name in ODD_NAMES if name]
    states[0].entry = uml.OpaqueBehavior(body="a = b < c && d >= e || f != 1; g()")
    machine = uml.StateMachine(name="m", regions=[uml.Region(vertices=states)])
    text = write_plantuml(uml.Model(behaviors=[machine])) + write_plantuml(oddly_named(0))
    picture, *_ = draw(re.findall(r"(?s)@startuml.*?@enduml\n", text))
    drawn = {each.text for each in etree.fromstring(picture.encode()).iter("{*}text")}
    assert {*filter(None, ODD_NAMES), f"entry / {states[0].entry.body}"} <= drawn
