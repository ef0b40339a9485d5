"""A cluster on loopback gives the results of a local run, also when it loses a worker."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from support.tools import EXAMPLES, require

import hanrei

LEDGER = Path(__file__).parents[2] / "bench/large/ledger-29.uml"


@pytest.fixture(scope="module")
def cluster():
    require("spin")
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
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
