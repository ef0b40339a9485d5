"""`hanrei explain` on SMV files and on NuSMV's output."""

import json
import subprocess
from pathlib import Path

import pytest
from support.command import hanrei
from support.tools import require

from hanrei.checkers.nusmv.session import find_binary

RECORDED = Path(__file__).parents[2] / "checkers/nusmv/recorded"
MODEL, TEXT, XML = (RECORDED / f"semaphore.{end}" for end in ("smv", "nusmv-2.5.4.txt", "nusmv-2.7.0.xml"))
STARVES = "AG (p1.state = entering -> AF p1.state = critical)"
COUNTER = """MODULE main
IVAR go : boolean;
VAR x : 0..3;
ASSIGN init(x) := 0; next(x) := go ? (x + 1) mod 4 : x;
"""


def explained(*arguments):
    return hanrei("explain", *arguments, "--json", "--no-report")


def of_text(text, name="m.smv"):
    if name.endswith(".smv"):
        require("nusmv")
    Path(name).write_bytes(text.encode())
    return explained(name)


def strands(verdict):
    return {each["formula"]: each["values"] for each in verdict["counterexamples"][0]["timeline"]}


def lasso(specification, values, *marks):
    lines = [f"-- specification {specification}  is false"]
    for number, value in enumerate(values):
        lines += ["-- Loop starts here"] * (number in marks)
        lines += [f"-> State: 1.{number + 1} <-", f"  x = {value}"]
    return of_text("\n".join(lines), "out.txt").json["properties"][0]


@pytest.mark.parametrize("with_model", [False, True])
@pytest.mark.parametrize("path", sorted(RECORDED.iterdir()), ids=lambda path: path.name)
def test_p1_starves_all_round_the_loop(path, with_model):
    if path == MODEL:
        require("nusmv")
    outcome = explained(MODEL, "--trace", path) if with_model and path != MODEL else explained(path)
    verdict = next(each for each in outcome.json["properties"] if each["name"] == STARVES)
    [run] = verdict["counterexamples"]
    assert (outcome.status, run["loop_start"]) == (1, 1)
    assert strands(verdict)["p1.state = entering"] == [False] + [True] * 7
    assert strands(verdict)["p1.state = critical"] == [False] * 8
    assert [step["taken"] for step in run["steps"]] == ["FALSE"] * 4 + ["TRUE"] * 3 + ["FALSE"]
    assert [label[:2] for label in run["labels"][1:]] == ["p1", "p2", "p2", "p2", "p1", "p2", "p2"]


def test_each_specification_has_a_verdict_and_the_page_is_written():
    outcome = hanrei("explain", TEXT, "--out", "out", "--export", "csv")
    assert "All round the loop, p1.state = entering is true and p1.state = critical is false." in outcome.out
    result = json.loads(Path("out/result.json").read_text())
    assert [each["verdict"] for each in result["properties"]] == ["holds", "violated", "violated"]
    assert "p1.admitted" in Path(result["report"]).read_text()
    assert len(list(Path("out").glob("*.csv"))) == 2


def test_output_saved_on_windows_reads_the_same():
    saved = of_text("\ufeff" + TEXT.read_text().replace("\n", "\r\n"), "out.txt")
    assert saved.json["properties"] == explained(TEXT).json["properties"]


def test_xml_alone_gives_the_table_and_asks_for_the_model():
    outcome = of_text(XML.read_text(), "lone.xml")
    [verdict] = outcome.json["properties"]
    assert len(verdict["counterexamples"][0]["steps"]) == 8 and not strands(verdict)
    assert "give the model" in outcome.json["notes"][0]
    assert of_text(XML.read_text()[:900], "cut.xml").status == 2


def test_a_trace_that_is_cut_short_has_no_loop():
    outcome = of_text(TEXT.read_text().partition("-> Input: 1.7")[0], "cut.txt")
    assert outcome.json["properties"][1]["counterexamples"][0]["loop_start"] is None
    assert strands(outcome.json["properties"][1])[STARVES][0] is None


