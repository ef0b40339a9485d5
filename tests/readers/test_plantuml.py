"""State diagrams, and what all diagrams share."""

import re

import pytest
from support.text_models import arrows, machine, read, refusal, vertex
from support.tools import ROOT, require

from hanrei.errors import InputError
from hanrei.metamodels import uml
from hanrei.metamodels.validate import validate
from hanrei.readers.plantuml import parse_plantuml, read_plantuml
from hanrei.views.plantuml_runner import draw

MANUAL = re.findall(r"```plantuml\n(.*?)```", (ROOT / "docs/text-models.md").read_text("utf-8"), re.DOTALL)

DECORATED = """@startuml
!theme plain
' a comment --> with an arrow
/' several
   lines --> of them '/
title
  A lamp
end title
scale 350 width
skinparam state {
  BackgroundColor<<x>> Red
}
<style>
stateDiagram { LineColor red }
</style>
hide empty description
left to right direction
legend right
  Off --> Nowhere
endlegend
state "Switched\\noff" as Off #pink
state On #back:red;line:blue : waiting for I/O
note right of On : a note --> with an arrow
note left of Off
  Off --> Elsewhere
end note
note "floating" as N
N .. On
[*] -right-> Off
Off -[#red,dashed]up-> On : <b>press</b>\\n[power]\\n/ n = 1
note on link : why
Off <-- On : press
On -[hidden]-> Off
On -> scale
scale --> [*]
@enduml
"""


def test_looks_are_ignored():
    lamp = parse_plantuml(DECORATED, "lamp.puml").behaviors[0]
    assert lamp.name == "A lamp"
    assert arrows(lamp) == [
        "initial > Switched off",
        "Switched off > On : press [power] / n = 1",
        "On > Switched off : press",
        "On > scale",
        "scale > final",
    ]
    assert (vertex(lamp, "On").file, vertex(lamp, "On").line) == ("lamp.puml", 22)


@pytest.mark.parametrize("name", ["Title", "Note", "Show", "Header", "legend"])
def test_a_box_may_be_named_like_a_command(name):
    found = machine(f"[*] --> {name}\n{name} : entry / x = 1\n{name} -down-> B")
    assert vertex(found, name).entry.body == "x = 1" and arrows(found)[1] == f"{name} > B"
    assert read(f'class {name}\n{name} "1" *-- "2" Part').classifiers[0].attributes[0].upper == 2


def test_a_file_saved_on_windows(tmp_path):
    path = tmp_path / "lamp.puml"
    path.write_bytes(DECORATED.replace("\n", "\r\n").encode("utf-8-sig"))
    assert arrows(read_plantuml(path).behaviors[0]) == arrows(parse_plantuml(DECORATED, "").behaviors[0])


def test_another_encoding_is_named(tmp_path):
    path = tmp_path / "sjis.puml"
    path.write_bytes("@startuml\n[*] --> 待機\n@enduml".encode("shift_jis"))
    with pytest.raises(InputError, match=r"sjis.puml:2: .*UTF-8"):
        read_plantuml(path)


@pytest.mark.parametrize("example", MANUAL)
def test_the_manuals_examples_are_read(example):
    validate(parse_plantuml(example, "manual.puml"))


def test_the_manuals_examples_render():
    require("plantuml")
    blocks = [block for example in MANUAL for block in re.findall(r"(?s)@startuml.*?@enduml\n", example)]
    assert len(draw(blocks)) == len(blocks)


@pytest.mark.parametrize("separator", ["--", "||"])
def test_regions(separator):
    found = machine(f"[*] --> P\nstate P {{\n[*] --> A\n{separator}\n[*] --> B\nB --> [*]\n}}")
    assert [[each.name for each in region.vertices] for region in vertex(found, "P").regions] == [
        ["", "A"],
        ["", "B", ""],
    ]


def test_named_regions():
    found = machine(
        "state P {\nstate L <<region>> {\nstate A\n}\nstate R <<region>> {\nstate B\n}\n}\nX --> B"
    )
    assert [(r.name, r.vertices[0].name) for r in vertex(found, "P").regions] == [("L", "A"), ("R", "B")]


