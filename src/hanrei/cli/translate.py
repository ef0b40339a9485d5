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
    import hanrei
    from hanrei.errors import InputError, Problem

    model, output, to = arguments.model, arguments.output, arguments.to
    if arguments.format and to != "generic":
        raise InputError(Problem("--format goes with --to generic only"))
    inputs = (model, arguments.config or model.parent / f"{model.stem}.hanrei.toml")
    if output and output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError(Problem("this is the input; name another file with -o", str(output)))
    suits_plantuml = output and output.suffix.lower() in _PLANTUML_SUFFIXES
    if to == "generic" and (arguments.format == "plantuml" if arguments.format else suits_plantuml):
        to = "plantuml"
    # Bytes, since each of these languages is read as UTF-8 whatever the locale.
    content = hanrei.translate(model, to, config=arguments.config, only=arguments.only).encode()
    if output:
        output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
    return 0
