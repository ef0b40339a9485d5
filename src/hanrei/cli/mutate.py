"""Plant one small fault at a time in a design, and list those that no check notices.

Exit status: 0 every fault is noticed, 1 one is not, 3 one is undecided.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from hanrei.cli.options import add_model_options, add_search_options

if TYPE_CHECKING:
    from hanrei.tools.mutate import Mutation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL")
    add_model_options(parser)
    add_search_options(parser)
    parser.add_argument("--all", action="store_true", help="list the faults that are noticed too")
    parser.add_argument("--json", action="store_true", help="print every fault as JSON, and nothing else")


def run(arguments: argparse.Namespace) -> int:
    from dataclasses import asdict, fields

    from hanrei.runtime.resources import cores
    from hanrei.tools.mutate import Trial, mutate
    from hanrei.views import json_output

    given = {**vars(arguments), "properties": arguments.property, "formulas": arguments.formula}
    trial = Trial(**{each.name: given[each.name] for each in fields(Trial)})
    mutation = mutate(trial, arguments.jobs or cores(), _show_progress)
    if arguments.json:
        sys.stdout.write(json_output.text({"model": str(arguments.model), **asdict(mutation)}))
    else:
        _print(mutation, arguments.all)
    return mutation.exit_status


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        text = f"{done} of {total} faults" if done < total else ""
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


def _print(mutation: Mutation, shows_all: bool) -> None:
    from hanrei.views.terminal import Terminal
    from hanrei.views.words import by_kind, counted

    terminal, fates = Terminal(sys.stdout), by_kind(mutation.mutants, lambda each: each.fate)
    terminal.say(f"Checks: {', '.join(mutation.checks)}")
    for name, verdict in mutation.left_out.items():
        terminal.say(f"Left out: {name}, which is {verdict} on the design as it is")
    headings = {"unnoticed": "Faults that no check notices", "unknown": "Faults that could not be decided"}
    headings |= {"caught": "Caught", "refused": "Refused as bad input"} if shows_all else {}
    for fate in (each for each in headings if each in fates):
        terminal.heading(headings[fate])
        for element, same in by_kind(fates[fate], lambda m: f"{m.element} ({m.file}:{m.line})").items():
            terminal.say(element, 2)
            for each in same:
                terminal.say(": ".join(filter(None, (each.change, each.by, each.remark))), 4)
    counts = ", ".join(f"{len(same)} {fate}" for fate, same in sorted(fates.items()))
    terminal.heading(f"{counted({'faults': len(mutation.mutants)})} planted: {counts}")
    for name, same in by_kind(fates.get("caught", ()), lambda each: each.by or "").items():
        terminal.say(f"{name} is the first to catch {len(same)}", 2)
