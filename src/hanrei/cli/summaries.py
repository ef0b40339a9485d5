"""The files that speak of a whole run: JUnit, Markdown, SARIF and, for several models, their joint JSON."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from hanrei.cli.options import DEFAULT_OUT
from hanrei.errors import InputError, Problem
from hanrei.readers.project import project_path
from hanrei.views import json_output, markdown
from hanrei.views.exports.joint_junit import joint_junit
from hanrei.views.json_output import Json
from hanrei.views.owned_files import OwnedFiles

Writer = Callable[[list[Json]], str]


def _sarif(results: list[Json]) -> str:
    from hanrei.views import sarif

    return json_output.text(sarif.log(results))


_IN_THE_FOLDER: dict[str, Writer] = {
    "summary.md": markdown.summary,
    "junit.xml": joint_junit,
    "result.json": lambda results: json_output.text(json_output.of_several(results)),
}


class Summaries:
    def __init__(self, named: dict[Path, Writer], folder: OwnedFiles | None) -> None:
        self._named, self._folder = named, folder

    def write(self, results: list[Json]) -> list[Path]:
        written = [_save(path, writer(results)) for path, writer in self._named.items()]
        if self._folder:
            with tempfile.TemporaryDirectory(prefix="hanrei-") as staging:
                for name, writer in _IN_THE_FOLDER.items():
                    written.append(self._folder.add(_save(Path(staging, name), writer(results))))
        return written


@contextmanager
def summaries(arguments: argparse.Namespace) -> Iterator[Summaries]:
    """Empties the files first, so that a bad path is refused at once and a run cut short leaves no result."""
    chosen = (
        (arguments.junit, joint_junit),
        (arguments.markdown, markdown.summary),
        (arguments.sarif, _sarif),
    )
    named: dict[Path, Writer] = {path: writer for path, writer in chosen if path}
    given = [*arguments.models, *map(project_path, arguments.models), arguments.config, arguments.settings]
    taken = {each.resolve() for each in (*given, arguments.since) if each}
    for path in (path for path, _ in chosen if path):
        if path.resolve() in taken:
            raise InputError(Problem("is read or written for something else; name another file", str(path)))
        taken.add(path.resolve())
    for path in named:
        _save(path, "")
    with ExitStack() as stack:
        folder = None
        if arguments.models[1:] and not arguments.no_report:
            out = arguments.out or DEFAULT_OUT
            out.mkdir(parents=True, exist_ok=True)
            with suppress(BlockingIOError):  # another run is at work there, and its summary is to stand
                folder = stack.enter_context(closing(OwnedFiles(out)))
                folder.clear(filter(None, given))
        yield Summaries(named, folder)


def _save(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="replace")
    return path
