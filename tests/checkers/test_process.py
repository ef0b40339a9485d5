import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest
from support.processes import ends

from hanrei.checkers.interface import Job
from hanrei.checkers.process import OUT_OF_TIME, Child, Refusal, out_of_memory, run, workspace, write
from hanrei.runtime import process_groups

WITH_GRANDCHILD = ["sh", "-c", "sleep 60 & echo $!; wait"]


def job(seconds=30.0, megabytes=1000, keep=None):
    return Job(time.monotonic() + seconds, megabytes, keep)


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


def test_only_a_program_s_own_status_is_a_refusal(tmp_path):
    own, killed = (run(["sh", "-c", script], tmp_path, job())[1] for script in ("exit 3", "kill -9 $$"))
    late = run(["sleep", "60"], tmp_path, job(seconds=0.05))[1]
    assert [isinstance(failure, Refusal) for failure in (own, killed, late)] == [True, False, False]
    assert killed and late


def test_a_missing_program_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        Child([str(tmp_path / "absent")], tmp_path, job())


def test_a_line_that_never_ends_is_held_back_whatever_the_status(tmp_path):
    with Child(["printf", "found 1\\r\\nfound 2"], tmp_path, job()) as child:
        assert (list(child.lines()), child.unfinished, child.failure) == (["found 1"], "found 2", None)


def test_much_output_arrives_whole(tmp_path):
    lines, failure = run(["seq", "500000"], tmp_path, job(seconds=300))
    assert (lines == [str(number + 1) for number in range(500_000)], failure) == (True, None)


def test_a_process_that_leaves_the_family_cannot_hold_the_search_up(tmp_path):
    script = "import subprocess as s; print(s.Popen(['sleep', '600'], start_new_session=True).pid)"
    limited = job(seconds=300)
    with Child([sys.executable, "-c", script], tmp_path, limited) as child:
        lines = child.lines()
        runaway = psutil.Process(int(next(lines)))
        try:
            limited.cancelled.set()
            assert (list(lines), child.failure) == ([], OUT_OF_TIME)
        finally:
            runaway.kill()


@pytest.mark.parametrize(
    "guard", [process_groups.GUARD, None], ids=["by its group", "one by one, as on Windows"]
)
def test_the_deadline_ends_the_whole_family(tmp_path, monkeypatch, guard):
    monkeypatch.setattr(process_groups, "GUARD", guard)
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
