"""A cluster on loopback gives the results of a local run, also when it loses a worker."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import dask
import psutil
import pytest
from distributed import Client, LocalCluster
from support.spin_runs import counters, job
from support.tools import EXAMPLES, require

import hanrei
from hanrei import checkers
from hanrei.checkers.interface import Declined, Found, Undecided
from hanrei.engine.cluster import connected, orders, parcels, remote
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Reach

LEDGER = Path(__file__).parents[3] / "bench/large/ledger-29.uml"


def on_loopback(workers):
    """Even with no dashboard, a scheduler serves HTTP, by default on port 8787."""
    http = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", **http)


@pytest.fixture(scope="module")
def cluster():
    require("spin")
    with on_loopback(2) as local:
        yield local


def summary(result):
    verdicts = [(each.name, each.verdict, len(each.counterexamples)) for each in result.properties]
    return verdicts, sorted(finding.text for finding in result.findings)


@pytest.mark.parametrize("name", ["recorders", "semaphore", "microwave"])
def test_the_results_are_those_of_a_local_run(cluster, name):
    model = EXAMPLES / f"{name}.uml"
    remote = hanrei.check(model, checker="spin", cluster=cluster.scheduler_address, timeout=120)

    assert summary(remote) == summary(hanrei.check(model, checker="spin", timeout=120))


def test_a_hunt_runs_on_the_workers(cluster):
    options = {"properties": ["deadlock"], "hunt": True, "max_deadlocks": 1}
    result = hanrei.check(EXAMPLES / "philosophers.uml", cluster=cluster.scheduler_address, **options)

    assert result.properties[0].verdict == "violated"


def test_a_search_survives_the_death_of_its_worker(cluster):
    options = {
        "checker": "spin",
        "properties": ["deadlock"],
        "timeout": 300,
        "cluster": cluster.scheduler_address,
    }
    with Client(cluster, set_as_default=False) as client, ThreadPoolExecutor() as pool:
        while any(client.processing().values()):
            time.sleep(0.05)
        check = pool.submit(hanrei.check, LEDGER, **options)
        while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
            assert not check.done()
            time.sleep(0.05)
        os.kill(client.run(os.getpid, workers=busy)[busy[0]], signal.SIGKILL)

        assert check.result().properties[0].verdict == "holds"


def test_an_address_that_is_none_is_bad_input():
    with pytest.raises(hanrei.InputError, match="cannot be reached"):
        hanrei.check(EXAMPLES / "microwave.uml", cluster="nonsense://")


def test_the_checkers_keep_their_order_and_the_workers_tell_their_version(cluster, monkeypatch):
    version = checkers.load("spin").version()
    monkeypatch.setenv("PATH", "")
    with connected(cluster.scheduler_address) as load:
        assert [each.name for each in checkers.every(load)] == ["spin", "nusmv", "ltsa", "builtin"]
        assert load("ltsa").is_stand_in and not load("ltsa").uses_reductions
        assert load("spin").version() == version != checkers.load("spin").version()


def test_what_a_worker_declines_can_go_to_the_next_checker():
    declined = Declined(End(e.TRUE), "too large")
    assert parcels.unpack_answer(parcels.pack_answer(declined), declined.query) == declined


def test_a_worker_with_other_code_is_refused_at_the_start(cluster):
    def pretend(other):
        orders.fingerprint.cache_clear()
        with patch.object(Path, "read_text", return_value="other code") if other else nullcontext():
            orders.fingerprint()

    with Client(cluster, set_as_default=False) as client:
        client.run(pretend, True, workers=list(client.nthreads())[:1])
        try:
            with (
                pytest.raises(hanrei.InputError, match="another version"),
                connected(client.scheduler.address),
            ):
                pass
        finally:
            client.run(pretend, False)


def test_a_worker_with_other_code_that_joins_later_answers_nothing(cluster, monkeypatch):
    with connected(cluster.scheduler_address) as load:
        monkeypatch.setattr(remote, "fingerprint", lambda: "other")
        (answer,) = load("spin").search(counters(1), [End(e.FALSE)], job())
    assert isinstance(answer, Undecided) and "another version" in answer.reason


def test_the_client_opens_no_port(cluster):
    def listening():
        return {
            each.laddr for each in psutil.Process().net_connections() if each.status == psutil.CONN_LISTEN
        }

    before = listening()
    with connected(cluster.scheduler_address):
        assert listening() == before


def test_a_scheduler_that_is_lost_in_mid_search_leaves_it_undecided(monkeypatch):
    require("spin")
    monkeypatch.setattr("hanrei.engine.cluster.SECONDS_TO_CONNECT", 2)
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "2s"})
    with impatient, on_loopback(1) as local, connected(local.scheduler_address) as load:
        queries = [Reach(e.equal(e.Var("n0"), e.ONE)), End(e.FALSE)]
        answers = load("spin").search(counters(e.INT_MAX), queries, job(megabytes=8000))
        assert isinstance(next(answers), Found)
        local.sync(local.scheduler.close)
        (answer,) = answers
    assert isinstance(answer, Undecided) and "the cluster failed" in answer.reason
