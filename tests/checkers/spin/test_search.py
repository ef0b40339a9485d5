"""Limits, and tools that are missing or broken: none of them may give a verdict."""

import os
import shutil
import subprocess
import sys
import tempfile

import psutil
import pytest
from support.spin_runs import answers, counters, finds, job
from support.step_examples import at, machine, philosophers, put, system_of

from hanrei.checkers import process
from hanrei.checkers.graph.space import Space
from hanrei.checkers.interface import Exhausted, Found, Undecided
from hanrei.checkers.spin import Spin, pan, search
from hanrei.steps import expressions as e
from hanrei.steps.queries import Ctl, End, Formula, Livelock, Ltl, Reach

ENDLESS = counters(e.INT_MAX, e.INT_MAX)
NEVER = Ltl(Formula("G", (e.binary(">=", e.Var("n0"), e.ZERO),)))
SUMMARY = "Full statespace search for:\nState-vector 28 byte, depth reached 9, errors: 0\n"


def reasons(system, queries, **limits):
    result = answers(system, queries, **limits)
    assert [type(answer) for answer in result] == [Undecided] * len(queries)
    return [answer.reason for answer in result]


def script(folder, name, body):
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)


@pytest.fixture
def first_on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return tmp_path


def fake_pan(folder, body):
    """Puts a compiler first on the PATH whose product is a script."""
    script(folder, "fake", body)
    preprocess = f'[ "$1" = -E ] && exec {shutil.which("tcc") or shutil.which("cc")} "$@"'
    script(folder, "tcc", f"{preprocess}\ncp '{folder}/fake' pan")


