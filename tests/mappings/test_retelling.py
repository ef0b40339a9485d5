"""What each display command makes of a run."""

import pytest
from support.domains import result_of, told, write_design, write_domain

COMMON = """abstract class Desk {
tickets : Integer = 0
ask(n : Integer)
}
class ready <<signal>>
== Desk
[*] --> open
open --> busy : ask(n) / tickets += n
busy --> tired : / send ready to a
"""
FORWARD = """stereotype visit on Action
stereotype calm on State
result remark
rule desk: Model { create Desk as "desk" }
rule visit: Action «visit» { do "desk.ask(2);" }
rule calm: State «calm» {}
"""
DESIGN = 'object "a : A" as a\n== A\nstart\n:<<visit>> go in;\n:ready<\n:leave;\nstop'
SHOWN = "show lifeline Desk\n"


def design(folder, display):
    write_domain(folder, f"{FORWARD}{display}\nhide Desk\nhide ready", COMMON)
    return write_design(folder, DESIGN, "[properties]\np = 'never a.finished && desk.state = tired'")


def lines(folder, display):
    return [each for each in told(design(folder, display), "p") if not each.startswith("a: {")]


def test_nothing_common_is_shown_by_default(tmp_path):
    run = result_of(design(tmp_path, ""), "p").counterexamples[0].interaction
    assert [each.name for each in run.lifelines] == ["a"]
    assert not [each for each in run.messages if each.name == "ask"]
    assert {each.lifeline.name for each in run.steps} == {"a"}


@pytest.mark.parametrize(
    ("display", "present", "absent"),
    [
        (
            "show message Desk.ask",
            ["a -> desk: ask"],
            ["desk -> a: ask", "desk: tickets = 2", "desk: {busy}"],
        ),
        ("show message Desk.ask { keep arguments; keep reply }", ["a -> desk: ask(2)", "desk -> a: ask"], []),
        ('show message «visit» { as "${element}: ${first(arguments) + 1}" }', ["a -> desk: go in: 3"], []),
        ('show message Desk.ask { note remark "${receiver.tickets} given" }', ["desk: 2 given"], []),
        ("show value Desk.tickets", ["desk: tickets = 2"], []),
        ('show value Desk.tickets { state "${value} out" }', ["desk: {2 out}"], ["desk: tickets = 2"]),
        ("show state Desk", ["desk: {busy}", "desk: {tired}"], []),
        ("show action «visit»", ["a: «visit» go in"], []),
        ('show end Desk { explain "${self} gave ${tickets}." }', ["end: desk gave 2."], []),
    ],
)
def test_a_rule_shows_what_it_names(tmp_path, display, present, absent):
    diagram = lines(tmp_path, SHOWN + display)
    assert set(present) <= set(diagram) and not set(absent) & set(diagram)


def test_states_with_one_name_merge(tmp_path):
    display = 'show state Desk.open\nshow state Desk { as "shut" }'
    assert lines(tmp_path, SHOWN + display).count("desk: {shut}") == 1


def test_a_message_merges_into_an_earlier_one(tmp_path):
    display = 'show state Desk\nshow message Desk.ask\nshow message ready { merge into "ask" }'
    diagram = lines(tmp_path, SHOWN + display)
    assert diagram.index("desk: {busy}") < diagram.index("a -> desk: ask")
    assert not [each for each in diagram if ": ready" in each]


def test_a_lifeline_merges_into_another(tmp_path):
    display = (
        "show lifeline Desk { merge into first(all «Guest») }\nshow value Desk.tickets\nshow message Desk.ask"
    )
    write_domain(
        tmp_path,
        f"{FORWARD}stereotype Guest on Object\nrule g: Object «Guest» {{}}\n{display}\nhide Desk\nhide ready",
        COMMON,
    )
    path = write_design(
        tmp_path, DESIGN.replace(" as a", " as a <<Guest>>"), "[properties]\np = 'never a.finished'"
    )
    diagram = told(path, "p")
    assert "a: tickets = 2" in diagram and not [each for each in diagram if "desk" in each]
