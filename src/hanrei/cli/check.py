"""Verify designs, and show how each fault comes about."""

import argparse
from pathlib import Path

from hanrei.cli.options import DEFAULT_OUT, add_export_option, add_model_options, add_search_options, amount


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("models", nargs="+", type=Path, metavar="MODEL", help="XMI from a UML tool, or PlantUML text")
    add_model_options(parser)
    add_search_options(parser)
    add("--out", type=Path, metavar="DIR", help=f"the output folder (default: {DEFAULT_OUT}/MODEL's stem)")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")
    add_export_option(parser)
    add("--no-report", action="store_true", help="write no files and draw nothing")
    add("--cluster", metavar="ADDRESS", help="run the checkers on the Dask cluster with this scheduler")
    add("--hunt", action="store_true", help="look for faults in a design too large to prove")
    add(
        "--max-deadlocks", type=amount, default=5, metavar="N", help="distinct deadlocks to show (default: 5)"
    )
    add("--since", type=Path, metavar="RESULT", help="say what is new and fixed since this result.json")
    add("--junit", type=Path, metavar="FILE", help="write the verdicts as JUnit XML")
    add("--markdown", type=Path, metavar="FILE", help="write a summary for a pull request")
    add("--sarif", type=Path, metavar="FILE", help="write what was found as SARIF")
    add("--watch", action="store_true", help="check again whenever a model or what it needs is saved")


def run(arguments: argparse.Namespace) -> int:
    from hanrei.cli.rounds import check_round, exit_status

    earlier = None
    if arguments.since:
        from hanrei.tools.baselines.earlier import read_earlier

        earlier = read_earlier(arguments.since)  # before this run replaces it
    if arguments.watch:
        from hanrei.cli.watching import watch

        watch(arguments, earlier)
    return exit_status(check_round(arguments, earlier, str(arguments.since)))
