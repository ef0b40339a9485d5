"""`hanrei examples`."""

import argparse
import shlex
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

from hanrei.errors import InputError, Problem, unwritable
from hanrei.runtime.provenance import as_argument
from hanrei.views.saving import save
from hanrei.views.terminal import Terminal


def run(arguments: argparse.Namespace) -> int:
    def copy(source: str, target: str) -> None:
        save(Path(target), Path(source).read_bytes())

    folder = arguments.folder
    try:
        folder.mkdir(parents=True)
    except FileExistsError:
        raise InputError(Problem("is there already, and is left as it is", str(folder))) from None
    except OSError as error:
        raise unwritable(folder, error) from None
    try:
        source = str(distribution("hanrei").locate_file("hanrei/examples"))
        shutil.copytree(source, folder, copy_function=copy, dirs_exist_ok=True)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)  # else the next attempt would be refused
        raise
    example = shlex.quote(as_argument(folder / "printer-scanner.uml"))
    Terminal(sys.stdout).say(f"Wrote {folder}. Try `hanrei check {example}`.", wrap=False)
    return 0