def test_of_several_loop_marks_the_one_that_refutes_is_taken():
    assert lasso("G F x = 1", [0, 1, 0, 0], 0, 2)["counterexamples"][0]["loop_start"] == 2
    assert lasso("F G x = 0", [0, 1, 0, 0], 0, 2)["counterexamples"][0]["loop_start"] == 0


def test_one_run_says_nothing_of_the_others():
    verdict = lasso("AG EF x = 3", [0, 1])
    assert strands(verdict)["EF x = 3"] == [None, None]
    assert "cannot show" in verdict["counterexamples"][0]["explanation"][0]


@pytest.mark.parametrize(
    ("part", "values"),
    [
        ("x mod 2 = 1", [False, True, False, True]),
        ("x in 0 union 2", [True, False, True, False]),
        ("(x - 3) / 2 = -1", [True, True, False, True]),
        ("(x = 0 ? 5 : x) > 1", [True, False, True, False]),
        ("O x = 0", [True, True, True, True]),
        ("Y x = 1", [False, False, True, False]),
        ("O x = 2", [False, None, True, None]),  # false in the first round of the loop alone
        ("x = 2 V x > 0", [False, True, True, True]),
        ("F x = 0 xor x = 1", [True, True, False, True]),
        ("y.z = 1", [None] * 4),
    ],
)
def test_the_values_of_a_part(part, values):
    assert strands(lasso(f"({part}) & FALSE", [0, 1, 2, 1], 1))[part] == values


def test_a_formula_reads_an_input_in_the_state_that_it_leaves():
    [verdict] = of_text(COUNTER + "LTLSPEC G (go -> X x = 0)\n").json["properties"]
    steps = verdict["counterexamples"][0]["steps"]
    for before, after in zip(steps, steps[1:], strict=False):
        assert int(after["x"]) == (int(before["x"]) + (before["go"] == "TRUE")) % 4
    assert verdict["counterexamples"][0]["timeline"][0]["values"][0] is False


def test_an_invariant_of_an_instance():
    text = "MODULE m\nVAR s : {a, b};\nASSIGN init(s) := a;\nINVARSPEC s = a\nMODULE main\nVAR p : m;\n"
    assert strands(of_text(text).json["properties"][0])["s = a"] == [True, False]


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        (COUNTER + "SPEC AG x < 4", 0, "holds"),
        (COUNTER + "FAIRNESS x > 3\nSPEC AG x = 0", 3, "no fair run"),
        (COUNTER + "TRANS x < 3\nSPEC AG x < 3", 3, "no successor"),
        (COUNTER + "TRANS x < 3\nINVARSPEC x < 4", 0, "holds"),
        (COUNTER + "COMPASSION (x = 1, x = 2)\nSPEC EF x = 2", 3, "ignores COMPASSION"),
        (COUNTER, 2, "nothing to check"),
        (COUNTER + "SPEC y", 2, "m.smv:5: "),
        ('#include "other"\n' + COUNTER, 2, "--allow-code"),
    ],
)
def test_exit_statuses(text, status, said):
    outcome = of_text(text)
    assert outcome.status == status and said in outcome.out + outcome.err


def test_a_specification_that_is_printed_on_several_lines():
    cases = "AG case x = 0 : TRUE; TRUE : x < %d; esac"
    outcome = of_text(f"{COUNTER}SPEC {cases % 4}\nSPEC {cases % 3}\n")
    assert [each["verdict"] for each in outcome.json["properties"]] == ["holds", "violated"]
    assert strands(outcome.json["properties"][1])["case x = 0 : TRUE; TRUE : x < 3; esac"] == [True] * 3 + [
        False
    ]


def test_a_specification_with_no_verdict_is_unknown():
    assert of_text("-- specification AG x  is true\n-- specification AG y", "out.txt").status == 3


def test_the_preprocessor_runs_when_allowed():
    assert of_text(f"#define TOP 3\n{COUNTER}SPEC AG x < TOP\n").status == 2
    assert explained("m.smv", "--allow-code").status == 1


def test_a_bounded_search_proves_nothing():
    lines = [f"-- no counterexample found with bound {bound}" for bound in range(3)]
    outcome = of_text("\n".join(lines), "out.txt")
    assert outcome.status == 3 and len(outcome.json["properties"]) == 1


