"""Write a model as generic UML, or as a checker's program."""

import argparse
import sys
from pathlib import Path

from hanrei.cli.options import add_model_options

_PLANTUML_SUFFIXES = (".puml", ".plantuml", ".pu")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL")
    add("--to", required=True, metavar="LANGUAGE", help="generic, or a language that `doctor` lists")
    add("-o", "--output", type=Path, metavar="FILE", help="(default: standard output)")
    add(
        "--format",
        choices=("xmi", "plantuml"),
        help="of generic UML (default: plantuml for FILE.puml, else xmi)",
    )
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from hanrei.views.printable import printable

    output = arguments.output
    if not output:
        sys.stdout.buffer.write(_translation(arguments))
        return 0
    try:
        _translate_to_file(arguments, output)
    except BaseException:
        # It may hold the user's own edits, so it cannot be removed.
        if output.is_file() and output.stat().st_size:
            print(
                f"hanrei: {printable(str(output))} was not written, and is as it was before", file=sys.stderr
            )
        raise
    return 0


def _translate_to_file(arguments: argparse.Namespace, output: Path) -> None:
    from hanrei.errors import InputError, Problem
    from hanrei.readers.project import project_path
    from hanrei.runtime import inputs
    from hanrei.views.saving import save

    with inputs.recorded() as read:
        content = _translation(arguments)
    sources = (arguments.model, arguments.config or project_path(arguments.model), *read)
    if output.exists() and any(path.exists() and output.samefile(path) for path in sources):
        raise InputError(Problem("this is the input; name another file with -o", str(output)))
    save(output, content)


def _translation(arguments: argparse.Namespace) -> bytes:
    """Bytes, since each of these languages is read as UTF-8 whatever the locale."""
    import hanrei
    from hanrei.errors import InputError, Problem

    output, to = arguments.output, arguments.to
    if arguments.format and to != "generic":
        raise InputError(Problem("--format goes with --to generic only"))
    suits_plantuml = output and output.suffix.lower() in _PLANTUML_SUFFIXES
    if to == "generic" and (arguments.format == "plantuml" if arguments.format else suits_plantuml):
        to = "plantuml"
    return hanrei.translate(arguments.model, to, config=arguments.config, only=arguments.only).encode()
