"""A checker that is killed, cut short or starved gives `unknown` or an error, and never a wrong verdict.

Every design here is violated. HANREI_CUTS=1000 cuts the output at every line and within every line.
"""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from support.command import hanrei
from support.tools import EXAMPLES, ROOT, require

from hanrei import checkers
from hanrei.checkers import process
from hanrei.checkers.graph.space import Space
from hanrei.runtime.process_groups import ProcessGroup
from hanrei.steps.exploration import Exploration

CUTS = int(os.environ.get("HANREI_CUTS", 3))
RACE = """byte inside;
active [2] proctype user() { inside++; assert(inside == 1); inside-- }
ltl alone { [] (inside < 2) }
"""
DEADLOCK = ["check", EXAMPLES / "printer-scanner-plain.uml", "--property", "deadlock", "--max-deadlocks", 1]
STUCK = ["check", EXAMPLES / "partial-deadlock.uml", "--property", "stuck"]
STARVING = "G F p1.state = critical"
LTL = ["check", EXAMPLES / "semaphore.uml", "--formula", STARVING, "--property", STARVING]
# For each: the checker, its program that searches, the command, and the names that truly hold.
CASES = {
    "spin": ("spin", "pan", [*DEADLOCK, "--checker", "spin"], []),
    "spin graph": ("spin", "pan", [*STUCK, "--checker", "spin"], []),
    "spin claim": ("spin", "pan", [*LTL, "--checker", "spin"], []),
    "swarm": ("spin", "pan", [*DEADLOCK, "--hunt"], []),
    "nusmv": ("nusmv", "NuSMV", [*DEADLOCK, "--checker", "nusmv"], []),
    "ltsa": ("ltsa", "java", [*DEADLOCK, "--checker", "ltsa"], []),
    "pml": ("spin", "pan", ["explain", "race.pml"], ["deadlock"]),
    "smv": (
        "nusmv",
        "NuSMV",
        ["explain", ROOT / "tests/checkers/nusmv/recorded/semaphore.smv"],
        ["AG !(p1.state = critical & p2.state = critical)"],
    ),
    "lts": (
        "ltsa",
        "java",
        ["explain", ROOT / "tests/checkers/ltsa/recorded/lamp.lts"],
        ["ROOM safety", "ROOM ALONE"],
    ),
}
KILL = "kill -9 $$"
# The pipe is named, so that the program can be stopped while it waits for input.
CUT = """exec 3<&0; mkfifo pipe$$; "$@" <&3 >pipe$$ 2>&1 &
dd if=pipe$$ bs=1 count={} 2>/dev/null; kill -9 $! 2>/dev/null; {}"""


@pytest.fixture
def sabotaged(monkeypatch):
    """Runs a case, with each program whose name matches put into a shell script as "$@"."""
    Path("race.pml").write_text(RACE)

    def run(case, programs, script):
        def start(command, **options):
            if re.match(programs, Path(command[0]).name, re.IGNORECASE) and "-h" not in command:
                hit.append(command)
                command = ["sh", "-c", script, "sh", *command]
            return ProcessGroup(command, **options)

        checker, _, command, holding = CASES[case]
        require(checker)
        hit = []
        monkeypatch.setattr(process, "ProcessGroup", start)
        outcome = hanrei(*command, "--json", "--no-report", "--timeout", 300)
        assert hit
        assert outcome.status in (1, 3), (script, outcome.err)
        verdicts = outcome.json["properties"] if outcome.out else []
        for each in verdicts:
            truth = "holds" if each["name"] in holding else "violated"
            assert each["verdict"] == truth or (each["verdict"] == "unknown" and each["reason"]), script
        assert verdicts or outcome.err
        return outcome

    return run


@pytest.mark.parametrize("case", CASES)
def test_a_search_that_is_killed_is_unknown(sabotaged, case):
    outcome = sabotaged(case, CASES[case][1], KILL)
    assert outcome.status == 3
    assert "signal" in outcome.out


@pytest.mark.parametrize("case", ["spin", "pml"])
@pytest.mark.parametrize("programs", ["spin", "tcc|gcc|clang|cc"])
def test_a_translator_or_compiler_that_is_killed_is_unknown(sabotaged, case, programs):
    outcome = sabotaged(case, programs, KILL)
    assert outcome.status == 3
    assert "signal" in outcome.out + outcome.err


