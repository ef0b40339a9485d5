"""`hanrei mutate`."""

import argparse
import sys
from dataclasses import asdict, fields

from hanrei.cli.parser import given
from hanrei.runtime.resources import cores
from hanrei.steps.graphs import grouped
from hanrei.tools.mutate import Mutation, Trial, mutate
from hanrei.views import json_output
from hanrei.views.terminal import Terminal
from hanrei.views.words import counted


def run(arguments: argparse.Namespace) -> int:
    trial = Trial(**given(arguments, *(option.name for option in fields(Trial))))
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
    terminal, fates = Terminal(sys.stdout), grouped(mutation.mutants, lambda mutant: str(mutant.fate))
    terminal.say(f"Checks: {', '.join(mutation.checks)}")
    for name, verdict in mutation.left_out.items():
        terminal.say(f"Left out: {name}, which is {verdict} on the design as it is")
    headings = {"unnoticed": "Faults that no check notices", "unknown": "Faults that could not be decided"}
    headings |= {"caught": "Caught", "refused": "Refused as bad input"} if shows_all else {}
    for fate in (fate for fate in headings if fate in fates):
        terminal.heading(headings[fate])
        for element, same in grouped(fates[fate], lambda m: f"{m.element} ({m.file}:{m.line})").items():
            terminal.say(element, 2)
            for mutant in same:
                terminal.say(": ".join(filter(None, (mutant.change, mutant.by, mutant.remark))), 4)
    counts = ", ".join(f"{len(same)} {fate}" for fate, same in sorted(fates.items()))
    terminal.heading(f"{counted({'faults': len(mutation.mutants)})} planted: {counts}")
    for check, same in grouped(fates.get("caught", ()), lambda mutant: mutant.by).items():
        terminal.say(f"{check} is the first to catch {len(same)}", 2)
