"""Gathers what produced a result: versions, command lines and the hashes of the inputs."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from hanrei.checkers.interface import Checker, Job, Progress
from hanrei.engine.limits import Limits
from hanrei.results import Provenance
from hanrei.views.pasting import as_argument


class LoggedLimits(Limits):
    """Notes which checkers are given a job, and what they run."""

    def __init__(
        self, seconds: float, megabytes: int | None, progress: Callable[[Progress], None] | None = None
    ) -> None:
        super().__init__(seconds, megabytes, progress)
        self.checkers: set[str] = set()
        self.commands: list[str] = []

    def job(self, checker: str, deadline: float) -> Job:
        self.checkers.add(checker)
        return replace(super().job(checker, deadline), on_command=self.commands.append)


def provenance(
    command: str, checkers: Iterable[Checker], checker_commands: Iterable[str], inputs: Mapping[Path, str]
) -> Provenance:
    versions = {"hanrei": version("hanrei"), "python": sys.version.split()[0]}
    versions |= {each.name: _version_of(each) for each in sorted(checkers, key=lambda each: each.name)}
    hashes = {str(path): digest for path, digest in inputs.items()}
    return Provenance(versions, command, list(dict.fromkeys(checker_commands)), hashes)


def _version_of(checker: Checker) -> str:
    try:
        return checker.version()
    except OSError:  # as on a full disk, which must not cost the verdicts
        return "unknown"


def command_line(command: str, file: Path, **options: object) -> str:
    """An option's value is a list if it is repeated, and true if it takes none."""
    words = ["hanrei", command, as_argument(file)]
    for name, given in options.items():
        option = "--" + name.replace("_", "-")
        for value in filter(None, given if isinstance(given, list) else [given]):
            words.append(option if value is True else f"{option}={value}")
    return shlex.join(words)