def only_on_path(folder, monkeypatch, *programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        (folder / program).symlink_to(shutil.which(program))
    monkeypatch.setenv("PATH", str(folder))


def test_a_run_deeper_than_the_default_stack():
    assert finds(counters(30_000), End(at("n0", 30_000)), Reach(at("n0", -1))) == [True, False]


@pytest.mark.parametrize("query", [End(e.TRUE), Livelock(), NEVER], ids=lambda query: type(query).__name__)
def test_the_memory_limit(query):
    assert "memory limit of 20 MB" in reasons(ENDLESS, [query], megabytes=20)[0]


def test_the_time_limit_and_progress():
    seen = []
    for reason in reasons(ENDLESS, [End(e.TRUE), NEVER], seconds=1.5, megabytes=8000, progress=seen.append):
        assert "time limit" in reason
    assert (
        seen[-1].checker == "spin" and seen[-1].states > 0 and seen[-1].depth > 0 and seen[-1].megabytes > 0
    )


def test_a_graph_too_large_leaves_the_other_queries_their_answers():
    loops = [("", "own", e.TRUE)] * 60
    system = counters(20_000)
    system = system_of({"n0": 20_000}, [("", "own", system.steps[0].guard, *system.steps[0].effect), *loops])
    result = answers(system, [Livelock(), End(e.TRUE)], megabytes=40)
    assert [type(answer) for answer in result] == [Undecided, Exhausted]


def test_a_near_state_is_found_although_the_search_dives_elsewhere():
    near = [Reach(e.all_of(at(name, 0), at(other, 3))) for name, other in (("n0", "n1"), ("n1", "n0"))]
    assert finds(ENDLESS, *near, megabytes=100) == [True, True]


def test_a_long_trace_gives_way_to_a_shortest_one():
    (answer,) = answers(machine(*((n, n + 1) for n in range(200)), (0, 200)), [End(e.TRUE)])
    assert answer.trace.steps == (200,)


def test_answers_come_while_the_search_runs_and_closing_ends_it(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = set(psutil.Process().children(recursive=True))
    running = Spin().search(ENDLESS, [Reach(at("n0", 2)), End(e.TRUE)], job())
    assert isinstance(next(running), Found)
    assert set(psutil.Process().children(recursive=True)) - before
    running.close()
    assert not set(psutil.Process().children(recursive=True)) - before
    assert not list(tmp_path.iterdir())


def test_the_search_stops_when_all_is_answered():
    assert finds(ENDLESS, Reach(at("n0", 2)), megabytes=10**5) == [True]


def test_a_search_that_lasts_starts_again_optimised(first_on_path, tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("gcc is not installed")
    fake_pan(first_on_path, "echo 'found 0: 0'; sleep 100")
    keep = tmp_path_factory.mktemp("keep")
    assert finds(machine((0, 1)), Reach(at("x", 1)), End(at("x", 0)), keep=keep) == [True, False]
    assert "./pan-optimised" in (keep / "commands.txt").read_text()


def test_the_kept_commands_repeat_the_search(tmp_path):
    assert finds(philosophers(2, lefty=True), End(e.TRUE), keep=tmp_path) == [False]
    output = subprocess.run(["sh", "-e", "commands.txt"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "errors: 0" in output


@pytest.mark.parametrize(
    ("output", "status", "reason"),
    [
        ("", 0, "did not report a complete search"),
        (SUMMARY[:-3], 0, "did not report a complete search"),
        (SUMMARY.replace("Full", "Bit"), 0, "did not report a complete search"),
        (SUMMARY.replace("errors: 0", "errors: 1"), 0, "errors: 1"),
        (f"error: max search depth too small\n{SUMMARY}", 0, "memory limit"),
        (f"pan: out of memory\n{SUMMARY}", 0, "memory limit"),
        (f"Warning: Search not completed\n{SUMMARY}", 0, "not completed"),
        (SUMMARY, 3, "status 3"),
        ("found 0: 0", 9, "status 9"),
    ],
)
def test_only_a_full_account_proves_anything(first_on_path, output, status, reason):
    fake_pan(first_on_path, f"printf '{output}'; exit {status}")
    assert reason in reasons(machine((0, 1)), [End(e.TRUE)])[0]


def test_a_claim_needs_a_search_for_cycles(first_on_path):
    fake_pan(first_on_path, f"printf '{SUMMARY}'")
    assert [type(answer) for answer in answers(ENDLESS, [End(e.TRUE), NEVER])] == [Exhausted, Undecided]


def test_pan_killed_in_mid_run(first_on_path):
    fake_pan(first_on_path, "kill -9 $$")
    assert "signal" in reasons(machine((0, 1)), [End(e.TRUE)])[0]


def test_a_state_vector_too_small_is_no_violation(monkeypatch):
    monkeypatch.setattr(pan.PromelaProgram, "vector_size", 8)
    assert "VECTORSZ" in reasons(philosophers(2), [End(e.TRUE)])[0]


def test_a_graph_that_cannot_be_written(monkeypatch):
    if not os.path.exists("/dev/full"):  # noqa: PTH110
        pytest.skip("this system has no device that is always full")
    build = pan.Pan._build
    monkeypatch.setattr(
        pan.Pan, "_build", lambda p: (build(p), (p.folder / pan.EDGES).symlink_to("/dev/full"))
    )
    by_kind = {type(a.query): a for a in answers(machine((0, 1), (1, 0)), [Livelock(), End(e.TRUE)])}
    assert "could not be written" in by_kind[Livelock].reason and isinstance(by_kind[End], Exhausted)


def test_no_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert "absent" in reasons(machine((0, 1)), [End(e.TRUE)])[0]


@pytest.mark.parametrize("status", [0, 1])
def test_a_failed_translation_runs_no_earlier_verifier(first_on_path, status):
    assert finds(machine((0, 1)), End(e.TRUE)) == [True]
    script(first_on_path, "spin", f'[ "$1" = -V ] && echo Spin Version 6.5.2 || echo refused; exit {status}')
    assert "refused" in reasons(machine((0, 1)), [End(e.TRUE)])[0]


def test_another_tool_named_spin_is_passed_over(first_on_path, monkeypatch):
    script(first_on_path, "spin", "echo 'Usage: spin [OPTIONS] COMMAND [ARGS]...'; exit 2")
    assert finds(machine((0, 1)), End(e.TRUE)) == [True]
    monkeypatch.setenv("PATH", str(first_on_path))
    assert "is another tool" in Spin().missing()
    assert "is another tool" in reasons(machine((0, 1)), [End(e.TRUE)])[0]


def test_no_compiler(tmp_path, monkeypatch):
    only_on_path(tmp_path, monkeypatch, "spin")
    assert "C compiler" in Spin().missing()
    assert "C compiler" in reasons(machine((0, 1)), [End(e.TRUE)])[0]


@pytest.mark.parametrize("programs", [("tcc",), ("gcc", "as", "ld")])
def test_either_compiler_is_enough(tmp_path, monkeypatch, programs):
    only_on_path(tmp_path, monkeypatch, "spin", *programs)
    assert finds(system_of({"x": 1}, [("", "own", at("x", 0), put("x", 1))]), End(e.TRUE), Livelock()) == [
        True,
        False,
    ]


def test_a_small_search_imports_nothing_heavy():
    program = """
import sys
from hanrei.steps.queries import End
from support.spin_runs import Spin, counters, e, job
list(Spin().search(counters(3), [End(e.TRUE)], job()))
print({"numpy", "scipy", "hanrei.checkers.automata"} & sys.modules.keys())
"""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "set()\n"


def test_a_search_cut_short_says_what_accounts_for_its_states():
    system = counters(3, e.INT_MAX, 0)
    (reason,) = reasons(system, [End(e.TRUE)], megabytes=40)
    assert "the variables n1 (" in reason and "n2" not in reason
    assert reason.endswith("Try fewer values for n1, fewer objects, or --hunt to look for faults")


@pytest.mark.parametrize(("bytes_an_edge", "claims"), [(60, 1), (2**40, 3)], ids=["fits", "too large"])
def test_slow_formulas_share_a_graph_if_it_fits(monkeypatch, tmp_path, bytes_an_edge, claims):
    monkeypatch.setattr(search, "GRAPH_PAYS", 0)
    monkeypatch.setattr(pan, "BYTES_AN_EDGE", bytes_an_edge)
    formulas = [Ltl(Formula("G", (e.negate(at("x", value)),))) for value in (5, 1, 7)]
    assert finds(machine((0, 1)), *formulas, keep=tmp_path) == [False, True, False]
    assert (tmp_path / "commands.txt").read_text().count("-E -a") == claims


def test_one_verifier_serves_all_formulas(monkeypatch, tmp_path):
    monkeypatch.setattr(search, "GRAPH_PAYS", 1000)
    formulas = [Ltl(Formula("G", (e.negate(at("x", value)),))) for value in (5, 1, 7)]
    assert finds(machine((0, 1)), *formulas, keep=tmp_path) == [False, True, False]
    assert (tmp_path / "commands.txt").read_text().count(".pml") == 1


@pytest.mark.parametrize("hunts", [False, True])
def test_every_part_of_the_driver_compiles_with_gcc(tmp_path, monkeypatch, hunts):
    only_on_path(tmp_path, monkeypatch, "spin", "gcc", "as", "ld")
    query = End(e.TRUE) if hunts else Ctl(Formula("EG", (at("x", 0),)))
    result = answers(machine((0, 1)), [query, Ltl(Formula("G", (at("x", 0),)))], hunts=hunts)
    assert [type(answer) for answer in result] == [Found, Found]


@pytest.mark.parametrize("hook", ["vprintf(fmt, args);", "hasher(cp, om);"])
def test_a_verifier_that_bypasses_the_driver_proves_nothing(monkeypatch, hook):
    run = pan.Pan._run

    def as_another_version(self, command):
        result, code = run(self, command), self.folder / "pan.c"
        code.write_text(code.read_text().replace(hook, ""))
        return result

    monkeypatch.setattr(pan.Pan, "_run", as_another_version)
    (reason,) = reasons(machine((0, 1)), [End(at("x", 0))])
    assert "does not report to hanrei" in reason


@pytest.mark.parametrize(
    ("line", "spoilt"),
    [
        (
            "if (step >= 0) put_edge(source, step, stored",
            "if (step >= 0 && !stored) put_edge(source, step, stored",
        ),
        ("memcmp(&stored->state, state, size)", "1"),
        ("step < 0 ? source : state_count++", "step < 0 ? source : state_count++ / 2"),
        ("    hasher = on_state;", ""),
    ],
    ids=["edges are lost", "a state is numbered twice", "states share a number", "pan bypasses the hook"],
)
def test_a_graph_that_disagrees_with_pans_counts_proves_nothing(line, spoilt, monkeypatch):
    system, query, write = counters(3, 3), Ctl(Formula("AG", (Formula("EF", (at("n0", 3),)),))), process.write
    assert finds(system, query) == [False]
    monkeypatch.setattr(
        process, "write", lambda folder, name, text, job: write(folder, name, text.replace(line, spoilt), job)
    )
    assert "but SPIN counted" in reasons(system, [query])[0]


@pytest.mark.parametrize("operator", ["EF", "AG"])
def test_ctl_needs_no_state_from_the_interpreter(operator, monkeypatch):
    """Both are labelled as E[true U ...], whose `true` is no atom of the query."""
    monkeypatch.setattr(Space, "take", lambda *arguments: pytest.fail("a state is rebuilt"))
    query = Ctl(Formula(operator, (at("n0", 3),)))  # n0 counts up to 3, so it is 3 at last but not at first
    assert finds(counters(3, 3), query) == [operator == "AG"]


def test_the_graph_agrees_with_pans_counts_after_its_hash_table_has_grown(monkeypatch, tmp_path):
    monkeypatch.setattr(pan.Pan, "_hash_bits", 10)
    assert finds(counters(250, 250), Livelock(), keep=tmp_path) == [False]
    assert "resizing hashtable" in (tmp_path / "pan.log").read_text()
