"""The commands and their options. It imports next to nothing, so that `--help` is quick."""

import argparse
import math
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from hanrei.views.exports import FORMATS
from hanrei.views.printable import printable

DEFAULT_OUT = Path("hanrei-out")
_EXIT_STATUSES = (
    "Exit status: 0 everything holds, 1 something is violated, 2 bad input or usage, "
    "3 nothing is violated but something is unknown, 4 internal error."
)
AddOption = Callable[..., object]


def command_parser() -> ArgumentParser:
    """It sets `command`, the name of the module that runs it."""
    about = "Verifies UML designs with model checkers and answers in sequence diagrams."
    parser = _Parser(prog="hanrei", description=about, epilog=_EXIT_STATUSES)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command", required=True)

    def command(name: str, summary: str, more: str = "") -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary} {more}")

    add = command("check", "Verify designs, and show how each fault comes about.").add_argument
    add("models", nargs="+", type=Path, metavar="MODEL", help="XMI from a UML tool, or PlantUML text")
    _project_options(add)
    _search_options(add)
    add("--out", type=Path, metavar="DIR", help=f"the output folder (default: {DEFAULT_OUT}/MODEL's stem)")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")
    _export_option(add)
    add("--no-report", action="store_true", help="write no files and draw nothing")
    add("--cluster", metavar="ADDRESS", help="run the checkers on the Dask cluster with this scheduler")
    add("--hunt", action="store_true", help="look for faults in a design too large to prove")
    add("--max-deadlocks", type=count, default=5, metavar="N", help="distinct deadlocks to show (default: 5)")
    add("--since", type=Path, metavar="RESULT", help="say what is new and fixed since this result.json")
    add("--junit", type=Path, metavar="FILE", help="write the verdicts as JUnit XML")
    add("--markdown", type=Path, metavar="FILE", help="write a summary for a pull request")
    add("--sarif", type=Path, metavar="FILE", help="write what was found as SARIF")
    add("--watch", action="store_true", help="check again whenever a model or what it needs is saved")

    add = command("inspect", "Show what was read from a model, and what had to be assumed.").add_argument
    add("model", type=Path, metavar="MODEL")
    _project_options(add)
    add("--json", action="store_true", help="print it as JSON, and nothing else")

    add = command("translate", "Write a model as generic UML, or as a checker's program.").add_argument
    add("model", type=Path, metavar="MODEL")
    add("--to", required=True, metavar="LANGUAGE", help="generic, or a language that `doctor` lists")
    add("-o", "--output", type=Path, metavar="FILE", help="(default: standard output)")
    about = "of generic UML (default: plantuml for FILE.puml, else xmi)"
    add("--format", choices=("xmi", "plantuml"), help=about)
    _project_options(add)

    about = "Explain the counterexamples of a hand-written checker model, or of its saved output."
    add = command("explain", about).add_argument
    add("file", type=Path, metavar="FILE", help="a model in a checker's language, or the checker's output")
    add("--trace", type=Path, metavar="FILE", help="read this saved output instead of searching")
    add("--out", type=Path, metavar="DIR", help=f"the output folder (default: one in {DEFAULT_OUT})")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")
    add("--no-report", action="store_true", help="write no files and draw nothing")
    add("--fair", action="store_true", help="assume weak fairness between processes")
    add("--allow-code", action="store_true", help="let the model run embedded C and include any file")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit for searching (default: 120)")
    add("--memory", type=count, metavar="MB", help="the memory limit for each search")
    _export_option(add)

    add = command("simulate", "Step through a design, by hand or by commands on standard input.").add_argument
    add("model", type=Path, metavar="MODEL")
    _project_options(add)
    add("--from", dest="saved", type=Path, metavar="RUN", help="start in a saved run: traces/*.run.json")
    add("--step", type=int, metavar="N", help="start after this step of it (default: the last)")
    add("--seed", type=int, default=0, metavar="N", help="of the random steps (default: 0)")

    about = "Replay a saved counterexample against an edited design, to see whether its fault is gone."
    add = command("replay", about).add_argument
    add("model", type=Path, metavar="MODEL")
    add("saved", type=Path, metavar="RUN", help="a traces/*.run.json that `check` wrote")
    _project_options(add)
    add("--checker", default="auto", metavar="NAME", help="for the new search (default: auto)")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit of the new search")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")

    add = command("init", "Write a project file with properties suggested from the model.").add_argument
    add("model", type=Path, metavar="MODEL")
    add("--print", action="store_true", help="print it, and write no file")

    about = "Plant one small fault at a time in a design, and list those that no check notices."
    statuses = "Exit status: 0 every fault is noticed, 1 one is not, 3 one is undecided."
    add = command("mutate", about, statuses).add_argument
    add("model", type=Path, metavar="MODEL")
    _project_options(add)
    _search_options(add)
    add("--all", action="store_true", help="list the faults that are noticed too")
    add("--json", action="store_true", help="print every fault as JSON, and nothing else")

    _domain_actions(command("domain", "Make, list and test domains, and write their UML profiles."))

    add = command("examples", "Copy the example designs into a new folder.").add_argument
    add("folder", type=Path, nargs="?", default="examples", metavar="FOLDER", help="by default: examples")

    command("doctor", "Show which checkers and tools are installed, and how to get the others.")
    return parser


