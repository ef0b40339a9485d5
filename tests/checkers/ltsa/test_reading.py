"""Hand-written FSP, and saved output."""

import time
from pathlib import Path

import pytest
from support.tools import require, shared

from hanrei.checkers.handwritten import Task
from hanrei.checkers.interface import Job
from hanrei.checkers.ltsa import Ltsa
from hanrei.errors import InputError

RECORDED = Path(__file__).with_name("recorded")
LAMP, OUTPUT = RECORDED / "lamp.lts", (RECORDED / "lamp.txt").read_text()
VERDICTS = {
    "ROOM safety": "holds",
    "ROOM ALONE": "holds",
    "ROOM NEVER_BOB": "violated",
    "ROOM ANN_GETS_IT": "violated",
}


def task(model=None, **options):
    return Task(Job(time.monotonic() + 60, 1000), model, **options)


def run(model, **options):
    return {outcome.name: outcome for outcome in Ltsa().reader().run(task(model, **options))}


def parse(text):
    return list(Ltsa().reader().parse(text, Path("saved.txt"), task()))


@pytest.mark.parametrize("is_recorded", [True, False], ids=["recorded", "real"])
def test_the_lamp(java, is_recorded):
    java(OUTPUT) if is_recorded else require("ltsa")
    outcomes = run(LAMP)
    assert {name: outcome.verdict for name, outcome in outcomes.items()} == VERDICTS
    (exchange,) = outcomes["ROOM NEVER_BOB"].evidence.exchanges
    assert (exchange.sender, exchange.text, exchange.receiver) == ("bob", "on", "lamp")
    starving = outcomes["ROOM ANN_GETS_IT"].evidence
    assert set(starving.actors[starving.table.loop_start + 1 :]) == {"bob"}


def test_fair_choice_hides_the_starvation():
    require("ltsa")
    assert run(LAMP, is_fair=True)["ROOM ANN_GETS_IT"].verdict == "holds"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saved_output(newline):
    saved = OUTPUT.replace("\n", newline)
    assert Ltsa().reader().recognises(saved)
    assert {outcome.name: outcome.verdict for outcome in parse(saved)} == VERDICTS


def test_other_text_is_not_recognised():
    assert not Ltsa().reader().recognises("pan: invalid end state\n-- specification x is true\n")


def test_saved_output_that_is_cut_short_is_unknown():
    assert [outcome.verdict for outcome in parse(OUTPUT[: OUTPUT.rindex("Cycle in")])][-1] == "unknown"


@pytest.mark.parametrize(
    ("name", "verdict", "actors", "loop_start"),
    [("clean", "holds", "", None), ("deadlock", "violated", "ab", None), ("progress", "violated", "bbbb", 0)],
)
def test_the_office(name, verdict, actors, loop_start):
    (outcome,) = parse(shared(f"checker-output/office.ltsa-3.0-{name}.txt").read_text())
    assert outcome.verdict == verdict
    if actors:
        assert ("".join(outcome.evidence.actors), outcome.evidence.table.loop_start) == (actors, loop_start)


def test_a_syntax_error_names_its_line(tmp_path):
    require("ltsa")
    (model := tmp_path / "m.lts").write_text("A = (a -> A).\nB = (b -> .\n")
    with pytest.raises(InputError, match=r"m\.lts:2: .*expected"):
        run(model)


def test_a_model_with_no_composition_is_all_its_processes(tmp_path):
    require("ltsa")
    (model := tmp_path / "m.lts").write_bytes("\ufeffA = (x -> y -> A).\r\nB = (y -> x -> B).".encode())
    assert run(model)["DEFAULT safety"].verdict == "violated"


def test_import_needs_leave(tmp_path):
    (model := tmp_path / "m.lts").write_text('A = (a -> A).\nimport B = "other.aut"\n')
    with pytest.raises(InputError, match=r"m\.lts:2: `import`"):
        run(model)


def test_a_property_that_no_composition_has_is_not_passed_in_silence(tmp_path):
    require("ltsa")
    text = "P = (a -> b -> P).\nproperty Q = (b -> a -> Q).\nproperty R = (a -> R).\n||S = (x.y:P || R)."
    (model := tmp_path / "m.lts").write_text(text)
    assert {name: each.verdict for name, each in run(model).items()} == {"S safety": "holds", "Q": "unknown"}


def test_a_composition_with_brackets_in_its_parameters_is_checked(tmp_path):
    require("ltsa")
    (model := tmp_path / "m.lts").write_text("P = (a -> P).\nQ = STOP.\n||S = (P).\n||T(N=(1)) = (Q).")
    assert run(model)["T safety"].verdict == "violated"


def test_a_note_says_what_saved_output_leaves_open():
    list(
        Ltsa().reader().parse("LTL Property Check...\nNo labeled acceptance states.", Path(), asked := task())
    )
    assert any("if runs can end" in note for note in asked.notes)


@pytest.mark.parametrize(
    ("way_out", "verdict"), [("b -> P", "holds"), ("END", "unknown"), ("STOP", "unknown")]
)
def test_an_assertion_is_not_proved_where_runs_can_end(way_out, verdict, tmp_path):
    require("ltsa")
    (model := tmp_path / "m.lts").write_text(f"P = (b -> P | a -> {way_out}).\n||S = (P).\nassert B = []<> b")
    assert run(model)["S B"].verdict == verdict


def composed(parts="P"):
    return f"Composition:\nS = {parts}\n"


CLEAN, DEADLOCK = (
    f"Analysing...\n{result}\nAnalysed in: 1ms\n"
    for result in ("No deadlocks/errors", "Trace to DEADLOCK:\n\ta")
)
SUPERTRACE = "Analysing using Supertrace (Depth bound 9)...\n%s\nAnalysed using Supertrace in: 1ms\n"
NO_CYCLE = "LTL Property Check...\nNo LTL Property violations detected.\nLTL Property Check in: 1ms\n"
FORMULA = "Formula !B = (true U b)\n"


@pytest.mark.parametrize(
    ("saved", "verdicts"),
    [
        (composed() + SUPERTRACE % "No deadlocks/errors", ["S safety unknown"]),
        (
            composed() + SUPERTRACE % "Trace to DEADLOCK:\n\ta" + CLEAN,
            ["S safety violated", "S safety holds"],
        ),
        (FORMULA + composed() + CLEAN, ["S safety holds"]),
        (FORMULA + composed("P || B") + NO_CYCLE, ["S B holds"]),
        (
            composed() + DEADLOCK + FORMULA + composed("P || B") + NO_CYCLE,
            ["S safety violated", "S B unknown"],
        ),
    ],
    ids=["partial", "partial, with a fault", "formula not composed", "formula", "formula where runs end"],
)
def test_each_saved_check_speaks_for_itself(saved, verdicts):
    assert [f"{outcome.name} {outcome.verdict}" for outcome in parse(saved)] == verdicts


def test_the_traces_of_several_violations_are_kept_apart():
    violation = (
        "Progress violation: {}\nTrace to terminal set of states:\n\t{}\nCycle in terminal set:\n\tz\n"
    )
    saved = "Progress Check...\n" + violation.format("A", "x") + violation.format("B", "y")
    outcomes = parse(saved + "Progress Check in: 1ms")
    assert [outcome.evidence.table.labels for outcome in outcomes] == [["", "x", "z"], ["", "y", "z"]]
