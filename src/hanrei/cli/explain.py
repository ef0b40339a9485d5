"""Explain the counterexamples of a hand-written checker model, or of its saved output."""

import argparse
import sys
from functools import partial
from pathlib import Path

from hanrei.cli.options import DEFAULT_OUT, add_export_option, amount, seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a model in a checker's language, or the checker's output")
    add("--trace", type=Path, metavar="FILE", help="read this saved output instead of searching")
    add("--out", type=Path, metavar="DIR", help=f"the output folder (default: one in {DEFAULT_OUT})")
    add("--json", action="store_true", help="print the result as JSON, and nothing else")
    add("--no-report", action="store_true", help="write no files and draw nothing")
    add("--fair", action="store_true", help="assume weak fairness between processes")
    add("--allow-code", action="store_true", help="let the model run embedded C and include any file")
    add("--timeout", type=seconds, metavar="SECONDS", help="the time limit for searching (default: 120)")
    add("--memory", type=amount, metavar="MB", help="the memory limit for each search")
    add_export_option(parser)


def run(arguments: argparse.Namespace) -> int:
    import hanrei
    from hanrei.tools.explain.terminal import show_summary, show_verdict
    from hanrei.views import json_output
    from hanrei.views.terminal import Terminal

    terminal = Terminal(sys.stdout)
    out = arguments.out or DEFAULT_OUT / arguments.file.name.replace(".", "-")
    explanation = hanrei.explain(
        arguments.file,
        trace=arguments.trace,
        out=None if arguments.no_report else out,
        exports=arguments.export,
        timeout=arguments.timeout,
        memory=arguments.memory,
        fair=arguments.fair,
        allow_code=arguments.allow_code,
        on_verdict=None if arguments.json else partial(show_verdict, terminal),
    )
    if arguments.json:
        sys.stdout.write(json_output.text(explanation.as_json()))
    else:
        show_summary(terminal, explanation)
    return explanation.exit_status
