"""Lines that look like markup, comments or styling, and are not; and the reverse."""

import pytest
from support.text_models import arrows, machine, read, refusal

from hanrei.metamodels import uml
from hanrei.readers.plantuml.spellings import Spellings


@pytest.mark.parametrize(
    "label", ["[i<size && j>0]", "[c<color || d>1]", "[f<font && g>1]", "[b<back] / x = y>0"]
)
def test_a_comparison_is_no_font_tag(label):
    assert arrows(machine(f"[*] --> A : {label}\nA -> B")) == [f"initial > A : {label}", "A > B"]


@pytest.mark.parametrize(
    "label",
    [
        "<size:9>go</size>",
        "<color #ff0000><b>go</b></color>",
        '<font color="red" size=3>go</font>',
        "<back:red/blue>go",
        "go /' it's a comment '/",
        "“go”",
    ],
)
def test_what_only_dresses_an_event(label):
    assert arrows(machine(f"state A\nA --> A : {label}")) == ["A > A : go"]


@pytest.mark.parametrize("comment", ["\u3000' A --> B", "’ A --> B", "/' a\nA --> B\n'/", "/' A --> B '/"])
def test_comments(comment):
    assert arrows(machine(f"{comment}\n[*] --> A")) == ["initial > A"]


@pytest.mark.parametrize("keyword", ["class", "struct"])
def test_a_member_may_have_the_name_of_a_command(keyword):
    model = read(f"{keyword} A {{\nf() {{\nx = 1;\n}}\npage : int\ntitle : int\nnote : int\n}}")
    assert [each.name for each in model.classifiers[0].attributes] == ["page", "title", "note"]


def test_an_object_of_another_diagram_may_have_the_name_of_a_command():
    model = read("object page", "object other\npage : size = 3")
    assert [slot.values[0].text for slot in model.instances[0].slots] == ["3"]


@pytest.mark.parametrize("condition", ["(int)(x) > 1", "f(a)(b)", "(a) - (b) > 0", 's == ":)"'])
def test_brackets_in_a_condition(condition):
    activity = machine(f"start\nif ({condition}) then (yes)\n:a;\nendif")
    assert [edge.guard.body for edge in activity.edges if edge.guard] == [condition, "else"]


@pytest.mark.parametrize("arrow", ["-[hidden]->", "<-[hidden]-"])
def test_a_hidden_arrow_is_no_transition(arrow):
    assert arrows(machine(f"[*] --> A\nA {arrow} B")) == ["initial > A"]


def test_a_reaction_may_mention_an_address():
    assert arrows(machine("state A\nA : go / beep // http://a.b")) == ["A > A : go / beep // http://a.b"]


@pytest.mark.parametrize(("text", "kinds"), [("on tick/reset", ["comment"]), ("see http://a.b/cd", [])])
def test_a_comment_that_may_be_a_reaction_is_listed(text, kinds):
    model = read(f"state A\nA : {text}")
    assert not arrows(model.behaviors[0]) and [each.kind for each in model.guesses] == kinds


@pytest.mark.parametrize("written", ["<<misuse>>", "<<::misuse>>", "<<<U+0031>st::misuse>>"])
def test_a_stereotype_after_a_title(written):
    [scenario] = read(f"title theft {written}\nparticipant a").interactions
    assert (scenario.name, [each.name for each in scenario.stereotypes]) == ("theft", ["misuse"])


def test_tagged_values_after_the_role_of_a_link():
    model = read("object a\nobject b\na --> b : <<Link>> peer {loses = true}")
    [slot] = model.instances[0].slots
    [tag] = slot.stereotypes[0].tags
    assert (slot.feature.name, tag.name, tag.values[0].text) == ("peer", "loses", "true")


def test_a_further_diagram_needs_no_declared_class():
    model = read("title M\nstart\n:Help|", "title M.Help\nstart\n:work;")
    [call] = [node for node in model.behaviors[0].nodes if isinstance(node, uml.CallBehaviorAction)]
    assert call.behavior.name == "M.Help"


def test_half_a_surrogate_pair_stays_as_written():
    assert arrows(machine("state A\nA --> A : e<U+D800>")) == ["A > A : e<U+D800>"]


@pytest.mark.parametrize("wrong", ["Wroker", "Vorker", "Workes", "worker"])
def test_a_misspelling_is_found_among_many_names(wrong):
    others = [f"{start}{number}{end}" for number in range(300) for start, end in ("Wr", "Vs", "Xq")]
    assert Spellings([*others, "Worker"]).meant_by(wrong) == "Worker"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/' never closed", "no closing '/"),
        ("A --> A : go ［x > 0］", "U+FF3B, so type '['"),
        ("A --> A : go／x = 1", "U+FF0F, so type '/'"),
        ("A --> A : go，stop", "U+FF0C, so type ','"),
        ("A --> A : when（x > 0）", "U+FF08, so type '('"),
        ("A : go ［x > 0］ / x = 1", "U+FF3B"),
        ("A --> A ： go", "U+FF1A, so type ':'"),
        ("A –> A", "U+2013, so type '-'"),
    ],
)
def test_a_look_alike_is_named(line, cause):
    problem = refusal(f"state A\n{line}")
    assert problem.line == 3 and cause in problem.cause


@pytest.mark.parametrize("name", ['"オン／オフ"', "押す（長押し）"])
def test_full_width_signs_that_belong_to_a_name(name):
    assert arrows(machine(f"state A\nA --> A : {name}")) == ["A > A : " + name.strip('"')]
