"""How the command behaves as a process: signals, pipes, memory, locales and start-up."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support.command import HANREI
from support.processes import ends
from support.tools import EXAMPLES, ROOT, require

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
QUICK = ["--checker", "builtin", "--property", "deadlock"]
MODEL = EXAMPLES / "microwave.uml"
SPIN = ["--checker", "spin", "--property", "deadlock", "--timeout", "300"]
# The programs that never end, and the command that waits for them.
WAITS = {
    "compiler": (["tcc", "gcc"], ["check", MODEL, *SPIN]),
    "nusmv": (["NuSMV"], ["explain", ROOT / "tests/checkers/nusmv/recorded/semaphore.smv"]),
    "plantuml": (["java"], ["check", MODEL, *QUICK]),
    "graphviz": (["dot"], ["check", MODEL, *QUICK]),
    "workers": (["tcc", "gcc", "java"], ["check", MODEL, MODEL, MODEL, *SPIN, "--jobs", "2"]),
    "watch": (["java"], ["check", MODEL, *QUICK, "--watch"]),
}


def started(*arguments, **variables):
    Path("temporary").mkdir()
    return subprocess.Popen(
        [*HANREI, *arguments],
        env={**os.environ, "TMPDIR": str(Path("temporary").resolve()), **variables},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
        **PIPES,
    )


def descendants_once_searching(child):
    while child.poll() is None:
        with suppress(psutil.Error):
            found = psutil.Process(child.pid).children(recursive=True)
            if any(process.name().startswith("pan") for process in found):
                return found
        time.sleep(0.02)
    pytest.fail("SPIN's search never started")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_leaves_no_process_and_no_file(number, status):
    require("spin")
    with started("check", ROOT / "bench/large/ledger-29.uml", *SPIN) as child:
        descendants = descendants_once_searching(child)
        child.send_signal(number)
        out, err = child.communicate(timeout=60)
    assert (child.returncode, out) == (status, b"")
    assert b"Traceback" not in err
    assert psutil.wait_procs(descendants, timeout=10)[1] == []
    assert list(Path().rglob("*")) == [Path("temporary")]


@pytest.mark.parametrize(
    ("case", "number"),
    [
        *((case, signal.SIGKILL) for case in WAITS),
        ("workers", signal.SIGINT),
        ("workers", signal.SIGTERM),
        ("plantuml", signal.SIGINT),
    ],
)
def test_nothing_that_it_starts_outlives_it(case, number, tmp_path_factory):
    programs, command = WAITS[case]
    if "spin" in command:
        require("spin")
    tools = tmp_path_factory.mktemp("tools")
    for name in programs:
        (tools / name).write_text(f"#!/bin/sh\nsleep 600 &\n: > {tools}/{name}.ready\nwait\n")
        (tools / name).chmod(0o755)
    settings = {"PATH": f"{tools}:{os.environ['PATH']}", "HANREI_NUSMV": "", "HANREI_PLANTUML": __file__}
    with started(*command, **settings) as child:
        while not (tools / f"{programs[0]}.ready").exists():
            assert child.poll() is None, child.communicate()
            time.sleep(0.02)
        descendants = psutil.Process(child.pid).children(recursive=True)
        child.send_signal(number)
        _, err = child.communicate(timeout=60)
    assert all(ends(each.pid) for each in descendants)
    assert b"Traceback" not in err
    if number != signal.SIGKILL:
        assert child.returncode == 128 + number
        assert list(Path().rglob("*")) == [Path("temporary")]


def test_sigterm_ends_a_watch_with_its_own_status():
    with started("check", MODEL, *QUICK, "--no-report", "--watch") as child:
        next(line for line in child.stderr if line.startswith(b"Watching"))
        time.sleep(0.2)  # it is then inside the library that waits
        child.terminate()
    assert child.returncode == 143


@pytest.mark.parametrize("megabytes", [32, 60, 110, 180, 240])
def test_lack_of_memory_is_no_verdict_and_no_internal_error(megabytes):
    """`stuck` holds here, and its analysis needs NumPy and SciPy."""
    command = [*HANREI, "check", EXAMPLES / "semaphore.uml", "--checker", "builtin", "--property", "stuck"]
    capped = ["sh", "-c", f'ulimit -v {megabytes << 10}; exec "$@"', "sh", *command, "--no-report"]
    done = subprocess.run(capped, text=True, timeout=120, **PIPES)
    assert (done.returncode, "out of memory" in done.stdout + done.stderr) in ((3, True), (0, False)), done
    assert megabytes > 100 or done.returncode == 3


def test_a_full_standard_output_is_an_error_and_no_verdict():
    with Path("/dev/full").open("wb") as full:
        command = [*HANREI, "check", MODEL, *QUICK, "--no-report"]
        assert subprocess.run(command, stdout=full, stderr=full).returncode == 2
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert all(line.startswith("hanrei: No space left") for line in done.stderr.splitlines())


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*HANREI, "check", EXAMPLES / "philosophers.uml", *QUICK, "--no-report"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("utf8_mode", ["", "0"])
def test_japanese_names_survive_a_c_locale(utf8_mode):
    text = (EXAMPLES / "printer-scanner.uml").read_text(encoding="utf-8")
    Path("設計 1.uml").write_text(text.replace('name="printer"', 'name="印刷機"'), encoding="utf-8")
    shutil.copy(EXAMPLES / "SharedResources.profile.uml", ".")
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": utf8_mode, "HANREI_PLANTUML": "absent"}
    done = subprocess.run([*HANREI, "check", "設計 1.uml", *QUICK], env=environment, **PIPES)
    assert (done.returncode, done.stderr) == (1, b"")
    assert "印刷機".encode("ascii" if utf8_mode else "utf-8", "backslashreplace") in done.stdout
    assert "設計 1".encode("ascii" if utf8_mode else "utf-8", "backslashreplace") in done.stdout
    report = Path("hanrei-out/設計 1/report.html").read_text(encoding="utf-8")
    assert "印刷機" in report and "設計 1.uml" in report and "\ufffd" not in report


def test_help_loads_no_library():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "hanrei", "--help"], text=True, **PIPES)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "check" in done.stdout
    assert "argparse" in imported
    assert not imported & {"pyecore", "lxml", "jinja2", "antlr4", "numpy", "psutil"}
