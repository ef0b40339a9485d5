"""Replay a saved counterexample against an edited design, to see whether its fault is gone."""

import argparse
import sys
from pathlib import Path

from hanrei.cli.options import add_model_options, seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL")
    add("saved", type=Path, metavar="RUN", help="a traces/*.run.json that `check` wrote")
    add_model_options(parser)
    add("--checker", default="auto", metavar="NAME", help="for the new search (default: auto)")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit of the new search")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")


def run(arguments: argparse.Namespace) -> int:
    import hanrei
    from hanrei.views import json_output
    from hanrei.views.terminal import Terminal

    options = {name: getattr(arguments, name) for name in ("config", "only", "checker", "timeout")}
    replayed = hanrei.replay(arguments.model, arguments.saved, **options)
    if arguments.json:
        followed = replayed.followed
        data = {
            "check": replayed.saved.check,
            "status": replayed.status,
            "steps": len(replayed.saved.steps),
            "followed": followed.taken,
            "changed": [number for number, _, _ in followed.changes],
            "explanation": list(replayed.sentences()),
        }
        sys.stdout.write(json_output.text(data))
    else:
        terminal = Terminal(sys.stdout)
        for sentence in replayed.sentences():
            terminal.say(sentence)
    return replayed.exit_status
