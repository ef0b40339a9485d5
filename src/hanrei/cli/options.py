"""Options that several commands take."""

import argparse
import math
from pathlib import Path

from hanrei.views.exports import FORMATS

DEFAULT_OUT = Path("hanrei-out")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="the project file (default: MODEL's stem + .hanrei.toml)"
    )
    parser.add_argument("--only", metavar="NAME", help="take only this machine or subsystem of the model")


def add_search_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--settings", type=Path, metavar="FILE", help="defaults that the project file overrides")
    add("--checker", default="auto", metavar="NAME", help="auto (default), all, or one that `doctor` lists")
    add("--property", action="append", default=[], metavar="NAME", help="run only this check; repeatable")
    add("--formula", action="append", default=[], metavar="TEXT", help="a property to check; repeatable")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit for each model")
    add("--memory", type=amount, metavar="MB", help="the memory limit for each search")
    add(
        "--fail-on",
        action="extend",
        type=lambda text: [word.strip() for word in text.split(",")],
        default=[],
        metavar="WHAT",
        help="also fail on: a kind of finding, findings, assumptions or stale; repeatable",
    )
    add("--jobs", type=amount, metavar="N", help="checks to run at once (default: one for each core)")


def add_export_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--export",
        type=_formats,
        action="extend",
        default=[],
        metavar="FORMATS",
        help=f"further files to write, separated by commas: {', '.join(FORMATS)}, or all",
    )


def _formats(text: str) -> list[str]:
    names = list(FORMATS) if text == "all" else [name.strip() for name in text.lower().split(",")]
    for name in (name for name in names if name not in FORMATS):
        raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(FORMATS)} and all")
    return names


def seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def amount(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
