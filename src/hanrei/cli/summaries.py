"""The files that speak of a whole run: JUnit, Markdown, SARIF and, for several models, their joint JSON."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from hanrei.cli.checking import named_inputs
from hanrei.cli.options import DEFAULT_OUT
from hanrei.errors import InputError, Problem, unwritable
from hanrei.tools.baselines import markdown
from hanrei.views import json_output
from hanrei.views.exports.joint_junit import joint_junit
from hanrei.views.json_output import Json
from hanrei.views.owned_files import OwnedFiles, claimed, writing_to
from hanrei.views.saving import save

Writer = Callable[[list[Json]], str]
_INPUT_SUFFIXES = (".uml", ".xmi", ".mdzip", ".puml", ".plantuml", ".pu", ".iuml", ".wsd", ".toml", ".rules")
_INPUT_MARKS = (b"xmi:version", b"xmi.version", b"xmlns:xmi", b"@startuml")


def _sarif(results: list[Json]) -> str:
    from hanrei.views import sarif

    return json_output.text(sarif.log(results))


_IN_THE_FOLDER: dict[str, Writer] = {
    "summary.md": markdown.summary,
    "junit.xml": joint_junit,
    "result.json": lambda results: json_output.text(json_output.of_several(results)),
}


class Summaries:
    def __init__(self, named: dict[Path, Writer], files: OwnedFiles | None) -> None:
        self._named, self._files = named, files

    def write(self, results: list[Json]) -> list[Path]:
        written = list(self._named)
        for path, writer in self._named.items():
            save(path, writer(results).encode(errors="replace"))
        if files := self._files:
            with writing_to(files.folder):
                written += [files.write(name, writer(results)) for name, writer in _IN_THE_FOLDER.items()]
            files.is_complete = True
        return written


@contextmanager
def summaries(arguments: argparse.Namespace) -> Iterator[Summaries]:
    """Empties the files first, so that a bad path is refused at once and a run cut short leaves no result."""
    options = (
        (arguments.junit, joint_junit),
        (arguments.markdown, markdown.summary),
        (arguments.sarif, _sarif),
    )
    chosen: list[tuple[Path, Writer]] = [(path, writer) for path, writer in options if path]
    inputs = named_inputs(arguments)
    taken = {each.resolve() for each in (*inputs, arguments.since) if each}
    for path, _ in chosen:
        if path.resolve() in taken:
            raise InputError(Problem("is read or written for something else; name another file", str(path)))
        if _looks_like_an_input(path):
            raise InputError(
                Problem("looks like part of a design, and is left as it is; name another file", str(path))
            )
        taken.add(path.resolve())
    for path, _ in chosen:
        _empty(path)
    has_folder = arguments.models[1:] and not arguments.no_report
    with claimed(arguments.out or DEFAULT_OUT, inputs) if has_folder else nullcontext() as files:
        yield Summaries(dict(chosen), files)


def _looks_like_an_input(path: Path) -> bool:
    """In `--junit *.uml`, the option takes the first model for its file."""
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        start = file.read(1000).replace(b"\0", b"")  # it may be UTF-16
    is_ours = b"<testsuites" in start or start.startswith((b"#", b"{"))
    return path.suffix.lower() in _INPUT_SUFFIXES or (
        not is_ours and any(map(start.__contains__, _INPUT_MARKS))
    )


def _empty(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    save(path, b"")
