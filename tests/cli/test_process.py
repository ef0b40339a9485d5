"""How the command behaves as a process: signals, pipes, locales and start-up."""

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
from support.tools import EXAMPLES, ROOT, require

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
QUICK = ["--checker", "builtin", "--property", "deadlock"]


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
    Path("temporary").mkdir()
    with subprocess.Popen(
        [*HANREI, "check", ROOT / "bench/large/ledger-29.uml", "--checker", "spin", "--property", "deadlock"],
        env={**os.environ, "TMPDIR": str(Path("temporary").resolve())},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
        **PIPES,
    ) as child:
        started = descendants_once_searching(child)
        child.send_signal(number)
        out, err = child.communicate(timeout=60)
    assert (child.returncode, out) == (status, b"")
    assert b"Traceback" not in err
    assert psutil.wait_procs(started, timeout=10)[1] == []
    assert list(Path().rglob("*")) == [Path("temporary")]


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
    assert "印刷機" in Path("hanrei-out/設計 1/report.html").read_text(encoding="utf-8")


def test_help_loads_no_library():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "hanrei", "--help"], text=True, **PIPES)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "check" in done.stdout
    assert "argparse" in imported
    assert not imported & {"pyecore", "lxml", "jinja2", "antlr4", "numpy", "psutil"}
