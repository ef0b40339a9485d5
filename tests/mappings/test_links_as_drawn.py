"""Properties, observers and sequence diagrams speak of a link's ends, not of what a domain puts between."""

import pytest
from support.domains import refusal_of, result_of, verdict_of, write_design

DESIGN = """class A <<Device>>
class B <<Device>>
object "a : A" as a
object "b : B" as b
a --> b : <<Link %s>> out
== A
[*] --> S
S --> [*] : / send m to out
== B
[*] --> R
R --> Got : m
Got : m / ;
"""
LOSSY, COPYING = DESIGN % "loses=true", DESIGN % "duplicates=true, reorders=true"


@pytest.mark.parametrize(
    ("design", "formula", "verdict"),
    [
        (LOSSY, "eventually a sends m to b", "holds"),
        (LOSSY, "never m is lost", "violated"),
        (LOSSY, "G (b loses m -> G b.state = R)", "holds"),
        (LOSSY, "m is sent leads to b receives m || b loses m", "holds"),
        (LOSSY, "G (m is received <-> b enters Got)", "holds"),
        (LOSSY, "never a_out_Channel receives m", "violated"),
        (COPYING, "never m is lost", "holds"),
        (COPYING, "m is sent at most once", "holds"),
        (COPYING, "m is received at most once", "violated"),
        (COPYING, "m is received at most 2 times", "holds"),
    ],
    ids=lambda each: "" if "\n" in each else each,
)
def test_events(tmp_path, design, formula, verdict):
    assert verdict_of(tmp_path, design, formula) == verdict


@pytest.mark.parametrize(
    ("design", "transitions", "verdict"),
    [
        (LOSSY, "X --> Error : m [sender == a && receiver == b]", "violated"),
        (LOSSY, "X --> Error : <<lost>> m [receiver == b]", "violated"),
        (LOSSY, "X --> Error : <<received>> m [receiver != b]", "holds"),
        (COPYING, "X --> Y : all\nY --> Error : all", "holds"),
        (COPYING, "X --> Error : <<lost>> all", "holds"),
    ],
    ids=range(5),
)
def test_observers(tmp_path, design, transitions, verdict):
    path = write_design(tmp_path, f"{design}== W <<observer>>\n[*] --> X\n{transitions}")
    assert result_of(path, "W").verdict == verdict


def test_an_arrow_across_the_link_is_refused_with_a_way_that_works(tmp_path):
    diagram = f"{LOSSY}== bad <<misuse>>\nparticipant a\nparticipant b\n"
    path = write_design(tmp_path, diagram + "a ->> b : m")
    assert "from a to outside the diagram and one from there to b" in refusal_of(result_of, path, "bad")
    assert result_of(write_design(tmp_path, diagram + "a ->] : m\n[-> b : m"), "bad").verdict == "violated"
