"""Finding the program, its limits, and what happens when it goes wrong."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import psutil
import pytest
from support.arithmetic_systems import op
from support.nusmv import answers, job
from support.step_examples import at, machine, plus, system_of
from support.tools import require

from hanrei.checkers.interface import Exhausted, Found, Undecided
from hanrei.checkers.nusmv import NuSmv
from hanrei.checkers.nusmv.session import find_binary
from hanrei.errors import InternalError
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Livelock, Reach
from hanrei.steps.statements import Assign
from hanrei.steps.system import Trace

LOOP = machine((0, 1), (1, 0))
# It takes 2^30 steps to end.
ENDLESS = system_of(
    {"low": 32767, "high": 32767},
    [
        ("o", "own", op("<", "low", 32767), plus("low", 1)),
        (
            "o",
            "own",
            op("&&", at("low", 32767), op("<", "high", 32767)),
            Assign("low", e.ZERO),
            plus("high", 1),
        ),
    ],
)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a shell script the only NuSMV."""

    def install(script, name="NuSMV"):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("HANREI_NUSMV", str(tmp_path / name))
        return tmp_path / name

    return install


def replying(reply):
    """A script that answers each check with the reply, and each echo as NuSMV does."""
    return f'while read word rest; do case $word in echo) echo "$rest";; check*) {reply};; esac; done'


@pytest.mark.parametrize("name", ["NuSMV", "nusmv", "nuXmv"])
@pytest.mark.parametrize("place", ["on the PATH", "beside Python"])
def test_it_is_found(name, place, install, tmp_path, monkeypatch):
    path = install("echo '*** This is nuXmv 2.1.0 (compiled)'", name)
    monkeypatch.delenv("HANREI_NUSMV")
    monkeypatch.setenv("PATH", str(tmp_path if place == "on the PATH" else tmp_path / "none"))
    monkeypatch.setattr(
        sys, "executable", str(tmp_path / ("python" if place == "beside Python" else "a/python"))
    )
    assert (find_binary(), NuSmv().missing(), NuSmv().version()) == (str(path), None, "nuXmv 2.1.0")


def test_a_wrong_setting_is_named_and_no_other_program_is_taken(monkeypatch):
    monkeypatch.setenv("HANREI_NUSMV", "/no/such/NuSMV")
    assert "/no/such/NuSMV" in NuSmv().missing()
    (answer,) = NuSmv().search(LOOP, [End(e.TRUE)], job())
    assert "/no/such/NuSMV" in answer.reason


def test_the_version():
    require("nusmv")
    assert re.fullmatch(r"(NuSMV|nuXmv) \d+\.\d+\.\d+", NuSmv().version())


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("exit 0", "without a verdict"),
        ("echo out of memory; exit 1", "out of memory"),
        ("kill -s KILL $$", "signal"),
        (replying("echo syntax error"), "syntax error"),
        (replying("echo '-- invariant p is true'; exit"), "without a verdict"),
        (replying("echo '-- invariant p is false'"), "no trace"),
        (replying("echo '-- invariant p is false'; echo '-> State: 1.1 <-'; exit"), "without a verdict"),
    ],
)
def test_a_run_that_goes_wrong_decides_nothing(script, reason, install):
    install(script)
    found = list(NuSmv().search(LOOP, [End(e.TRUE), Livelock()], job()))
    assert [type(answer) for answer in found] == [Undecided, Undecided]
    assert all(reason in answer.reason for answer in found)


@pytest.mark.parametrize("second", ["", "echo '-> State: 1.2 <-'"])
def test_a_trace_that_the_system_does_not_have_is_an_internal_error(second, install):
    install(replying(f"echo '-- invariant p is false'; echo '-> State: 1.1 <-'; {second or ':'}"))
    with pytest.raises(InternalError):
        list(NuSmv().search(LOOP, [End(e.TRUE)], job()))


def test_the_users_start_up_file_is_not_read(tmp_path, monkeypatch):
    (tmp_path / ".nusmvrc").write_text("quit\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert isinstance(answers(LOOP, [End(e.TRUE)])[0], Exhausted)


def test_the_time_limit_ends_a_search_that_has_told_its_progress():
    reports, near = [], Reach(at("low", 2))
    found, undecided = answers(ENDLESS, [End(e.TRUE), near], seconds=1.5, progress=reports.append)
    assert found == Found(near, Trace((0, 0)))
    assert "time limit" in undecided.reason
    assert reports[-1].depth > 2


def test_the_memory_limit():
    assert "memory limit of 1 MB" in answers(ENDLESS, [End(e.TRUE)], megabytes=1)[0].reason


def test_closing_the_search_ends_its_processes():
    require("nusmv")
    before = set(psutil.Process().children())
    search = NuSmv().search(ENDLESS, [End(e.TRUE), Reach(at("low", 2))], job())
    next(search)
    assert set(psutil.Process().children()) > before
    search.close()
    assert set(psutil.Process().children()) <= before


def test_a_search_in_another_thread_can_be_cancelled():
    require("nusmv")
    cancelled, before = Event(), set(psutil.Process().children())
    with ThreadPoolExecutor() as pool:
        search = pool.submit(
            answers, ENDLESS, [End(e.TRUE)], cancelled=cancelled, progress=lambda _: cancelled.set()
        )
        assert isinstance(search.result(timeout=30)[0], Undecided)
    assert set(psutil.Process().children()) <= before


def test_the_bounded_search_answers_while_the_complete_one_is_stuck(install, monkeypatch):
    require("nusmv")
    install(f'case "$*" in *bounded*) exec "{find_binary()}" "$@";; *) exec sleep 60;; esac')
    monkeypatch.setattr("hanrei.checkers.nusmv.racing.HEAD_START", 0)
    query = Reach(at("x", 1))
    assert answers(LOOP, [query]) == [Found(query, Trace((0,)))]


def test_what_was_run_is_kept(tmp_path):
    answers(LOOP, [End(e.TRUE)], keep=tmp_path)
    assert "MODULE main" in (tmp_path / "any_run.smv").read_text()
    assert "check_invar" in (tmp_path / "any_run.commands").read_text()
    assert "is true" in next(tmp_path.glob("*.log")).read_text()