def given(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    """These options as keyword arguments, for a function that has the same names for them."""
    return {name: getattr(arguments, name) for name in names}


def _domain_actions(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    new = actions.add_parser("new", help="make a working domain, with examples that pass")
    new.add_argument("folder", type=Path, help="its last part is the domain's name")
    add = new.add_mutually_exclusive_group().add_argument
    add("--from-profile", type=Path, metavar="FILE", help="take the notation from a UML profile")
    add("--ecore", action="store_true", help="keep the notation in a file for an Ecore editor")

    actions.add_parser("list", help="list the domains that can be used here")

    which = "a domain's name or folder (default: the current folder)"
    add = actions.add_parser("test", help="lint a domain and run its examples").add_argument
    add("domain", nargs="?", default=".", help=which)
    add("--checker", default="auto", help="a checker's name, 'auto' or 'all' (default: auto)")
    add("--update", action="store_true", help="write the diagrams that come out as the expected ones")

    add = actions.add_parser("profile", help="write the UML profile that designers import").add_argument
    add("domain", nargs="?", default=".", help=which)
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")


def _project_options(add: AddOption) -> None:
    add("--config", type=Path, metavar="FILE", help="the project file (default: MODEL's stem + .hanrei.toml)")
    add("--only", metavar="NAME", help="take only this machine or subsystem of the model")


def _search_options(add: AddOption) -> None:
    add("--settings", type=Path, metavar="FILE", help="defaults that the project file overrides")
    add("--checker", default="auto", metavar="NAME", help="auto (default), all, or one that `doctor` lists")
    repeated = {"action": "append", "default": []}
    add("--property", dest="properties", **repeated, metavar="NAME", help="run only this check; repeatable")
    add("--formula", dest="formulas", **repeated, metavar="TEXT", help="a property to check; repeatable")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit for each model")
    add("--memory", type=count, metavar="MB", help="the memory limit for each search")
    about = "also fail on: a kind of finding, findings, assumptions or stale; repeatable"
    add("--fail-on", action="extend", type=_words, default=[], metavar="WHAT", help=about)
    add("--jobs", type=count, metavar="N", help="checks to run at once (default: one for each core)")


def _export_option(add: AddOption) -> None:
    about = f"further files to write, separated by commas: {', '.join(FORMATS)}, or all"
    add("--export", dest="exports", action="extend", type=_formats, default=[], metavar="FORMATS", help=about)


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _formats(text: str) -> list[str]:
    names = list(FORMATS) if text == "all" else _words(text.lower())
    for name in (name for name in names if name not in FORMATS):
        raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(FORMATS)} and all")
    return names


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


class _Version(argparse.Action):
    def __call__(self, parser: ArgumentParser, *ignored: object, **unused: object) -> None:
        from importlib.metadata import version

        print(f"hanrei {version('hanrei')}")
        parser.exit()


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))
