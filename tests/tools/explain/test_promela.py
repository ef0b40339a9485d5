"""`hanrei explain` on Promela files and on SPIN's output."""

import subprocess
from pathlib import Path

import pytest
from support.command import hanrei
from support.tools import require

from hanrei.checkers.spin.handwritten.screening import harmless
from hanrei.checkers.spin.tools import find_tools

SHIPPED = Path("/usr/share/doc/spin/examples/Examples")
CROSSED = """
mtype = {ask, tell}; chan c = [1] of {mtype}; chan d = [0] of {mtype};
active proctype A() { c!ask; d?tell; c?tell }
active proctype B() { c?ask; d!tell }
"""
COUNTS = """
byte x = 1; byte a[2];
active proctype P() {
top: do :: atomic { x = 5; a[1] = 1; x = 2 }; mid: x = 1 od
}
"""
WITH_C = "byte x; active proctype P() { c_code { now.x = 2; }; assert(x == 1) }"


@pytest.fixture(autouse=True)
def _spin():
    require("spin")


def explained(text, *options):
    Path("m.pml").write_bytes(text.encode())
    return hanrei("explain", "m.pml", "--json", "--no-report", *options)


def verdicts(outcome):
    return {each["name"]: each["verdict"] for each in outcome.json["properties"]}


def run_of(outcome, name):
    return next(each for each in outcome.json["properties"] if each["name"] == name)["counterexamples"][0]


def spin(*arguments):
    return subprocess.run([find_tools().spin, *arguments, "m.pml"], capture_output=True, text=True).stdout


def pan(text, *options, switches=()):
    Path("m.pml").write_text(text)
    spin("-a")
    subprocess.run([*find_tools().quick, "-w", *switches, "-o", "pan", "pan.c"], check=True)
    return subprocess.run(["./pan", "-w16", *options], capture_output=True, text=True).stdout


def test_a_deadlock_has_its_messages_and_says_who_is_blocked():
    Path("m.pml").write_text(CROSSED)
    outcome = hanrei("explain", "m.pml", "--json")
    assert outcome.status == 1 and verdicts(outcome) == {"assertions": "holds", "deadlock": "violated"}
    run = run_of(outcome, "deadlock")
    assert [step["c"] for step in run["steps"][:4]] == ["", "[ask]", "", ""]
    assert run["explanation"][1:] == ["A[0] is blocked at m.pml:3 on c?tell."]
    arrows = [line[:9] for line in Path(run["source"]).read_text().splitlines() if ">>" in line]
    assert arrows == ["o0 ->> o1", "o1 ->> o0"]


def test_the_timeline_sees_an_atomic_sequence_as_one_step_and_follows_labels():
    outcome = explained(COUNTS + "ltl inside { [] (x != 5) } ltl p { <> (P@top && P@mid || a[x - 1] > 1) }")
    assert verdicts(outcome) == {
        "assertions": "holds",
        "deadlock": "holds",
        "inside": "holds",
        "p": "violated",
    }
    run = run_of(outcome, "p")
    values, xs = {s["formula"]: s["values"] for s in run["timeline"]}, [step["x"] for step in run["steps"]]
    assert xs[:3] == ["1", "2", "1"] and run["steps"][run["loop_start"]] == run["steps"][-1]
    assert values["P@top"] == [x == "1" for x in xs] and values["P@mid"] == [x == "2" for x in xs]
    assert run["timeline"][0]["values"][0] is False


def test_a_process_that_is_started_later_is_at_its_first_label():
    text = "byte x; proctype Q() { first: x == 1 } init { skip; run Q(); x = 1 } ltl p { [] !(Q[1]@first) }"
    assert run_of(explained(text), "p")["timeline"][-1]["values"] == [False, False, True]


def test_a_failing_assertion_is_not_blamed_on_a_formula():
    outcome = explained("byte x; active proctype P() { assert(x == 1) } ltl p { [] (x == 0) }")
    assert verdicts(outcome) == {"assertions": "violated", "deadlock": "holds", "p": "unknown"}


