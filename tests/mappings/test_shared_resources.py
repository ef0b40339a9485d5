"""What a user holds and waits for, also where a «get» or «release» is cut short."""

import pytest
from support.domains import result_of, verdict_of, write_design

import hanrei

USERS = 'class W <<UserType>>\nclass P <<Resource>>\nobject "a : W" as a\n'
KEEPER = "class K <<UserType>>\n== K\nstart\n:<<get>> P;\nwhile (true)\n:work;\nendwhile\nstop"
GET, RELEASE = ":<<get>> P;", ":<<release>> P;"
CUT_SHORT = {
    "interrupt": f'== W\nstart\npartition "<<interruptible>> r" {{\nsplit\n{GET}\nsplit again\n-[hidden]->'
    f"\n:after(1 s)<\n-> <<interrupt>>;\n:give up;\nstop\nend split\n}}\n{RELEASE}\nstop",
    "final": f"== W\nstart\nfork\n{GET}\n{RELEASE}\nend\nfork again\n:work;\nstop\nend fork",
    "do-activity": "== W\n[*] --> I\nI : do / Job\nI --> [*] : after(1 s)\nI --> [*]"
    f"\n== W.Job\nstart\n{GET}\n{RELEASE}\nstop",
}


@pytest.mark.parametrize("cause", CUT_SHORT)
def test_a_get_that_is_cut_short_is_still_granted(tmp_path, cause):
    design = USERS + CUT_SHORT[cause]
    assert result_of(write_design(tmp_path, design), "held-at-end").verdict == "violated"
    assert result_of(write_design(tmp_path, design), "starvation-a").verdict == "holds"
    assert verdict_of(tmp_path, design, "never a.holds > 0 && P.owner != a") == "holds"
    assert verdict_of(tmp_path, design, "reachable a.finished && a.holds == 1") == "holds"


def test_a_get_with_no_flows_runs_beside_the_rest(tmp_path):
    """An action with no incoming flow starts with its activity, so the final node can cut it short."""
    activity = (
        '== W <<activity>>\nstate "P" as g\ng : <<get>>\nstate done <<end>>\n[*] --> work\nwork --> done'
    )
    assert verdict_of(tmp_path, USERS + activity, "reachable P.owner == a") == "holds"
    assert (
        verdict_of(tmp_path, USERS + activity, "never a.finished && P.owner == a && a.holds == 0") == "holds"
    )


@pytest.mark.parametrize("name", ["a", "user", "grantee", "taken", "drawn"])
def test_a_grant_is_counted_for_the_user_that_asked(tmp_path, name):
    """Whether or not a parameter, a common attribute or a drawn one has the user's name."""
    users = USERS.replace('"a : W" as a', f'"{name} : W" as {name}\nobject "b : W" as b')
    users = users.replace("<<Resource>>", "<<Resource>> {\ndrawn : Integer = 0\n}\nclass Q <<Resource>>")
    design = users + CUT_SHORT["interrupt"]
    assert result_of(write_design(tmp_path, design), "held-at-end").verdict == "violated"
    assert verdict_of(tmp_path, design, f"never {name}.holds > 0 && P.owner != {name}") == "holds"


TOOLS = """class W <<UserType>> {\ntool : R\n}\nclass K <<UserType>> {\ntool : R\n}
class R <<Resource>> {\n%s\n}\nobject "p : R" as p\nobject "q : R" as q
object "a : W" as a\nobject "b : K" as b\na : tool = p\nb : tool = q
== K\nstart\nwhile (true)\n:<<get>> tool;\n:<<release>> tool;\nendwhile\nstop
== W\nstart\nfork\n:x;\nfork again\n:y;\nend fork\n%s\nstop"""


@pytest.mark.parametrize(("attribute", "resource"), [("", "p"), ("", "tool"), ("a : Integer = 0", "p")])
def test_users_who_share_nothing_are_separate_systems(tmp_path, attribute, resource):
    """So one that waits for itself is a deadlock, although the other goes on."""
    design = TOOLS % (attribute, f":<<get>> {resource};\n:<<get>> {resource};")
    results = hanrei.check(write_design(tmp_path, design), checker="builtin", properties=["deadlock"])
    assert "violated" in [result.verdict for result in results.properties]


