"""Times `hanrei check` beside SPIN on the hand-written Promela of each design, and prints the ratios."""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent
HANREI = Path(sys.executable).with_name("hanrei")
BASELINE = "spin -a {model} && gcc -O2 -DSAFETY -w -DVECTORSZ=4096 -o pan pan.c && ./pan -n -m{depth}"
DEPTHS = {"small": 2_000_000, "large": 20_000_000, "beyond": None}  # the last is out of the baseline's reach
ROW = "{:<24}{:<9}{:<9}{:>8}{:>8}{:>12}{:>8}{:>12}{:>8}"


@dataclass
class Run:
    verdict: str
    seconds: float
    megabytes: float


def measure(command: list[str]) -> tuple[str, float, float]:
    """The output, wall time and peak resident memory of a command together with its children."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        ended, sums = threading.Event(), [0]
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=output)

        def sample() -> None:
            while not ended.wait(0.05):
                with suppress(psutil.Error):
                    root = psutil.Process(child.pid)
                    sums.append(sum(each.memory_info().rss for each in (root, *root.children(True))))

        threading.Thread(target=sample, daemon=True).start()
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        output.seek(0)
        # The kernel's figure is exact but of one process; the samples add up those that run together.
        return output.read(), seconds, max(usage.ru_maxrss * 1024, *sums) / 2**20


def baseline(design: Path, depth: int) -> Run:
    script = BASELINE.format(model=shlex.quote(str(design.with_suffix(".pml"))), depth=depth)
    output, *figures = measure(["sh", "-c", script])
    cut_short = "too small" in output or "Search not completed" in output
    return Run("holds" if "errors: 0" in output and not cut_short else "failed", *figures)


def product(design: Path, checker: str, timeout: float) -> Run:
    options = f"--checker {checker} --property deadlock --no-report --json --timeout {timeout}"
    output, *figures = measure([str(HANREI), "check", str(design), *options.split()])
    return Run(json.loads(output)["properties"][0]["verdict"] if output else "failed", *figures)


def median(runs: list[Run]) -> Run:
    verdict = next((run.verdict for run in runs if run.verdict != "holds"), "holds")
    return Run(
        verdict, statistics.median(r.seconds for r in runs), statistics.median(r.megabytes for r in runs)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiers", nargs="+", choices=DEPTHS, default=["small"])
    parser.add_argument("--checkers", nargs="+", default=["spin"])
    parser.add_argument("--repeat", type=int, help="runs to take the median of (default: 3 if small, else 1)")
    parser.add_argument("--timeout", type=float, default=120, help="for hanrei, in seconds")
    arguments = parser.parse_args()
    print(ROW.format("design", "checker", "verdict", "s", "MB", "baseline s", "MB", "time ratio", "memory"))
    is_sound = True
    for tier in arguments.tiers:
        repeats = range(arguments.repeat or (3 if tier == "small" else 1))
        for design in sorted((HERE / tier).glob("*.uml")):
            theirs = median([baseline(design, depth) for _ in repeats]) if (depth := DEPTHS[tier]) else None
            for checker in arguments.checkers:
                ours = median([product(design, checker, arguments.timeout) for _ in repeats])
                print(ROW.format(f"{tier}/{design.stem}", checker, *cells(ours, theirs)), flush=True)
                # Every design is free of deadlock.
                is_sound &= ours.verdict in ("holds", "unknown") and (not theirs or theirs.verdict == "holds")
    return 0 if is_sound else 1


def cells(ours: Run, theirs: Run | None) -> list[str]:
    """A ratio is given only between two complete searches."""
    row = [ours.verdict, f"{ours.seconds:.2f}", f"{ours.megabytes:.0f}"]
    if not theirs or theirs.verdict != "holds":
        return [*row, "failed" if theirs else "not run", "", "", ""]
    row += [f"{theirs.seconds:.2f}", f"{theirs.megabytes:.0f}"]
    if ours.verdict != "holds":
        return [*row, "", ""]
    return [*row, f"{ours.seconds / theirs.seconds:.2f}", f"{ours.megabytes / theirs.megabytes:.2f}"]


if __name__ == "__main__":
    sys.exit(main())
