"""`hanrei translate`."""

import argparse
import sys
from pathlib import Path

import hanrei
from hanrei.errors import InputError, Problem
from hanrei.readers.project import project_path
from hanrei.runtime import inputs
from hanrei.views.printable import printable
from hanrei.views.saving import save

_PLANTUML_SUFFIXES = (".puml", ".plantuml", ".pu")


def run(arguments: argparse.Namespace) -> int:
    output = arguments.output
    if not output:
        sys.stdout.buffer.write(_translation(arguments))
        return 0
    try:
        _translate_to_file(arguments, output)
    except BaseException:
        # It may hold the user's own edits, so it cannot be removed.
        if output.is_file() and output.stat().st_size:
            name = printable(str(output))
            print(f"hanrei: {name} was not written, and is as it was before", file=sys.stderr)
        raise
    return 0


def _translate_to_file(arguments: argparse.Namespace, output: Path) -> None:
    with inputs.recorded() as read:
        content = _translation(arguments)
    sources = (arguments.model, arguments.config or project_path(arguments.model), *read)
    if output.exists() and any(path.exists() and output.samefile(path) for path in sources):
        raise InputError(Problem("this is the input; name another file with -o", str(output)))
    save(output, content)


def _translation(arguments: argparse.Namespace) -> bytes:
    """Bytes, since each of these languages is read as UTF-8 whatever the locale."""
    output, to = arguments.output, arguments.to
    if arguments.format and to != "generic":
        raise InputError(Problem("--format goes with --to generic only"))
    suits_plantuml = output and output.suffix.lower() in _PLANTUML_SUFFIXES
    if to == "generic" and (arguments.format == "plantuml" if arguments.format else suits_plantuml):
        to = "plantuml"
    return hanrei.translate(arguments.model, to, config=arguments.config, only=arguments.only).encode()
