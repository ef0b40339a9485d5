"""The output folder: each stage's product, the diagrams, result.json and the report."""

from __future__ import annotations

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hanrei.errors import InputError, Problem
from hanrei.results import Result
from hanrei.simulation import saved
from hanrei.views import exports, json_output, sequence_diagram
from hanrei.views.exports.junit import junit
from hanrei.views.owned_files import LEDGER, OwnedFiles
from hanrei.views.report import html, pictures
from hanrei.views.report.exhibits import Exhibits
from hanrei.views.report.model import Page
from hanrei.views.report.summary import page_of

_LONGEST_STEM = 48  # characters, of up to four bytes each


class Published(NamedTuple):
    folder: Path
    report: Path
    diagrams: list[tuple[Path | None, Path | None]]  # each exhibit's source and picture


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

    def publish(self, result: Result, formats: Collection[str] = ()) -> None:
        """Writes the result's files, with the exports in these formats, and sets its paths."""
        page, faults = page_of(result, exhibits := Exhibits()), saved.faults_of(result)

        def record(published: Published) -> json_output.Json:
            result.folder, result.report = published.folder, published.report
            for (example, _), files in zip(exhibits.examples, published.diagrams, strict=True):
                example.source, example.diagram = files
            return json_output.of_result(result)

        with self._reporting():
            for stem, (example, exhibit) in zip(_stems(page), exhibits.examples, strict=True):
                self._stage(f"traces/{stem}.steps.txt", "".join(f"{line}\n" for line in example.trace))
                generic = sequence_diagram.source(example.generic, is_fault=exhibit.is_fault)
                self._stage(f"traces/{stem}.generic.puml", generic)
                if example.telling:
                    run = saved.of_example(example, *faults.get(id(example), ()))
                    self._stage(f"traces/{stem}{saved.SUFFIX}", run.text())
        self.publish_page(page, formats, record)

    def publish_page(
        self, page: Page, formats: Collection[str], record: Callable[[Published], json_output.Json]
    ) -> None:
        """`record` is told the paths, and returns what result.json is to hold."""
        with self._reporting():
            pictures.draw(page)
            for entry in sorted(self.staging.iterdir()):
                if entry.is_file() or any(path.is_file() for path in entry.rglob("*")):
                    _prune(entry)
                    self._files.add(entry)
            diagrams = []
            for stem, exhibit in zip(_stems(page), page.exhibits, strict=True):
                source = self._write(f"{stem}.puml", exhibit.source) if exhibit.source else None
                diagrams.append(
                    (source, self._write(f"{stem}.svg", exhibit.picture) if exhibit.picture else None)
                )
                for suffix, content in exports.of_exhibit(exhibit, formats, page.notes).items():
                    self._write(stem + suffix, content)
            if "junit" in formats:
                self._write("junit.xml", junit(page))
            report = self._write("report.html", html.render(page))
            self._write(
                "result.json", json_output.text(record(Published(self._files.folder, report, diagrams)))
            )
        self._is_published = True

    def _withdraw(self) -> None:
        if not self._is_published:
            self._files.clear()

    def _stage(self, name: str, content: str | bytes) -> Path:
        path = self.staging / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def _write(self, name: str, content: str | bytes) -> Path:
        return self._files.add(self._stage(name, content))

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


def _stems(page: Page) -> Iterator[str]:
    """Of each exhibit's files."""
    numbers: Counter[str] = Counter()
    for entry in (each for entries in page.sections.values() for each in entries):
        for exhibit in entry.exhibits:
            name = entry.name if exhibit.is_fault else f"{entry.name} witness"
            words = "-".join(re.findall(r"\w+", name))[:_LONGEST_STEM] or "property"
            numbers[words.casefold()] += 1
            yield f"{words}-{numbers[words.casefold()]}"
