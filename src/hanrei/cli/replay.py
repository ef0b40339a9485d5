"""`hanrei replay`."""

import argparse
import sys

import hanrei
from hanrei.cli.parser import given
from hanrei.views import json_output
from hanrei.views.terminal import Terminal


def run(arguments: argparse.Namespace) -> int:
    options = given(arguments, "config", "only", "checker", "timeout")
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