@pytest.mark.parametrize("text", ["", "hello", "*** This is NuSMV 2.5.4\n"])
def test_other_text_is_refused(text):
    outcome = of_text(text, "out.txt")
    assert outcome.status == 2 and "out.txt" in outcome.err


def test_compassion_that_no_run_meets_proves_nothing():
    for goal, status in (("x > 3", 3), ("x = 1", 0)):
        assert of_text(f"{COUNTER}FAIRNESS go\nCOMPASSION (x = 0, {goal})\nLTLSPEC F x = 2").status == status


def test_a_note_says_that_ctl_ignores_compassion():
    assert "COMPASSION" in of_text(f"{COUNTER}COMPASSION (TRUE, x = 1)\nSPEC AF x = 1").json["notes"][0]


@pytest.mark.parametrize(
    "empty", ["The states set", "The intersection of initial set of states and the fair"]
)
def test_every_warning_of_an_empty_set_voids_a_proof(empty):
    saved = f"{empty} of the finite state machine is empty.\n-- specification AG x  is true\n"
    assert of_text(saved, "out.txt").status == 3


def test_the_files_path_is_no_shell_command():
    Path("a b;touch c").mkdir()
    assert of_text(f"#define TOP 3\n{COUNTER}SPEC AG x < TOP\n", "a b;touch c/m.smv").status == 2
    assert explained("a b;touch c/m.smv", "--allow-code").status == 1


@pytest.mark.parametrize("cut", ["| sed '/is true/q'", "| head -n 3", "> /dev/null; kill -9 $$"])
def test_a_run_that_does_not_come_to_its_end_is_unknown(cut, monkeypatch):
    require("nusmv")
    (script := Path("cut").absolute()).write_text(f'#!/bin/sh\n"{find_binary()}" "$@" {cut}\n')
    script.chmod(0o755)
    monkeypatch.setenv("HANREI_NUSMV", str(script))
    assert explained(MODEL).status == 3


def test_saved_output_with_fewer_verdicts_than_the_model_asks_for_is_no_proof():
    Path("cut.txt").write_text("".join(TEXT.read_text().partition("is true\n")[:2]))
    assert explained(MODEL, "--trace", "cut.txt").status == 3


def test_a_formula_that_holds_at_once_is_not_taken_for_a_model_without_states():
    assert of_text(f"{COUNTER}LTLSPEC x = 0\nLTLSPEC F x < 1\nINVARSPEC x < 4").status == 0


STOPS = """MODULE main
VAR k : 0..7;
ASSIGN init(k) := 0; next(k) := case k < 3 : k + 1; k = 4 : 5; TRUE : k; esac;
"""
TRUE, FALSE = "-- invariant k < 5  is true\n", "-- invariant k < 5  is false\n"
BOUND, SPURIOUS = (
    "-- no proof or counterexample found with bound 0\n",
    "-- Counterexample is SPURIOUS at bound 1\n",
)
TENTATIVE = "-- invariant k < 5  is false, a counter-example of size 2 exists\n"


def trace(*values, kind="Counterexample"):
    states = "".join(f"  -> State: 1.{number} <-\n    k = {k}\n" for number, k in enumerate(values, 1))
    return f"Trace Description: BMC {kind}\nTrace Type: {kind}\n{states}"


def told(log, specifications="INVARSPEC k<5"):
    """Each property's name and verdict, and the values of k in its run."""
    Path("m.smv").write_text(STOPS + specifications)
    Path("log.txt").write_text(log)
    return [
        (found["name"], found["verdict"], *(s["k"] for run in found["counterexamples"] for s in run["steps"]))
        for found in explained("m.smv", "--trace", "log.txt").json["properties"]
    ]