def test_fairness_is_assumed_only_when_asked_for():
    text = "bit x, y; active proctype P() { do :: y = 1 - y od } active proctype Q() { x = 1 } ltl p { <> x }"
    assert (explained(text).status, explained(text, "--fair").status) == (1, 0)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("bit x; active proctype P() { do :: x = 1 - x :: x -> progress: x = 0 od }", "progress"),
        ("bit x; active proctype P() { accept: do :: x = 1 - x od }", "acceptance"),
        ("bit x; active proctype P() { x = 1 } never { do :: x -> break :: else od }", "never_0"),
        ("byte a[2], i = 2; active proctype P() { a[i] = 1 }", "assertions"),
        ("int big[900]; active proctype P() { big[1]++; assert(false) }", "assertions"),
    ],
)
def test_other_faults(text, name):
    assert verdicts(explained(text))[name] == "violated"


def test_a_search_goes_as_deep_as_it_must_and_one_cut_short_is_unknown():
    deep = "int n; active proctype P() { do :: n < %d -> n++ :: else -> break od; false }"
    assert verdicts(explained((deep % 60_000).replace("false", "skip")))["deadlock"] == "holds"
    assert explained(deep % 2_000_000_000, "--memory", "60", "--timeout", "2").status == 3


def test_a_faulty_formula_is_bad_input_although_spin_goes_on():
    outcome = explained(COUNTS + "ltl p { [] (x == ) }")
    assert outcome.status == 2 and "m.pml:" in outcome.err


def test_a_file_saved_on_windows_may_include_its_neighbour():
    Path("limit.h").write_bytes(b"\xef\xbb\xbf#define LIMIT 2\r\n")
    text = (
        '\ufeff#include "limit.h"\r\nactive proctype P() {\r\nprintf("a \\" */");\r\nassert(LIMIT < 2) }\r\n'
    )
    assert "m.pml:4" in run_of(explained(text), "assertions")["explanation"][0]


@pytest.mark.parametrize(
    "text",
    [
        WITH_C,
        "#define JOIN(a, b) a ## b\nactive proctype P() { JOIN(c_, code) { ; } }",
        '#include "../outside.h"\n',
        "#include <stdio.h>\n",
        '#define NAME "limit.h"\n#include NAME\n',
        '/* */ # /* */ inc\\\nlude "../outside.h"\n',
        '#include "link.h"\n',
        """byte x; active proctype P() { x = '''+'"'; c_code { now.x = 2; }; x = '"' }""",
        'byte x; active proctype P() { printf($%d", (now.x = 2), "$) }',
        f"byte {'x' * 3000};",
    ],
)
def test_code_and_outside_files_need_the_users_word(text, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("elsewhere") / "outside.h").write_text("byte x;")
    Path("link.h").symlink_to(outside)
    outcome = explained(text)
    assert outcome.status == 2 and "--allow-code" in outcome.err


def test_c_runs_when_allowed_and_its_name_in_a_comment_is_no_code():
    assert verdicts(explained(WITH_C, "--allow-code")) == {"assertions": "violated", "deadlock": "holds"}
    assert explained('/* c_code */ active proctype P() { printf("c_code") }').status == 0


def test_a_trail_a_replay_and_pans_output():
    Path("pan.txt").write_text(pan(CROSSED))
    Path("replay.txt").write_text(spin("-t", "-p", "-g", "-s", "-r"))
    for arguments in (["m.pml", "--trace", "m.pml.trail"], ["m.pml.trail"], ["replay.txt"], ["pan.txt"]):
        outcome = hanrei("explain", *arguments, "--json", "--no-report")
        assert verdicts(outcome) == {"deadlock": "violated"}
        if arguments != ["pan.txt"]:
            assert run_of(outcome, "deadlock")["explanation"][1].startswith("A[0] is blocked at m.pml:3")
    assert explained(COUNTS, "--trace", "m.pml.trail").status == 2


@pytest.mark.parametrize(("options", "status"), [((), 0), (("-m1",), 3)])
def test_no_errors_in_a_search_that_was_cut_off_is_unknown(options, status):
    Path("pan.txt").write_text(pan(COUNTS, *options))
    assert hanrei("explain", "pan.txt", "--no-report").status == status