@pytest.mark.parametrize(
    ("text", "outer"),
    [
        ("state P {\nA --> X\n}\nX --> P", "P"),
        ("state P {\nA --> X\n}\nstate X", "m"),
        ("Y --> X\nstate P {\nstate X\n}", "P"),
        ("Y --> X\nstate P {\n[*] --> X\n}", "P"),
        ('state "X" as X\nstate P {\n[*] --> X\n}', "P"),
    ],
)
def test_where_a_state_lies(text, outer):
    assert vertex(machine(text), "X").eContainer().eContainer().name == outer


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        *(
            (kind, kind)
            for kind in ("choice", "junction", "fork", "join", "entryPoint", "exitPoint", "terminate")
        ),
        ("history", "shallowHistory"),
        ("history*", "deepHistory"),
        ("start", "initial"),
    ],
)
def test_pseudostates(word, kind):
    assert vertex(machine(f"state P {{\nstate p <<{word}>>\n}}"), "p").kind == kind


def test_history_symbols():
    found = machine("state P {\n[H] --> A\n}\nQ --> P[H]\nQ --> P[H*]")
    assert sorted(arrows(found)) == ["Q > deepHistory", "Q > shallowHistory", "shallowHistory > A"]
    assert len(vertex(found, "P").regions[0].vertices) == 3


def test_a_default_of_a_history_of_several_regions_lies_in_one_of_them():
    with pytest.raises(InputError, match="must lie in one of its regions"):
        machine("state P {\n[*] --> A\n--\n[*] --> B\n}\nOut --> P[H]\nP[H] --> Out")


def test_a_bar_with_one_way_out_is_a_join():
    assert vertex(machine("state j <<fork>>\nA --> j\nB --> j\nj --> C"), "j").kind == "join"


def test_lines_in_a_state():
    found = machine(
        "state A <<rest>>\nA : entry / x = 1\\nexit: y = 2\nA : entry / z = 3\nA : do / work\n"
        "A : e, f / defer\nA : {x > 0}\nA : g [a[0] / 2 > 1] / x = x / 2\nA : just words"
    )
    state = vertex(found, "A")
    assert (state.entry.body, state.exit.body, state.doActivity.body) == ("x = 1;\nz = 3", "y = 2", "work")
    assert [each.name for each in state.deferred] == ["e", "f"]
    assert state.isRest and state.invariant.body == "x > 0"
    assert arrows(found) == ["A > A : g [a[0] / 2 > 1] / x = x / 2"]
    assert found.regions[0].transitions[0].kind == "internal"


def test_code_taken_as_a_comment_is_an_assumption():
    assert "light = red" in read("[*] --> A\nA : light = red").guesses[0].text


def test_words_after_a_choice_are_guards():
    found = machine("state c <<choice>>\nc --> A : x > 0\nc --> B : else")
    assert arrows(found) == ["c > A : [x > 0]", "c > B : [else]"]


def test_triggers():
    model = read(
        "class Base {\nopen(n : int)\nport p\n}\nclass C extends Base",
        "title C\n[*] --> A\nA --> A : <<local>> open(n), e(x : Integer) via p, p.f, "
        "after(1/2 s), when(a, b), all",
    )
    transition = model.classifiers[1].classifierBehavior.regions[0].transitions[1]
    assert transition.kind == "local"
    assert [(t.kind, t.name, t.expression, len(t.ports)) for t in transition.triggers] == [
        ("call", "open", "", 0),
        ("signal", "e", "", 1),
        ("signal", "f", "", 1),
        ("time", "after(1/2 s)", "1/2 s", 0),
        ("change", "when(a, b)", "a, b", 0),
        ("any", "all", "", 0),
    ]
    assert [(each.name, each.type.kind) for each in transition.triggers[1].signal.attributes] == [
        ("x", "integer")
    ]


def test_a_diagram_that_fits_no_class_is_an_assumption():
    model = read("class Door\nclass Key", "[*] --> Shut")
    assert len(model.behaviors) == 1 and "names no class" in model.guesses[0].text


def test_a_line_break_separates_only_known_events():
    found = machine("[*] --> A\nA --> A : a, b\nA --> B : a\\nb\nB --> A : a\\nlong name")
    assert arrows(found)[2:] == ["A > B : a, b", "B > A : a long name"]


def test_submachines():
    model = read(
        "class C",
        'title C\nstate "s : Sub" as s\nstate t\nt : include / Sub\n[*] --> s.begin\ns.fail --> t',
        "title Sub\nstate begin <<entryPoint>>\nstate fail <<exitPoint>>\nbegin --> A\nA --> fail : e",
    )
    (sub,) = model.behaviors
    main = model.classifiers[0].classifierBehavior
    assert vertex(main, "s").submachine is vertex(main, "t").submachine is sub
    assert [each.point for each in vertex(main, "s").connections] == list(sub.connectionPoints)