@pytest.mark.parametrize(
    "attempt",
    [
        BOUND,
        BOUND + trace(0, 7) + SPURIOUS,
        (BOUND + trace(0, 7) + SPURIOUS + BOUND + trace(0, 1, 6) + SPURIOUS),
        FALSE + trace(0, 7) + SPURIOUS,
        TENTATIVE + trace(0, 7) + "-- Trace could not be completed.\n",
        TENTATIVE + trace(0, 7) + "-- Trace was successfully completed.\n" + SPURIOUS,
        FALSE + trace(0, 7, kind="Abstract Counterexample"),
        trace(0, 7) + SPURIOUS + "nuXmv > show_traces\n" + trace(0, 7),
        "-- invariant k < 5  is unknown\nnuXmv > check_invar\n",
        "-- no counterexample found with bound 9\nnuXmv > check_invar\n",
        "-- cannot prove the invariant k < 5  is true or false : the induction fails\n"
        + trace(4, 5, kind="Failed Induction"),
        trace(0, kind="Simulation") + trace(0, 1, kind="Simulation"),
    ],
)
def test_an_attempt_decides_nothing_and_gives_way_to_a_verdict(attempt):
    assert {verdict for _, verdict, *_ in told(attempt)} == {"unknown"}
    assert told(attempt + TRUE) == [("k < 5", "holds")]
    assert told(attempt + FALSE + trace(0, 2, 5)) == [("k < 5", "violated", "0", "2", "5")]


def test_a_lone_trace_stands_unless_its_specification_has_a_later_verdict():
    other = "-- invariant k < 9  is true\n"
    assert told(trace(0, 7) + TRUE) == [("k < 5", "holds")]
    assert told(trace(0, 7) + other) == [("k<5", "violated", "0", "7"), ("k < 9", "holds")]
    assert told(TENTATIVE + trace(0, 7)) == [("k < 5", "violated", "0", "7")]


def test_a_trace_is_not_given_to_the_verdict_of_another_command():
    assert told(FALSE + trace(0, 1, kind="Simulation")) == [("k < 5", "violated")]
    spoilt = FALSE + trace(0, 7) + "nuXmv > print_current_state\n  k = 1\n" + SPURIOUS
    assert told(spoilt) == [("k < 5", "violated", "0", "7")]


@pytest.mark.parametrize(
    "log",
    [TRUE + TRUE, TRUE + "-- invariant k < 7  is true\n", TRUE + "-- specification k < 2  is true\n"],
    ids=["twice", "another formula", "another kind"],
)
def test_a_proof_of_something_else_does_not_count_for_a_specification(log):
    assert told(log, "INVARSPEC k<5 INVARSPEC k<2")[-1] == ("remaining specifications", "unknown")


@pytest.mark.parametrize(
    ("commands", "specifications", "wanted"),
    [
        ("check_invar_bmc", "INVARSPEC k < 5", [("k < 5", "unknown")]),
        ("check_invar_bmc; check_invar; show_traces", "INVARSPEC k < 5", [("k < 5", "holds")]),
        ("check_invar_bmc_inc", "INVARSPEC k < 5", [("k < 5", "holds")]),
        ("check_ltlspec_sbmc_inc -c", "LTLSPEC G (k < 5)", [("G k < 5", "holds")]),
        ("pick_state; simulate -v -k 2; check_invar", "INVARSPEC k < 5", [("k < 5", "holds")]),
        ("check_invar", "INVARSPEC k < +5", [("k < 5", "holds")]),
        ("check_invar", "INVARSPEC k in {0, 1, 2, 3}", [("k in ((0 union 1) union 2) union 3", "holds")]),
        (
            "check_invar; show_traces -v; show_traces -p 4",
            "INVARSPEC k < 1 INVARSPEC k < 5",
            [("k < 1", "violated", "0", "1"), ("k < 5", "holds")],
        ),
    ],
)
def test_the_log_of_a_session(commands, specifications, wanted):
    require("nusmv")
    Path("m.smv").write_text(STOPS + specifications)
    script = f"go; go_bmc; {commands}; quit;".replace(";", "\n")
    session = subprocess.run([find_binary(), "-int", "m.smv"], input=script, capture_output=True, text=True)
    assert told(session.stdout, specifications) == wanted


def test_exports_need_a_report_as_they_do_for_check():
    refused = explained(TEXT, "--export", "all")
    assert refused.status == 2 and "they need an output folder" in refused.err
