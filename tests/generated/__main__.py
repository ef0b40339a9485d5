"""Tries many generated designs: `python -m generated --designs 5000`, with tests/ on the path."""

import argparse
import os
import signal
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

from generated.trial import KINDS, Report, installed_checkers, kind_of, trial

PATIENCE = 600  # seconds for one design


def _give_up(*_):
    raise TimeoutError(f"the design takes more than {PATIENCE} s")


def patient_trial(seed, **options):
    """A design on which hanrei or the oracle hangs is a failure, and does not hold up the others."""
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(PATIENCE)
    try:
        return trial(seed, **options)
    finally:
        signal.alarm(0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--designs", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--kinds", nargs="+", choices=sorted(set(KINDS)), default=KINDS, help="only these")
    parser.add_argument("--first-failure", action="store_true", help="stop there")
    arguments = parser.parse_args()
    folder, began, total = Path(tempfile.mkdtemp(prefix="hanrei-generated-")), time.monotonic(), Report()
    seeds = islice(
        (seed for seed in count(arguments.seed) if kind_of(seed) in arguments.kinds), arguments.designs
    )
    with ProcessPoolExecutor(arguments.processes) as pool:
        attempt = partial(patient_trial, folder=folder, external_checkers=installed_checkers())
        for report in pool.map(attempt, seeds):
            total.add(report)
            for failure in report.failures:
                print(failure, flush=True)
            if report.failures and arguments.first_failure:
                pool.shutdown(cancel_futures=True)
                return 1
    weaknesses = list(total.weaknesses())
    print(*(f"{number:7} {name}" for name, number in sorted(total.counts.items())), *weaknesses, sep="\n")
    print(f"{len(total.failures)} failures in {time.monotonic() - began:.0f} s")
    if not total.failures:
        folder.rmdir()
    return bool(total.failures or weaknesses)


if __name__ == "__main__":
    sys.exit(main())
