"""Gathers what produced a result: versions, command lines and the hashes of the inputs."""

import shlex
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Protocol

from hanrei.results import Provenance


class Versioned(Protocol):
    name: str

    def version(self) -> str: ...


def provenance(
    command: str, checkers: Iterable[Versioned], checker_commands: Iterable[str], inputs: Mapping[Path, str]
) -> Provenance:
    versions = {"hanrei": version("hanrei"), "python": sys.version.split()[0]}
    versions |= sorted((checker.name, _version_of(checker)) for checker in checkers)
    hashes = {str(path): digest for path, digest in inputs.items()}
    return Provenance(versions, command, list(dict.fromkeys(checker_commands)), hashes)


def _version_of(checker: Versioned) -> str:
    try:
        return checker.version()
    except OSError:  # as on a full disk, which must not cost the verdicts
        return "unknown"


def as_argument(path: Path) -> str:
    """For a command that a user may paste, in which it must not be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def command_line(command: str, file: Path, **options: object) -> str:
    """An option's value is a list if it is repeated, and true if it takes none."""
    words = ["hanrei", command, as_argument(file)]
    for name, given in options.items():
        option = "--" + name.replace("_", "-")
        for value in filter(None, given if isinstance(given, list) else [given]):
            words.append(option if value is True else f"{option}={value}")
    return shlex.join(words)