def test_a_grant_is_counted_after_the_attribute_has_changed(tmp_path):
    design = TOOLS % ("", ":tool = q;\n:<<get>> tool;")
    assert verdict_of(tmp_path, design, "never a.finished && a.holds != 1") == "holds"
    assert verdict_of(tmp_path, design, "reachable a.finished && q.owner == a") == "holds"


@pytest.mark.parametrize("cause", ["interrupt", "do-activity"])
def test_a_user_that_has_ended_does_not_wait(tmp_path, cause):
    design = f"{USERS}{KEEPER}\n{CUT_SHORT[cause]}"
    assert result_of(write_design(tmp_path, design), "starvation-a").verdict == "holds"
    assert verdict_of(tmp_path, design, "never a.finished && a.waiting") == "holds"


@pytest.mark.parametrize(("gets", "verdict"), [(1, "holds"), (2, "violated")])
def test_a_release_that_is_cut_short_counts_once(tmp_path, gets, verdict):
    machine = (
        "== W\n[*] --> I\nI : do / Job\nI --> [*] : tick [isDone && resourcesHeld < GETS]\n== W.Job\nstart\n"
    )
    users = USERS.replace("<<Resource>>", "<<Resource capacity=2>>")
    users = users.replace("<<UserType>>", "<<UserType>> {\nisDone : Boolean = false\n}")
    design = (
        users + machine.replace("GETS", str(gets)) + f"{GET}\n" * gets + f":isDone = true;\n{RELEASE}\nstop"
    )
    assert verdict_of(tmp_path, design, "reachable a.finished && P.owner == a") == "holds"
    assert result_of(write_design(tmp_path, design), "held-at-end").verdict == verdict


@pytest.mark.parametrize(
    ("leaving", "verdict"),
    [
        ("Using --> Idle : <<release resource=P>> fin", "violated"),
        ("Using --> Leaving : fin\nLeaving --> Idle : <<release resource=P>>", "holds"),
    ],
    ids=["at once", "by way of a state"],
)
def test_a_user_shows_the_source_state_until_its_release_returns(tmp_path, leaving, verdict):
    machine = f"== W\n[*] --> Idle\nIdle --> Using : <<get resource=P>> go\n{leaving}"
    design = f'{USERS}object "b : W" as b\n{machine}'
    assert verdict_of(tmp_path, design, "never a.state = Using && b.state = Using") == verdict
    assert verdict_of(tmp_path, design, "never a.holds > 0 && b.holds > 0") == "holds"


def test_an_inherited_get_counts_once_where_only_the_subclass_has_threads(tmp_path):
    design = (
        f'{USERS}class V <<UserType>>\nW <|-- V\nobject "b : V" as b\n== W\nstart\n{GET}\n{RELEASE}\nstop'
    )
    design += "\n== V.Spare\nstart\nfork\n:x;\nfork again\n:y;\nend fork\nstop"
    assert result_of(write_design(tmp_path, design), "held-at-end").verdict == "holds"


def test_a_grant_is_counted_for_the_user_whose_swimlane_asked(tmp_path):
    """`b` has threads, and its own behaviour never names the resource."""
    helper = (
        'class H <<UserType>>\nobject "b : H" as b\n== H\nstart\nfork\n:x;\nfork again\n:y;\nend fork\nstop'
    )
    design = f"{USERS}{helper}\n== W\n|b|\nstart\n{GET}\nstop"
    assert verdict_of(tmp_path, design, "reachable a.finished && P.owner == b") == "holds"
    assert verdict_of(tmp_path, design, "never a.finished && b.holds != 1") == "holds"


@pytest.mark.parametrize("name", ["isCounted", "counted"])
def test_the_code_of_a_get_hides_no_attribute_from_the_drawn_effect(tmp_path, name):
    users = USERS.replace("<<UserType>>", f"<<UserType>> {{\n{name} : Boolean = false\n}}")
    design = f"{users}== W\n[*] --> S\nS --> T : <<get resource=P>> go / {name} = true"
    assert verdict_of(tmp_path, design, f"never a.{name}") == "violated"
