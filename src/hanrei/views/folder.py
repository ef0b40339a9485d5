"""The output folder: each stage's product, the diagrams, result.json and the report."""

from __future__ import annotations

import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hanrei.errors import InputError, Problem
from hanrei.results import Counterexample, Result
from hanrei.views import json_output, plantuml_runner, report, sequence_diagram
from hanrei.views.owned_files import LEDGER, OwnedFiles

_LONGEST_STEM = 48  # characters, of up to four bytes each


class _Run(NamedTuple):
    stem: str  # of its files
    example: Counterexample
    is_fault: bool
    subtitle: str


class OutputFolder:
    """Entering removes an earlier run's files, except `inputs`. Without `publish`, nothing takes their place.

    While another run is using the folder, this one goes to `run-2` inside it.
    """

    staging: Path  # an empty folder, whose contents `publish` puts in place

    def __init__(self, out: Path, inputs: Iterable[Path] = ()) -> None:
        self._out, self._inputs = out, list(inputs)
        self._is_published = False

    def __enter__(self) -> OutputFolder:
        with self._reporting(), ExitStack() as stack:
            self._files = stack.enter_context(closing(self._claim(stack)))
            self._files.clear(self._inputs)
            self._clear_side_runs()
            stack.callback(self._withdraw)
            (
                self._files.folder / LEDGER
            ).touch()  # a folder that cannot be written is refused before the search
            self.staging = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hanrei-")))
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def publish(self, result: Result) -> None:
        """Writes the result's files and sets its paths."""
        with self._reporting():
            runs = list(_runs(result))
            sources = [
                sequence_diagram.source(run.example.interaction, is_fault=run.is_fault, subtitle=run.subtitle)
                for run in runs
            ]
            pictures = _pictures(sources, result)
            for stem, example, is_fault, _ in runs:
                self._stage(f"traces/{stem}.steps.txt", "".join(f"{line}\n" for line in example.trace))
                generic = sequence_diagram.source(example.generic, is_fault=is_fault)
                self._stage(f"traces/{stem}.generic.puml", generic)
            for entry in sorted(self.staging.iterdir()):
                if entry.is_file() or any(path.is_file() for path in entry.rglob("*")):
                    _prune(entry)
                    self._files.add(entry)
            for (stem, example, _, _), source, picture in zip(runs, sources, pictures, strict=True):
                example.source = self._write(f"{stem}.puml", source)
                example.diagram = self._write(f"{stem}.svg", picture) if picture else None
            result.folder = self._files.folder
            result.report = self._write("report.html", report.page(result))
            self._write("result.json", json_output.text(json_output.of_result(result)))
        self._is_published = True

    def _withdraw(self) -> None:
        if not self._is_published:
            self._files.clear()

    def _stage(self, name: str, text: str) -> Path:
        path = self.staging / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def _write(self, name: str, text: str) -> Path:
        return self._files.add(self._stage(name, text))

    def _claim(self, stack: ExitStack) -> OwnedFiles:
        for number in count(1):
            folder = self._out if number == 1 else self._out / f"run-{number}"
            for new in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
                stack.callback(_remove_if_empty, new)
            folder.mkdir(parents=True, exist_ok=True)
            with suppress(BlockingIOError):
                return OwnedFiles(folder)
        raise AssertionError

    def _clear_side_runs(self) -> None:
        for ledger in self._files.folder.glob(f"run-[0-9]*/{LEDGER}"):
            with suppress(BlockingIOError), closing(OwnedFiles(ledger.parent)) as files:
                files.clear(self._inputs)
                _remove_if_empty(files.folder)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            why = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            cause = (
                f"cannot write the results there: {why}; name another folder with --out, or use --no-report"
            )
            raise InputError(Problem(cause, str(self._out))) from None


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _prune(entry: Path) -> None:
    """Removes empty folders, which the ledger could not list."""
    for path in sorted(entry.rglob("*"), reverse=True):
        _remove_if_empty(path)


def _pictures(sources: list[str], result: Result) -> list[str]:
    try:
        return plantuml_runner.draw(sources) if sources else []
    except plantuml_runner.DrawingError as error:
        result.notes.append(f"The diagrams are written as text, but not drawn: {error}.")
        return [""] * len(sources)


def _runs(result: Result) -> Iterator[_Run]:
    numbers: Counter[str] = Counter()

    def stem(name: str) -> str:
        words = "-".join(re.findall(r"\w+", name))[:_LONGEST_STEM] or "property"
        numbers[words.casefold()] += 1
        return f"{words}-{numbers[words.casefold()]}"

    for each in (*result.properties, *result.scenarios):
        for example in each.counterexamples:
            yield _Run(stem(each.name), example, True, each.sentence and f"Violates: {each.sentence}")
        if each.witness:
            yield _Run(stem(f"{each.name} witness"), each.witness, False, each.sentence)
    for finding in result.findings:
        if finding.example:
            yield _Run(stem(finding.kind), finding.example, True, finding.text)
