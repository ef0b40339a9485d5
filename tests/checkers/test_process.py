import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

from hanrei.checkers.interface import Job
from hanrei.checkers.process import OUT_OF_TIME, Child, out_of_memory, run, workspace, write

WITH_GRANDCHILD = ["sh", "-c", "sleep 60 & echo $!; wait"]


def job(seconds=30.0, megabytes=1000, keep=None):
    return Job(time.monotonic() + seconds, megabytes, keep)


def ends(pid):
    with suppress(psutil.NoSuchProcess):
        for _ in range(500):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.01)
        return False
    return True


def test_output_and_command_are_kept(tmp_path):
    with workspace() as folder:
        write(folder, "in.txt", "é\n", job(keep=tmp_path))
        result = run(["sh", "-c", "cat in.txt; printf b >&2"], folder, job(keep=tmp_path))
    assert result == (["é", "b"], None)
    assert (tmp_path / "commands.txt").read_text() == "sh -c 'cat in.txt; printf b >&2'\n"
    assert (tmp_path / "sh.log").read_bytes() == "é\nb".encode()
    assert (tmp_path / "in.txt").exists() and not folder.exists()


def test_a_failure_is_told_and_a_cut_line_dropped(tmp_path):
    result = run(["sh", "-c", "printf 'a\\nerrors: 1'; exit 3"], tmp_path, job())
    assert result == (["a"], "sh failed with status 3: a errors: 1")
    assert "signal" in run(["sh", "-c", "kill -9 $$"], tmp_path, job())[1]


def test_a_missing_program_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        Child([str(tmp_path / "absent")], tmp_path, job())


def test_the_deadline_ends_the_whole_group(tmp_path):
    ticks = []
    with Child(WITH_GRANDCHILD, tmp_path, job(seconds=1)) as child:
        (pid,) = child.lines(lambda: ticks.append(child.seconds))
        assert child.failure == OUT_OF_TIME
        assert ends(int(pid))
    assert ticks


def test_the_memory_limit_holds_while_nobody_reads(tmp_path):
    small = job(megabytes=30)
    with Child(
        [sys.executable, "-c", "import time; a = b'x' * 60_000_000; time.sleep(60)"], tmp_path, small
    ) as c:
        assert c.failure == out_of_memory(small)


def test_closing_a_generator_ends_the_whole_group(tmp_path):
    def lines():
        with Child(WITH_GRANDCHILD, tmp_path, job()) as child:
            yield from child.lines()

    generator = lines()
    pid = int(next(generator))
    generator.close()
    assert ends(pid)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_its_parent(tmp_path, ending):
    script = f"""
import pathlib, signal, time
from hanrei.checkers.process import Child, Job
signal.signal(signal.SIGINT, signal.default_int_handler)
with Child({WITH_GRANDCHILD}, pathlib.Path(), Job(time.monotonic() + 60, 1000)) as child:
    for line in child.lines():
        print(line, flush=True)
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        pid = int(parent.stdout.readline())
        parent.send_signal(ending)
    assert ends(pid)


def test_another_thread_cancels_a_job(tmp_path):
    cancellable = job(seconds=1000)
    threading.Timer(0.05, cancellable.cancelled.set).start()
    assert run(["sleep", "100"], tmp_path, cancellable)[1] == OUT_OF_TIME
    assert cancellable.seconds_left == 0
