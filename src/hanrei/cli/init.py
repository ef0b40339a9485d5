"""Write a project file with properties suggested from the model."""

import argparse
import os
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL")
    parser.add_argument("--print", action="store_true", help="print it, and write no file")


def run(arguments: argparse.Namespace) -> int:
    from hanrei.design import Design
    from hanrei.errors import InputError, Problem
    from hanrei.readers.project import project_path
    from hanrei.tools.init.starter import starter_text
    from hanrei.views.saving import save
    from hanrei.views.terminal import Terminal

    text, path = starter_text(Design(arguments.model)), project_path(arguments.model)
    if arguments.print:
        sys.stdout.buffer.write(text.encode())  # TOML is UTF-8, whatever the locale
        return 0
    if os.path.lexists(path):
        cause = "is there already, and is left as it is; --print shows the suggestions"
        raise InputError(Problem(cause, str(path)))
    save(path, text.encode())
    Terminal(sys.stdout).say(
        f"Wrote {path}. Keep the properties that you want, then run `hanrei check`.", wrap=False
    )
    return 0
