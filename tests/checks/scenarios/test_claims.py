"""Nothing that a diagram or an observer claims is passed over."""

import pytest

from hanrei.errors import InputError

DESIGN = "\nclass M {\nn : Integer = 0\n}", "M\n[*] --> A\nA --> B : go / n = 1\nB --> [*] : stop"
GO = "\nactor u\nparticipant M\nu -> M : go"


def test_a_use_case_by_the_project_file_keeps_its_neg(check):
    diagram = f"use{GO}\ngroup neg\nu -> M : stop\nend"
    named = check(*DESIGN, diagram, project='[properties]\nuse = "possible"').named
    assert (named["use"].verdict, named["use-neg"].verdict) == ("holds", "violated")


def test_a_property_about_another_diagram_does_not_replace_its_namesake(check):
    named = check(
        *DESIGN, f"one <<misuse>>{GO}", f"two{GO}", project='[properties]\none = "possible two"'
    ).named
    assert (named["one"].verdict, named["one-2"].verdict) == ("holds", "violated")


def test_the_guard_of_an_empty_operand_is_listed_as_untested(check):
    result = check(*DESIGN, f"use <<usecase>>{GO}\nalt M.n > 5\nelse M.n > 7\nu -> M : stop\nend")
    assert [each.kind for each in result.inspection.assumptions] == ["empty operand"]


@pytest.mark.parametrize(
    ("inside", "verdict"),
    [("", "violated"), ("X --> Y : [M.n == 7]", "violated"), ("X --> [*] : [M.n == 7]", "holds")],
)
def test_a_guard_leads_out_of_a_composite_state_that_has_no_final_state(check, inside, verdict):
    observer = f"W <<observer>>\nstate C {{\n[*] --> X\n{inside}\n}}\n[*] --> C\nC --> Error : [M.n == 1]"
    assert check(*DESIGN, observer, properties=["W"]).named["W"].verdict == verdict


@pytest.mark.parametrize(
    ("lines", "meant"),
    [("X --> Error : <<recieved>> go", "received"), ("state Bad <<eror>>\nX --> Bad : go", "error")],
)
def test_a_misspelt_stereotype_of_an_observer_is_refused(check, lines, meant):
    with pytest.raises(InputError, match=f"did you mean «{meant}»"):
        check(*DESIGN, f"W <<observer>>\n[*] --> X\n{lines}")


@pytest.mark.parametrize(
    ("diagram", "cause"),
    [
        (f"bad <<missuse>>{GO}", "did you mean «misuse»"),
        (f"bad <<misuse>>{GO}\nalt\ngroup neg\nu -> M : go\nend\nelse\nu -> M : stop\nend", "only part of"),
    ],
    ids=["misspelt", "lopsided"],
)
def test_a_misuse_case_that_would_not_be_checked_whole_is_refused(check, diagram, cause):
    with pytest.raises(InputError, match=cause):
        check(*DESIGN, diagram)


@pytest.mark.parametrize(
    ("order", "verdict"), [("u get, u release, v get", "holds"), ("u get, v get, u release", "violated")]
)
def test_a_use_case_can_draw_a_domains_calls(check, order, verdict):
    classes = "\nclass U <<UserType>>\nclass P <<Resource>>" + "".join(
        f'\nobject "{name} : {kind}" as {name}' for name, kind in ("uU", "vU", "pP")
    )
    arrows = "".join("\n{} -> p : {}".format(*each.split()) for each in order.split(", "))
    user = "U\nstart\n:<<get>> p;\n:<<release>> p;\nstop"
    assert (
        check(classes, user, f"use <<usecase>>{arrows}", properties=["use"]).named["use"].verdict == verdict
    )
