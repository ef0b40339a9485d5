"""What `explain` returns, and the same as a page and as JSON."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from hanrei.results import Provenance
from hanrei.tables.timeline import TRUTHS
from hanrei.views import json_output
from hanrei.views.report.model import Exhibit, Page, PageEntry

if TYPE_CHECKING:
    from hanrei.views.folder import Published


@dataclass
class Explained:
    name: str
    verdict: str
    checker: str
    reason: str | None
    sentence: str
    exhibit: Exhibit | None  # the run: its table, timeline, sentences and interaction
    source: Path | None = None
    diagram: Path | None = None

    def page_entry(self) -> PageEntry:
        run = [self.exhibit] if self.exhibit else []
        reason = self.reason or ""
        return PageEntry(self.name, self.sentence, self.verdict, self.checker, reason, exhibits=run)


@dataclass
class Explanation:
    file: Path
    properties: list[Explained] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    folder: Path | None = None
    report: Path | None = None
    provenance: Provenance | None = None

    @property
    def exit_status(self) -> int:
        verdicts = {result.verdict for result in self.properties}
        return 1 if "violated" in verdicts else 3 if "unknown" in verdicts else 0

    def page(self) -> Page:
        entries = [result.page_entry() for result in self.properties]
        return Page(self.file.name, str(self.file), {"Verdicts": entries}, self.notes)

    def record(self, published: "Published") -> json_output.Json:
        self.folder, self.report = published.folder, published.report
        shown = (result for result in self.properties if result.exhibit)
        for result, files in zip(shown, published.diagrams, strict=True):
            result.source, result.diagram = files
        return self.as_json()

    def as_json(self) -> json_output.Json:
        return {
            "model": str(self.file),
            "properties": [
                {key: getattr(result, key) for key in ("name", "verdict", "checker", "reason", "sentence")}
                | {"counterexamples": [_run(result, result.exhibit)] if result.exhibit else []}
                for result in self.properties
            ],
            "findings": [],
            "assumptions": [],
            "notes": self.notes,
            "folder": self.folder and str(self.folder),
            "report": self.report and str(self.report),
            "provenance": self.provenance and asdict(self.provenance),
        }


def _run(explained: Explained, exhibit: Exhibit) -> json_output.Json:
    table = exhibit.table
    rows = zip(table.labels, *(column.cells(len(table)) for column in table.columns.values()), strict=True)
    steps = [dict(zip(table.columns, cells, strict=True)) for _, *cells in rows]
    return {
        "steps": steps,
        "labels": table.labels,
        "loop_start": table.loop_start,
        "final": steps[-1],
        "explanation": exhibit.sentences,
        "timeline": [
            {
                "formula": strand.text,
                "depth": strand.depth,
                "values": [TRUTHS[value] for value in strand.values],
                "causes": sorted(strand.causes),
            }
            for strand in exhibit.timeline
        ],
        "source": explained.source and str(explained.source),
        "diagram": explained.diagram and str(explained.diagram),
    }