@pytest.mark.parametrize("case", [each for each in CASES if each != "swarm"])  # which never says `holds`
def test_output_that_is_cut_short_proves_nothing(sabotaged, case, tmp_path):
    program = CASES[case][1]
    recording = f'{{ "$@" 2>&1 | tee /dev/fd/3 > {tmp_path}/output$$; }} 3>&1'
    assert sabotaged(case, program, recording).status == 1
    record = max(tmp_path.glob("output*"), key=lambda path: path.stat().st_size)
    output = record.read_bytes()
    ends = [found.end() for found in re.finditer(b"\n", output)]
    everywhere = sorted({0, *ends, *(max(0, end - 2) for end in ends)})
    after_good_news = [
        found.end() for found in re.finditer(rb"(?:is true|errors: 0|Analysed in.*)\n", output)
    ]
    replay = f"set -- cat {record}; " if program == "java" else ""  # it takes seconds to start
    for cut in {*everywhere[:: max(1, len(everywhere) // CUTS)], *after_good_news[:1], max(0, ends[0] - 2)}:
        sabotaged(case, program, replay + CUT.format(cut, "exit 0"))
    sabotaged(case, program, replay + CUT.format(len(output) // 2, KILL))


@pytest.mark.parametrize("case", ["spin", "swarm", "nusmv", "ltsa", "pml", "lts"])
def test_a_search_without_memory_is_unknown(sabotaged, case):
    assert sabotaged(case, CASES[case][1], 'ulimit -v 4500; exec "$@"').status == 3


@pytest.mark.parametrize(
    ("programs", "blocks"), [("spin", 8), ("spin", 400), ("tcc|gcc|clang|cc", 8), ("pan", 1)]
)
def test_files_that_are_cut_short_are_unknown(sabotaged, programs, blocks):
    script = f"trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""
    assert sabotaged("spin graph", programs, script).status == 3


def test_a_full_temporary_folder_is_named(sabotaged, monkeypatch):
    monkeypatch.setattr(
        process.tempfile, "TemporaryFile", lambda dir: os.fdopen(os.open("/dev/full", os.O_WRONLY), "wb")
    )
    outcome = sabotaged("spin", "spin", 'exec "$@"')
    assert outcome.status == 3
    assert re.search("No space left on device.*TMPDIR", outcome.json["properties"][0]["reason"])


@pytest.mark.parametrize("place", [(Exploration, "expand"), (Space, "enabling")], ids=["search", "analysis"])
def test_the_builtin_checker_without_memory_is_unknown(monkeypatch, place):
    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr(*place, fail)
    outcome = hanrei(*STUCK, "--checker", "builtin", "--no-report", "--json")
    [stuck] = outcome.json["properties"]
    assert (outcome.status, stuck["verdict"], "out of memory" in stuck["reason"]) == (3, "unknown", True)


def test_a_worker_that_is_killed_leaves_its_model_unknown(monkeypatch):
    def search(self, system, queries, job):
        os.kill(os.getpid(), signal.SIGKILL)

    monkeypatch.setattr(type(checkers.load("builtin")), "search", search)
    outcome = hanrei(*DEADLOCK[:2], *DEADLOCK[1:], "--checker", "builtin", "--no-report", "--json")
    assert (outcome.status, outcome.json["properties"]) == (3, [])
    assert ["killed" in each["error"] for each in outcome.json["models"]] == [True, True]


@pytest.mark.parametrize("case", ["spin", "swarm", "pml"])
def test_without_a_compiler_spin_is_refused(case, tmp_path, monkeypatch):
    require("spin")
    Path("race.pml").write_text(RACE)
    Path("spin").symlink_to(shutil.which("spin"))
    monkeypatch.setenv("PATH", str(tmp_path))
    outcome = hanrei(*CASES[case][2], "--no-report")
    assert (outcome.status, outcome.out) == (2, "")
    assert "needs a C compiler" in outcome.err


def test_another_spin_is_asked_once_and_elsewhere_and_then_passed_over_or_named(tmp_path, monkeypatch):
    """PyPI's `spin` loads the code that a pyproject.toml in its working folder names."""
    require("spin")
    (other := tmp_path / "bin/spin").parent.mkdir()
    other.write_text(f"#!/bin/sh\npwd >> {tmp_path}/asked\necho 'Could not load configuration' >&2; exit 1\n")
    other.chmod(0o755)
    monkeypatch.setenv("PATH", str(other.parent), prepend=os.pathsep)
    assert "violated (spin)" in hanrei(*CASES["spin"][2], "--no-report").out
    assert Path("asked").read_text() == f"{other.parent}\n"
    monkeypatch.setenv("PATH", str(other.parent))
    outcome = hanrei(*CASES["spin"][2], "--no-report")
    assert outcome.status == 2
    assert f"{other} is another tool" in outcome.err


def test_an_old_spin_is_named(tmp_path, monkeypatch):
    Path("spin").write_text("#!/bin/sh\necho 'Spin Version 6.4.9 -- 17 December 2018'\n")
    Path("spin").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "is SPIN 6.4.9, and hanrei needs 6.5" in checkers.load("spin").missing()


def test_ltsa_runs_from_and_in_folders_with_japanese_names(tmp_path, monkeypatch):
    require("ltsa")
    folder = tmp_path / "検査 用"
    folder.mkdir()
    shutil.copy(os.environ["HANREI_LTSA"], folder / "ltsa.jar")
    monkeypatch.setenv("HANREI_LTSA", str(folder / "ltsa.jar"))
    monkeypatch.setattr(process.tempfile, "tempdir", str(folder))
    assert hanrei(*CASES["ltsa"][2], "--no-report").status == 1
