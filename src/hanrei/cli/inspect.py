"""Show what was read from a model, and what had to be assumed."""

import argparse
import sys
from pathlib import Path

from hanrei.cli.options import add_model_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL")
    add_model_options(parser)
    parser.add_argument("--json", action="store_true", help="print it as JSON, and nothing else")


def run(arguments: argparse.Namespace) -> int:
    import hanrei
    from hanrei.views import json_output
    from hanrei.views.terminal import Terminal

    inspection = hanrei.inspect(arguments.model, config=arguments.config, only=arguments.only)
    if arguments.json:
        sys.stdout.write(json_output.text(json_output.of_inspection(inspection)))
    else:
        Terminal(sys.stdout).inspection(inspection)
    return 0