@pytest.mark.parametrize(
    ("name", "violated"),
    [
        ("peterson", []),
        ("pathfinder", ["deadlock"]),
        ("LTL/bakery", ["invariant"]),
        ("LTL/zune", ["p1"]),
    ],
)
def test_spins_own_examples(name, violated):
    if not (path := SHIPPED / f"{name}.pml").exists():
        pytest.skip("SPIN's examples are absent")
    outcome = hanrei("explain", path, "--json", "--no-report")
    assert [each for each, verdict in verdicts(outcome).items() if verdict != "holds"] == violated
    for each in violated:
        assert all(whole["values"][0] is False for whole in run_of(outcome, each)["timeline"][:1])


SETS_G = "bit g; active proctype W() { g = 1 } "
LARGE_CLAIM = " ".join(f":: x == {value}" for value in range(2, 302))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("hidden byte h; bit x; active proctype P() { if :: h = 0 :: h = 1 fi; x = 1; assert(!h) }", None),
        ("local byte x; active proctype Q() { assert(x != 1) } active proctype P() { x = 1; x = 2 }", None),
        ("active proctype P() { byte x; x = 1; x = 2 } active proctype Q() { assert(P[0]:x != 1) }", None),
        # If W goes first, the index is 1.
        (SETS_G + "active proctype R() { bit a[2]; a[g] = 1; assert(a[0]) }", None),
        (SETS_G + "inline put(i) { a[i] = 1 } active proctype R() { bit a[2]; put(g); assert(a[0]) }", None),
        (
            SETS_G
            + "typedef T { bit a[2] } active proctype R() { T t[2]; bit i; t[i].a[g]++; assert(t[0].a[0]) }",
            None,
        ),
        # If B is started while A lives, it gets the number 2.
        ("proctype B() { assert(_pid == 1) } init { run B() } active proctype A() { skip }", None),
        (
            "proctype B() { skip } init { pid b; b = run B(); assert(b == 1) } active proctype A() { skip }",
            None,
        ),
        # If R goes before S, it blocks, and others see the middle of its atomic sequence.
        (
            """chan q = [1] of { bit }; bit g; active proctype R() { xr q; atomic { g = 1; q?1; g = 0 } }
            active proctype W() { assert(!g) } active proctype S() { xs q; q!1 }""",
            None,
        ),
        (
            """chan q = [1] of { bit }; bit g; inline get() { q?1 }
            active proctype R() { xr q; atomic { g = 1; printf("}"); get(); g = 0 } }
            active proctype W() { assert(!g) } active proctype S() { xs q; q!1 }""",
            None,
        ),
        # W may look before S sends.
        (
            """chan q = [1] of { bit }; active proctype W() { assert(nempty(q)) }
            active proctype S() { xs q; q!1 }""",
            None,
        ),
        # P may send first.
        (
            """chan a = [1] of { bit }; chan b = [1] of { bit }; active proctype P() { xs a; a!1 }
            active proctype Q() { xs b; b!1 } trace { b!1; a!1 }""",
            None,
        ),
        (
            "active [2] proctype P() { byte x; x = 1; x = 2 } ltl p { [] (P[0]:x != 1 || P[1]:x != 1) }",
            "p",
        ),
        (
            "short x; active proctype P() { x = 1 } never b { do :: x == 9 -> break :: else od }"
            f"never a {{ do {LARGE_CLAIM} :: x == 0 :: x == 1 -> break od }}",
            "a",
        ),
    ],
    ids=[
        "hidden",
        "local",
        "remote variable",
        "global index",
        "global index in an inline",
        "global index in a field",
        "own pid",
        "value of run",
        "xs and atomic",
        "xs and an inline in atomic",
        "xs and nempty",
        "xs and trace",
        "remote variables in a formula",
        "one large claim of two",
    ],
)
def test_faults_that_pan_would_miss_as_it_comes(text, name):
    assert verdicts(explained(text))[name or "assertions"] == "violated"


def test_a_search_ends_at_a_bad_index_although_it_ignores_assertions():
    text = "byte a[2], b, i = 2; active proctype P() { a[i] = 1; b == 1 }"
    assert verdicts(explained(text)) == {"assertions": "violated", "deadlock": "unknown"}


