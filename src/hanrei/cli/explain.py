"""`hanrei explain`."""

import argparse
import sys
from functools import partial

import hanrei
from hanrei.cli.parser import DEFAULT_OUT, given
from hanrei.tools.explain.terminal import show_summary, show_verdict
from hanrei.views import json_output
from hanrei.views.terminal import Terminal


def run(arguments: argparse.Namespace) -> int:
    terminal = Terminal(sys.stdout)
    out = arguments.out or DEFAULT_OUT / arguments.file.name.replace(".", "-")
    explanation = hanrei.explain(
        arguments.file,
        out=None if arguments.no_report else out,
        on_verdict=None if arguments.json else partial(show_verdict, terminal),
        **given(arguments, "trace", "exports", "timeout", "memory", "fair", "allow_code"),
    )
    if arguments.json:
        sys.stdout.write(json_output.text(explanation.as_json()))
    else:
        show_summary(terminal, explanation)
    return explanation.exit_status
