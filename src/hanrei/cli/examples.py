"""Copy the example designs into a new folder."""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        default=Path("examples"),
        metavar="FOLDER",
        help="by default: examples",
    )


def run(arguments: argparse.Namespace) -> int:
    import shutil
    from importlib.metadata import distribution

    from hanrei.errors import InputError, Problem, unwritable
    from hanrei.views.terminal import Terminal

    folder = arguments.folder
    try:
        shutil.copytree(str(distribution("hanrei").locate_file("hanrei/examples")), folder)
    except FileExistsError:
        raise InputError(Problem("is there already, and is left as it is", str(folder))) from None
    except OSError as error:
        raise unwritable(folder, error) from None
    Terminal(sys.stdout).say(
        f"Wrote {folder}. Try `hanrei check {folder / 'printer-scanner.uml'}`.", wrap=False
    )
    return 0