def test_fairness_among_more_processes_than_pan_can_count_is_unknown():
    text = """bit x, y; active [252] proctype Idle() { end: false }
    active [2] proctype P() { do :: y = 1 - y od } ltl p { <> x }"""
    assert verdicts(explained(text, "--fair"))["p"] == "unknown"


@pytest.mark.parametrize("name", ["flat.pml", "model.pml", "pan.c"])
@pytest.mark.parametrize("options", [(), ("--allow-code",)])
def test_an_include_may_have_the_name_of_a_working_file(name, options):
    Path(name).write_text("#define BAD")
    text = f'#include "{name}"\nactive proctype P() {{\n#ifdef BAD\nassert(false);\n#endif\nskip }}'
    assert verdicts(explained(text, *options))["assertions"] == "violated"


def test_an_include_that_no_file_could_be_is_bad_input():
    assert explained(f'#include "{"x" * 300}"').status == 2


def test_characters_keep_their_values_and_strings_hide_no_code():
    text = r"""active proctype P() { assert('a' == 97 && '\n' == 10 && '"' == 34 && '\'' == 39) }"""
    assert explained(text).status == 0
    assert harmless('printf("} c_code {$#}")') == 'printf("  c code     ")'


@pytest.mark.parametrize(
    ("options", "switches", "reason"),
    [(["-L0"], ["-DBCS"], "-DBCS"), ([], ["-DHC4"], "complete"), (["-A", "-E"], [], "switched off")],
)
def test_saved_output_of_a_partial_search_is_unknown(options, switches, reason):
    Path("pan.txt").write_text(pan(COUNTS, *options, switches=switches))
    outcome = hanrei("explain", "pan.txt", "--no-report")
    assert outcome.status == 3 and reason in outcome.out


def test_each_search_in_saved_output_is_judged_by_itself():
    Path("pan.txt").write_text(pan(COUNTS) + pan(COUNTS, switches=["-DBITSTATE"]) + "Depth= 9 States= 1e+06")
    outcome = hanrei("explain", "pan.txt", "--json", "--no-report")
    assert [each["verdict"] for each in outcome.json["properties"]] == ["holds", "unknown", "unknown"]


@pytest.mark.parametrize(("option", "status"), [("-a", 3), ("-d", 3), ("-k", 1)])
def test_a_killed_spin_is_no_fault_of_the_model(option, status, tmp_path, monkeypatch):
    killing = f'case " $* " in *" {option} "*) kill -9 $$;; esac'
    (tmp_path / "spin").write_text(f'#!/bin/sh\n{killing}\nexec "{find_tools().spin}" "$@"\n')
    (tmp_path / "spin").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    outcome = explained(CROSSED)
    assert outcome.status == status and not any(
        each["counterexamples"] for each in outcome.json["properties"]
    )


BLOCKED = {
    "at once": ("byte s; active [2] proctype P() { s > 0 -> s-- }", 0),
    "later": ("byte s; active [2] proctype P() { s++; s > 5 }", 2),
    "at a d_step": ("byte s; active proctype P() { s = 1; d_step { s > 1; s = 2 } }", 1),
    "in an atomic sequence": ("byte s; active proctype P() { atomic { s = 1; s > 1 } }", 1),
    "at a full channel": ("chan c = [1] of {bit}; active proctype P() { c!1; c!0 }", 1),
    "after a rendezvous": (
        "chan c = [0] of {bit}; active proctype P() { c?1; false } active proctype Q() { c!1; false }",
        1,
    ),
}


@pytest.mark.parametrize("search", [(), ("-DBFS",), ("-DPERMUTED",)], ids=str)
@pytest.mark.parametrize("case", BLOCKED)
def test_a_deadlocks_trail_from_any_search_shows_the_steps_that_were_taken(case, search):
    text, steps = BLOCKED[case]
    pan(text, switches=search)
    Path("replay.txt").write_text(spin("-t", "-p", "-g", "-s", "-r"))
    for saved in ["m.pml.trail", "replay.txt"][: 1 if "-DPERMUTED" in search else 2]:
        outcome = explained(text, "--trace", saved)
        assert verdicts(outcome) == {"deadlock": "violated"}
        assert len(run_of(outcome, "deadlock")["steps"]) == 1 + steps


