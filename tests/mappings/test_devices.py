"""However a design is spelt, it meets the faults of its links and restarts, and no others."""

import pytest
from support.domains import expansion_of, refusal_of, verdict_of, write_design


def linked(effect, tags="", trigger="m", members=""):
    return f"""class S <<Device>>
class R <<Device>> {{
n : Integer = 0
{members}
}}
object "s : S" as s
object "r : R" as r
s "s" -- "r" r : <<Link {tags}>>
== S
[*] --> A
A --> [*] : / {effect}
== R
[*] --> W
W : {trigger} / n++"""


def restarting(machine, members="n : Integer = 0"):
    return f"""class R <<Device restarts=1>> {{
<<persistent>> seen : Boolean = false
{members}
}}
object "r : R" as r
== R
[*] --> W
{machine}"""


@pytest.mark.parametrize("effect", ["r.m", "m"])
@pytest.mark.parametrize(("tags", "verdict"), [("loses=true", "violated"), ("", "holds")])
def test_a_send_crosses_the_link_however_it_is_written(tmp_path, effect, tags, verdict):
    assert verdict_of(tmp_path, linked(effect, tags), "eventually r.n = 1") == verdict


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (linked("itsR.m"), "not clear whether"),
        (linked("itsR.m()"), "not clear whether"),
        (linked("r.m", members="m()"), "m is a call"),
    ],
    ids=range(3),
)
def test_a_dotted_name_does_not_get_round_the_link(tmp_path, design, message):
    assert message in refusal_of(expansion_of, write_design(tmp_path, design))


@pytest.mark.parametrize("name", ["duplicates", "isCopy", "farEnd"])
def test_a_parameter_hides_nothing_of_the_channel(tmp_path, name):
    argument = "true" if name == "isCopy" else "false"
    design = linked(f"send m({argument}) to r", "duplicates=true", f"m({name} : Boolean)")
    assert verdict_of(tmp_path, design, "never r.n = 2") == "violated"


def test_a_drawn_state_is_not_taken_for_the_domains(tmp_path):
    design = restarting("W --> On : m / seen = true\nOn --> Off : m")
    assert verdict_of(tmp_path, design, "eventually r.state = On") == "violated"
    assert verdict_of(tmp_path, design, "never r.state = Off && (r.off || !r.seen)") == "holds"


def test_all_does_not_take_a_power_failure(tmp_path):
    design = restarting("W --> X : m / seen = true\nX : all / n = 1")
    assert verdict_of(tmp_path, design, "never r.seen && r.state = W") == "violated"
    assert verdict_of(tmp_path, design, "reachable r.n = 1") == "holds"


@pytest.mark.parametrize(
    ("effect", "members", "values", "first"),
    [
        ("n = 1", "n : Integer = 0", '"R.n" = 5', "5"),
        ("n = false", "n : Boolean = false", '"r.n" = true', "true"),
        ('n = "b"', 'n : String = "c"', '"r.n" = "a"', '"a"'),
        ("read(n)", "n : Integer = 0\nread(out v : Integer) { v = 1; }", "", "0"),
        ("read(v => n)", "n : Integer = 0\nread(out v : Integer) { v = 1; }", "", "0"),
        ("n = 1", "", '"R.n" = 0', "0"),
        ("int& c = n; c = 1", "n : Integer = 0", "", "0"),
        ("int& c = this.n; int& d = c; d++", "n : Integer = 0", "", "0"),
        ("int& c = n; read(c)", "n : Integer = 0\nread(out v : Integer) { v = 1; }", "", "0"),
    ],
    ids=[
        *("integer", "boolean", "string", "out argument", "named out argument", "undeclared"),
        *("alias", "alias of an alias", "alias as out argument"),
    ],
)
def test_a_restart_gives_the_first_value(tmp_path, effect, members, values, first):
    design, project = restarting(f"W --> X : m / {effect}; seen = true", members), f"[values]\n{values}"
    assert verdict_of(tmp_path, design, f"never r.state = W && r.n != {first}", project) == "holds"
    assert verdict_of(tmp_path, design, "reachable r.state = W && r.seen", project) == "holds"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("W --> Y : when(n == 0)", "could raise when(n == 0)"),
        ("W --> Y : when(seen && !(n > 0))", "could raise when("),
        ("X : all / defer", "would take 'powerOff'"),
        ("X : powerOff / n = 2", "the domain needs the name 'powerOff'"),
    ],
)
def test_what_a_restart_would_get_wrong_is_refused(tmp_path, line, message):
    design = restarting(f"W --> X : m / n = 1\n{line}")
    assert message in refusal_of(expansion_of, write_design(tmp_path, design))


def test_what_is_only_read_through_an_alias_needs_no_reset(tmp_path):
    design = restarting("W --> X : m / int& c = n; seen = c == 0\nX --> Y : when(n == 0)")
    assert verdict_of(tmp_path, design, "reachable r.seen") == "holds"


def test_a_change_event_that_no_reset_raises_is_kept(tmp_path):
    design = restarting("W --> X : m / n = 1\nX --> Y : when(n > 0 || seen)")
    assert verdict_of(tmp_path, design, "reachable r.state = Y") == "holds"


def test_a_reset_to_another_literal_raises_no_change_event(tmp_path):
    def design(condition):
        machine = f"W --> X : m / n = Fast\nX --> Y : when({condition})"
        return "enum Mode {\nSlow\nFast\n}\n" + restarting(machine, "n : Mode = Slow")

    assert verdict_of(tmp_path, design("n == Fast"), "reachable r.state = Y") == "holds"
    for raised in ("n == Slow", "n != Mode::Fast"):
        assert "could raise" in refusal_of(expansion_of, write_design(tmp_path, design(raised)))
