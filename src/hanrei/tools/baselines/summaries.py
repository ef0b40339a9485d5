"""The files that speak of a whole run: JUnit, Markdown, SARIF and, for several models, their joint JSON."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from hanrei.errors import InputError, Problem, unwritable
from hanrei.tools.baselines import markdown, sarif
from hanrei.tools.baselines.junit import joint_junit
from hanrei.views import json_output
from hanrei.views.json_output import Json
from hanrei.views.owned_files import claimed, writing_to
from hanrei.views.saving import save

Writer = Callable[[list[Json]], str]
_INPUT_SUFFIXES = (".uml", ".xmi", ".mdzip", ".puml", ".plantuml", ".pu", ".iuml", ".wsd", ".toml", ".rules")
_INPUT_MARKS = (b"xmi:version", b"xmi.version", b"xmlns:xmi", b"@startuml")
_BY_OPTION: dict[str, Writer] = {"junit": joint_junit, "markdown": markdown.summary, "sarif": sarif.log}
_IN_THE_FOLDER: dict[str, Writer] = {
    "summary.md": markdown.summary,
    "junit.xml": joint_junit,
    "result.json": lambda results: json_output.text(json_output.of_several(results)),
}


@contextmanager
def prepared(
    named: dict[str, Path | None], folder: Path | None, inputs: list[Path], since: Path | None
) -> Iterator[Callable[[list[Json]], list[Path]]]:
    """Yields a function that writes the files named by options and those of the folder, and lists them.

    They are emptied first, so that a bad path is refused at once and a run cut short leaves no result.
    """
    chosen = [(path, _BY_OPTION[option]) for option, path in named.items() if path]
    taken = {path.resolve() for path in (*inputs, since) if path}
    for path, _ in chosen:
        if path.resolve() in taken:
            raise InputError(Problem("is read or written for something else; name another file", str(path)))
        if _looks_like_an_input(path):
            cause = "looks like part of a design, and is left as it is; name another file"
            raise InputError(Problem(cause, str(path)))
        taken.add(path.resolve())
    for path, _ in chosen:
        _empty(path)

    def write(results: list[Json]) -> list[Path]:
        written = [path for path, _ in chosen]
        for path, writer in chosen:
            save(path, writer(results).encode(errors="replace"))
        if files:
            with writing_to(files.folder):
                written += [files.write(name, writer(results)) for name, writer in _IN_THE_FOLDER.items()]
            files.is_complete = True
        return written

    with claimed(folder, inputs) if folder else nullcontext() as files:
        yield write


def _looks_like_an_input(path: Path) -> bool:
    """In `--junit *.uml`, the option takes the first model for its file."""
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        start = file.read(1000).replace(b"\0", b"")  # it may be UTF-16
    is_ours = b"<testsuites" in start or start.startswith((b"#", b"{"))
    has_mark = any(mark in start for mark in _INPUT_MARKS)
    return path.suffix.lower() in _INPUT_SUFFIXES or (has_mark and not is_ours)


def _empty(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    save(path, b"")
