"""The output folder: each stage's product, the diagrams, result.json and the report."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hanrei.results import Provenance, Result
from hanrei.transforms.reverse.counterexamples import ReplayedExample
from hanrei.views import json_output, plantuml_runner, saved_runs, sequence_diagram
from hanrei.views.exports.junit import junit
from hanrei.views.exports.png import png_of
from hanrei.views.exports.spreadsheets import csv_of, workbook_of
from hanrei.views.owned_files import OwnedFiles, claimed, remove_if_empty, writing_to
from hanrei.views.report import html, pictures
from hanrei.views.report.exhibits import Exhibits
from hanrei.views.report.model import Exhibit, Page, PageEntry
from hanrei.views.report.summary import page_of

_LONGEST_STEM = 48  # characters, of up to four bytes each
_MOST_COMMANDS = 12  # in the report


class Published(NamedTuple):
    folder: Path
    report: Path
    diagrams: list[tuple[Path | None, Path | None]]  # each exhibit's source and picture


@contextmanager
def output_folder(out: Path, inputs: Collection[Path] = ()) -> "Iterator[OutputFolder]":
    """Removes an earlier run's files, except `inputs`. Without `publish`, none take their place."""
    with claimed(out, inputs) as files:
        yield OutputFolder(out, files)


class OutputFolder:
    def __init__(self, out: Path, files: OwnedFiles) -> None:
        self._out, self._files = out, files
        self.staging = files.staging.absolute()  # an empty folder, whose contents `publish` puts in place

    def keep(self, name: str, text: str) -> None:
        with writing_to(self._out):
            self._files.stage(name, text)

    def publish(self, result: Result, formats: Collection[str] = ()) -> None:
        """Writes the result's files, with the exports in these formats, and sets its paths."""
        page, faults = page_of(result, exhibits := Exhibits()), saved_runs.faults_of(result)

        def record(published: Published) -> json_output.Json:
            result.folder, result.report = published.folder, published.report
            for (example, _), files in zip(exhibits.examples, published.diagrams, strict=True):
                example.source, example.diagram = files
            return json_output.of_result(result)

        for stem, (example, exhibit) in zip(_stems(page), exhibits.examples, strict=True):
            self.keep(f"traces/{stem}.steps.txt", "".join(f"{line}\n" for line in example.trace))
            generic = sequence_diagram.source(example.generic, is_fault=exhibit.is_fault)
            self.keep(f"traces/{stem}.generic.puml", generic)
            if isinstance(example, ReplayedExample):
                run = saved_runs.of_example(example, *faults.get(id(example), ()))
                self.keep(f"traces/{stem}{saved_runs.SUFFIX}", run.text())
        self.publish_page(page, formats, record, result.provenance)

    def publish_page(
        self,
        page: Page,
        formats: Collection[str],
        record: Callable[[Published], json_output.Json],
        provenance: Provenance | None = None,
    ) -> None:
        """`record` is told the paths, and returns what result.json is to hold."""
        write = self._files.write
        if provenance:
            page.provenance = _entries(provenance)
        pictures.draw(page)
        with writing_to(self._out):
            for entry in sorted(self.staging.iterdir()):
                if entry.is_file() or any(path.is_file() for path in entry.rglob("*")):
                    for path in sorted(entry.rglob("*"), reverse=True):
                        remove_if_empty(path)  # the ledger could not list it
                    self._files.add(entry)
            diagrams = []
            for stem, exhibit in zip(_stems(page), page.exhibits, strict=True):
                source = write(f"{stem}.puml", exhibit.source) if exhibit.source else None
                diagrams.append((source, write(f"{stem}.svg", exhibit.picture) if exhibit.picture else None))
                for suffix, content in _exports(exhibit, formats, page.notes):
                    write(stem + suffix, content)
            if "junit" in formats:
                write("junit.xml", junit(page))
            report = write("report.html", html.render(page))
            write("result.json", json_output.text(record(Published(self._files.folder, report, diagrams))))
        self._files.is_complete = True


def _exports(exhibit: Exhibit, formats: Collection[str], notes: list[str]) -> Iterator[tuple[str, bytes]]:
    """Each file's suffix and content. What cannot be made is left out, and a note says why."""
    if "csv" in formats:
        yield ".csv", csv_of(exhibit.table)
    if "xlsx" in formats:
        yield ".xlsx", workbook_of(exhibit.table)
    if "xmi" in formats and exhibit.interaction is not None:
        from hanrei.views.exports.interaction_xmi import xmi_of

        yield ".uml", xmi_of(exhibit.interaction)
    if "png" in formats and exhibit.picture:
        try:
            yield ".png", png_of(exhibit.source, exhibit.picture)
        except plantuml_runner.DrawingError as error:
            notes.append(f"A diagram is not written as PNG: {error}.")


def _entries(provenance: Provenance) -> list[PageEntry]:
    versions = ", ".join(f"{name} {version}" for name, version in provenance.versions.items())
    hashes = [f"{path}: {digest}" for path, digest in provenance.inputs.items()]
    commands = provenance.checker_commands
    more = len(commands) - _MOST_COMMANDS
    shown = [*commands[:_MOST_COMMANDS], f"and {more} more, in result.json"] if more > 0 else commands
    lists = {"Inputs, with their SHA-256": hashes, "The checkers' command lines": shown}
    aside = {title: items for title, items in lists.items() if items}
    return [PageEntry("versions", versions), PageEntry("command", provenance.command, lists=aside)]


def _stems(page: Page) -> Iterator[str]:
    """Of each exhibit's files."""
    numbers: Counter[str] = Counter()
    for entry in page.entries:
        for exhibit in entry.exhibits:
            name = entry.name if exhibit.is_fault else f"{entry.name} witness"
            words = "-".join(re.findall(r"\w+", name))[:_LONGEST_STEM] or "property"
            numbers[words.casefold()] += 1
            yield f"{words}-{numbers[words.casefold()]}"