def test_an_activity_as_effect_and_method():
    model = read(
        "class C {\nop()\n}",
        "title C <<closed>>\n[*] --> A : / Work\nA : do / Work",
        "title Work\nstart\n:w;",
        "title C.op\nstart\n:o;",
    )
    owner = model.classifiers[0]
    state = vertex(owner.classifierBehavior, "A")
    assert isinstance(state.doActivity, uml.Activity) and owner.classifierBehavior.isClosed
    assert isinstance(owner.classifierBehavior.regions[0].transitions[0].effect, uml.Activity)
    assert owner.operations[0].method.nodes[1].name == "o"
    assert not model.behaviors


@pytest.mark.parametrize(("others", "title"), [("", ""), ("class Key", "title States of the door")])
def test_a_guessed_owner_is_an_assumption(others, title):
    model = read(f"class Door\n{others}", f"{title}\n[*] --> Shut")
    assert model.classifiers[0].classifierBehavior
    assert "'Door'" in model.guesses[0].text


@pytest.mark.parametrize(
    "written",
    [
        "<<get n=2, of=[a, b]>> e",
        "«get» {n = 2, of = [a, b]} e",
        "<<get(n=2 of=[a,b])>> e",
        "e <<get n=2 of=[a, b]>>",
    ],
)
def test_tagged_values(written):
    model = read("object a\nobject b", f"title <<standalone>>\n[*] --> A\nA --> A : {written}")
    transition = model.behaviors[0].regions[0].transitions[1]
    (get,) = transition.stereotypes
    assert (get.name, transition.triggers[0].name) == ("get", "e")
    assert [(tag.name, [v.element or v.text for v in tag.values]) for tag in get.tags] == [
        ("n", ["2"]),
        ("of", list(model.instances)),
    ]


def test_an_escaped_character_is_never_syntax():
    assert arrows(machine("[*] --> A\nA --> A : I<U+002F>O")) == ["initial > A", "A > A : I/O"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[*] --> A\nA => B", 3, "cannot read 'A => B'"),
        ("!include other.puml\n[*] --> A", 2, "preprocessor"),
        ("[*] --> A\nA --> B : e [x", 3, "never closed"),
        ("[*] --> A\nA --> B : [x] e", 3, "after the guard"),
        ("state A {\n[*] --> B", 2, "never closed"),
        ("[*] --> A\nnote left of A\nA --> B", 3, "end note"),
        ("state A {\n[*] --> X\n}\nstate B {\n[*] --> X\n}", 6, "already lies elsewhere"),
        ("state A {\nstate X\n}\nstate B {\nstate X\n}", 6, "already lies elsewhere"),
        ("state A\nA : include / Nothing", 3, "no state diagram 'Nothing'"),
        ("state A\nA : entry [x] / y", 3, "cannot have a guard"),
        ("state A\nA : e [x] / defer", 3, "cannot have a guard"),
        ("state c <<choice>>\nc : entry / x = 1", 3, "not a state"),
        ("state A\nA --> A : e(x)\nA --> A : e(y)", 4, "no parameter 'y'"),
        (
            "state A\nA --> A : e(x, y)\nA --> A : e(y, x)",
            4,
            "line 3 gives the parameters of 'e' another order",
        ),
        ("state A\nA --> A : e(x : bool)\nA --> A : e(x : int)", 4, "of 'e' other types"),
        ("class Worker\n@enduml\n@startuml Wroker\n[*] --> A", 4, "did you mean 'Worker'"),
        (
            "class C\n@enduml\n@startuml C\n[*] --> A\n@enduml\n@startuml C\n[*] --> B",
            7,
            "already has the diagram",
        ),
        ("[*] --> A\n@enduml\nA --> B\n@startuml", 4, "outside"),
        ("(*) --> A", 2, "old activity syntax"),
    ],
)
def test_refusals(text, line, cause):
    problem = refusal(text)
    assert (problem.file, problem.line) == ("m.puml", line) and cause in problem.cause


@pytest.mark.parametrize("text", ["", "[*] --> A", "@startuml\n[*] --> A\n"])
def test_an_incomplete_file(text):
    with pytest.raises(InputError, match="@(start|end)uml"):
        parse_plantuml(text, "m.puml")