def test_a_breadth_first_trail_where_no_step_was_even_tried():
    pan(text := "byte s; active proctype P() provided (s == 0) { s++; s++ }", switches=["-DBFS"])
    run = run_of(explained(text, "--trace", "m.pml.trail"), "deadlock")
    assert [step["s"] for step in run["steps"]] == ["0", "1"]


def test_an_empty_trail_is_a_deadlock_only_if_the_first_state_is_one():
    Path("m.pml.trail").write_text("")  # as pan leaves it after `spin -o3`
    assert verdicts(explained(BLOCKED["at once"][0], "--trace", "m.pml.trail")) == {"deadlock": "violated"}
    assert verdicts(explained(BLOCKED["later"][0], "--trace", "m.pml.trail")) == {"run": "unknown"}


@pytest.mark.parametrize(("search", "status"), [((), 3), (("-DBFS",), 2)])
def test_a_trail_shows_no_deadlock_once_the_model_is_mended(search, status):
    text = "byte s; active proctype P() { s == 2 } active proctype Q() { s = 1; s == %d; s = 2 }"
    pan(text % 5, switches=search)
    assert explained(text % 1, "--trace", "m.pml.trail").status == status


@pytest.mark.parametrize(
    ("text", "options", "switches", "name"),
    [
        ("byte s; active proctype P() { s = 2; end: accept: s == 1 }", ["-a"], [], "acceptance"),
        ("bit s; active proctype P() { accept: do :: s = 1 - s od }", ["-a", "-f"], [], "acceptance"),
        ("bit s; active proctype P() { do :: s = 1 - s :: s; progress: s od }", ["-l"], ["-DNP"], "progress"),
        ("byte a[2], i = 2; active proctype P() { a[i] == 1 }", [], [], "assertions"),
        ("byte a[2], i = 2; active proctype P() { a[i] = 1 } ltl p { [] (i == 2) }", [], [], "assertions"),
        ("byte s; active proctype P() { assert(s == 1) } ltl p { [] (s == 0) }", [], [], "assertions"),
        ("byte s; active proctype P() { s = 1 } ltl p { [] (s == 1) }", [], ["-DBFS"], "p"),
        ("byte s; active proctype P() { s = 1 } never { s == 0 }", [], ["-DBFS"], "never_0"),
    ],
)
def test_saved_output_is_put_under_the_property_that_failed(text, options, switches, name):
    Path("pan.txt").write_text(pan(text, *options, switches=switches))
    for saved in ("m.pml.trail", "pan.txt"):
        assert verdicts(explained(text, "--trace", saved)) == {name: "violated"}


def test_a_breadth_first_trail_under_a_claim_has_a_row_for_each_step():
    pan(text := "byte s; active proctype P() { s = 1; s = 2 } ltl p { [] (s < 2) }", switches=["-DBFS"])
    run = run_of(explained(text, "--trace", "m.pml.trail"), "p")
    assert [step["s"] for step in run["steps"]] == ["0", "1", "2"]
    assert verdicts(explained(text.replace("< 2", "< 3"), "--trace", "m.pml.trail")) == {"run": "unknown"}


def test_a_replay_takes_the_place_of_its_own_search_alone():
    asserting = pan("active proctype P() { assert(false) }")
    Path("log.txt").write_text(asserting + pan(CROSSED) + spin("-t", "-p"))
    outcome = hanrei("explain", "log.txt", "--json", "--no-report")
    found = [(each["name"], len(each["counterexamples"])) for each in outcome.json["properties"]]
    assert found == [("assertions", 0), ("deadlock", 1)]


RACE = "byte x; active proctype Early() { x = 1 } active proctype Late() { x = 2%s }"


@pytest.mark.parametrize("ending", ["", "; false", "; end: x == 9", "; timeout", "; atomic { skip; x == 9 }"])
def test_a_run_that_ends_or_blocks_is_fair(ending):
    """Either process may write last, so x stays at 1 in some runs and at 2 in the others."""
    claims = """
    ltl settles { <> [] (x == 1) } ltl recurs { [] <> (x == 1) } ltl written { <> [] (x > 0) }
    never late { do :: true :: x == 2 -> break od; again: x == 2; accept: x == 2; goto again }"""
    found = verdicts(explained(RACE % ending + claims, "--fair"))
    wanted = {"settles": "violated", "recurs": "violated", "written": "holds", "late": "violated"}
    assert {name: found[name] for name in wanted} == wanted


@pytest.mark.parametrize("options", [(), ("--fair",)])
@pytest.mark.parametrize(
    ("text", "name", "verdict"),
    [
        ("byte x; active proctype P() { end: accept: x == 1 }", "acceptance", "violated"),
        ("byte x; active proctype P() { x = 2; end: accept: x == 1 }", "acceptance", "violated"),
        ("byte x; active proctype P() { accept: x = 2; end: x == 1 }", "acceptance", "holds"),
        ("byte x; active proctype P() { progress: x = 2; end: x == 1 }", "progress", "holds"),
        ("byte x; active proctype P() { progress: x = 2; x = 3 }", "progress", "holds"),
    ],
)
def test_labels_in_a_run_that_ends(text, name, verdict, options):
    assert verdicts(explained(text, *options))[name] == verdict


def test_a_fair_search_leaves_a_loop_in_which_no_round_is_counted():
    text = """byte x; active proctype P() { do :: x = 2 :: x = 0 od } active proctype Q() { x = 2; false }
    active proctype R() { x = 2 } ltl p { <> [] (x == 2) }"""
    assert verdicts(explained(text, "--fair", "--memory", "100"))["p"] == "violated"


def test_pans_own_fairness_proves_no_claim():
    Path("pan.txt").write_text(said := pan(RACE % "" + "ltl p { <> [] (x == 1) }", "-a", "-f"))
    assert "errors: 0" in said and hanrei("explain", "pan.txt", "--no-report").status == 3


@pytest.mark.parametrize(
    "wait",
    [
        "_nr_pr == 1",
        "n == 1 && _pid == 0 && seen == 2",
        "timeout",
        "_last == 1",
        "A[1]@last",
        "A@last && A[1]:mine == 1",
        "pc_value(1) > 1",
        "seen && enabled(1)",
        "c!1; c?eval(_nr_pr)",
    ],
)
def test_a_claim_does_not_change_what_the_model_does(wait):
    outcome = explained(f"""bool bad; byte n, seen; chan c = [1] of {{byte}};
    proctype A() provided (_nr_pr == 2) {{ byte mine = _pid, all = _nr_pr; seen = all; last: skip }}
    init {{ n = run A(); {wait}; bad = true; assert(!bad) }}
    ltl safe {{ [] !bad }}""")
    assert verdicts(outcome)["assertions"] == verdicts(outcome)["safe"] == "violated"
    if "_last" not in wait:  # SPIN's own replay cannot follow that under a claim
        assert run_of(outcome, "safe")["steps"][-1]["bad"] == "1"


def test_no_claim_is_counted_as_a_process():
    outcome = explained("""bool over; proctype A() { skip }
    init { run A(); _nr_pr == 1; over = true; do :: over = true od; progress: skip }
    ltl ends { <> over } ltl few { [] (_nr_pr <= 2) } ltl many { [] (over -> _nr_pr == 2) }""")
    wanted = {"ends": "holds", "few": "holds", "many": "violated", "progress": "violated"}
    assert verdicts(outcome).items() >= wanted.items()
    for name in ("many", "progress"):
        assert any("_nr_pr==1" in label for label in run_of(outcome, name)["labels"])


def test_local_steps_are_still_reduced():
    """In every order, the eight processes would pass over 9 ** 8 states."""
    outcome = explained(
        """proctype P() { byte a[2], b[2], i; a[i] = 1; b[a[i]] = 2; i++; i++; i++; i++; i++; assert(b[1]) }
        init { atomic { run P(); run P(); run P(); run P(); run P(); run P(); run P(); run P() } }""",
        *("--memory", "100"),
    )
    assert verdicts(outcome) == {"assertions": "holds", "deadlock": "holds"}


def test_a_broken_promise_about_a_channel_is_no_fault():
    outcome = explained("""chan q = [2] of { bit };
    active [2] proctype S() { xs q; q!1 } active proctype R() { xr q; q?1; q?1 }""")
    assert verdicts(outcome) == {"assertions": "holds", "deadlock": "holds"}
