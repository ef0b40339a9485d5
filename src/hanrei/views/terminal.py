"""Verdicts and what goes with them, as text for a person."""

import os
import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from hanrei.results import (
    Assumption,
    Cause,
    Counterexample,
    Finding,
    Inspection,
    Place,
    PropertyResult,
    Result,
)
from hanrei.views import decisions
from hanrei.views.printable import pastable, printable
from hanrei.views.words import FAULT_KINDS, by_kind, counted, place

FINDINGS_OF_A_KIND = 8  # the report and --json have them all
_BOLD, _DIM, _RED, _GREEN, _YELLOW = "1", "2", "1;31", "1;32", "1;33"
_VERDICT_STYLES = {"holds": _GREEN, "violated": _RED, "unknown": _YELLOW, "accepted": _GREEN}


class Terminal:
    """Everything passes through `say`, so no text of a model can steer the terminal."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._coloured = (
            stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        )
        # Other programs get whole lines.
        self._width = min(shutil.get_terminal_size().columns, 120) if stream.isatty() else 0
        self._after_block = False

    def say(
        self, text: str = "", indent: int = 0, style: str = "", *, hang: int = 2, wrap: bool = True
    ) -> None:
        lines = [printable(text)]
        if wrap and self._width and text:
            width = max(self._width - indent - 1, hang + 20)
            lines = textwrap.wrap(lines[0], width, subsequent_indent=" " * hang, break_on_hyphens=False)
        for line in lines:
            print(
                " " * indent + (f"\x1b[{style}m{line}\x1b[0m" if style and self._coloured else line),
                file=self._stream,
            )

    def heading(self, text: str) -> None:
        self.say()
        self.say(text, style=_BOLD)

    def model(self, path: Path) -> None:
        """Heads one of several models."""
        self.heading(f"== {path} ==")
        self._after_block = False
        self._stream.flush()

    def headline(self, name: str, verdict: str, checker: str, is_block: bool) -> None:
        if self._after_block:
            self.say()
        self._after_block = is_block
        by = f" ({checker})" if checker else ""
        self.say(f"{name}: {verdict}{by}", style=_VERDICT_STYLES.get(verdict, _BOLD))

    def verdict(self, result: PropertyResult) -> None:
        self.headline(
            result.name, result.verdict, result.checker, bool(result.counterexamples or result.witness)
        )
        if result.sentence:
            lead = "" if result.verdict == "holds" or not result.is_claimed else "Required: "
            self.say(lead + result.sentence, 2, _DIM, hang=0)
        if result.reason:
            self.say(result.reason, 2, hang=0)
        for entry in result.accepted:
            self.say(f"accepted: {entry.key} ({entry.reason})", 2)
        total = len(result.counterexamples)
        for number, example in enumerate(result.counterexamples, 1):
            self.run(f"Counterexample {number} of {total}" if total > 1 else "Counterexample", example, _RED)
        if result.witness:
            self.run("Witness", result.witness, _GREEN)
        self._stream.flush()

    def run(self, name: str, example: Counterexample, style: str = "") -> None:
        from hanrei.views.narration import narrate, repeats

        title = example.interaction.title
        self.say()
        self.say(f"{name}: {title}" if title else name, 2, _BOLD)
        cause = " ".join(example.cause.sentences) if example.cause else ""
        lines = [each for each in narrate(example.interaction) if not repeats(each, cause)]
        digits = len(str(max((line.number for line in lines), default=0)))
        for line in lines:
            indent = 4 + 2 * line.depth
            if line.kind == "step":
                self.say(f"{line.number:>{digits}}. {line.subject} {line.text}", indent, hang=digits + 4)
            else:
                self.say(line.text, indent, style if line.kind == "outcome" else "", hang=0)
        if example.cause:
            self._cause(example.cause, style)
        for advice in example.advice:
            for part in advice.split("\n"):
                self.say(pastable(part), 4, wrap=False)

    def _cause(self, cause: Cause, style: str) -> None:
        self.say("Cause", 4, _BOLD)
        for sentence in cause.sentences:
            self.say(sentence, 6, style)
        self.say(" ".join([FAULT_KINDS[cause.kind], *cause.evidence]), 6, hang=0)
        for each in cause.elements:
            self.say(f"look at: {each.element}{_at(each)}", 6)

    def summary(self, result: Result) -> None:
        """What follows the verdicts."""
        self._outside_events(result.inspection)
        self._findings(result.findings)
        if result.undecided_findings:
            self.heading("Findings that could not be decided")
            for reason, kinds in by_kind(
                result.undecided_findings, result.undecided_findings.__getitem__
            ).items():
                self.say(f"{', '.join(kinds)}: {reason}", 2)
        if assumptions := result.inspection.assumptions:
            self.heading("Assumptions (`hanrei inspect` lists them all)")
            for kind, same in by_kind(assumptions, lambda assumption: assumption.kind).items():
                count = f" ({len(same)}), such as" if len(same) > 1 else ":"
                self.say(f"{kind}{count} {_assumption(same[0])}", 2)
                self._remedy(same[0])
        if skipped := [use for use in result.inspection.behaviors if use.skipped]:
            self.heading("Not checked")
            for reason, uses in by_kind(skipped, lambda use: use.skipped or "").items():
                self.say(f"{_some([use.element for use in uses])}: {reason}", 2)
        if result.notes:
            self.heading("Notes")
            for note in result.notes:
                self.say(note, 2)
        for heading, lines in decisions.sections(result):
            self.heading(heading)
            for depth, line in lines:
                self.say(line, 2 + 2 * depth, wrap=not heading.startswith("To accept"))
        if written := list(_written(result)):
            self.heading("Written")
            for path in written:
                self.say(str(path), 2, wrap=False)
        self._stream.flush()

    def _outside_events(self, inspection: Inspection) -> None:
        if receivers := {name: events for name, events in inspection.outside_events.items() if events}:
            self.heading("Outside events (nothing in the model sends them, so the environment may)")
            for events, names in by_kind(receivers, lambda name: ", ".join(receivers[name])).items():
                self.say(f"{', '.join(names)}: {events}", 2)

    def _findings(self, findings: list[Finding]) -> None:
        if findings:
            self.heading("Findings")
        for kind, same in by_kind(findings, lambda finding: finding.kind).items():
            for finding in same[:FINDINGS_OF_A_KIND]:
                self.say(f"{kind}: {finding.text}{_at(finding)}", 2)
            if more := same[FINDINGS_OF_A_KIND:]:
                self.say(f"{kind}: {len(more)} more, listed in the report and by --json", 2, _DIM)

    def inspection(self, inspection: Inspection) -> None:
        self.say(f"{inspection.model} ({inspection.tool})", style=_BOLD)
        self.say(counted(inspection.counts), 2)
        if inspection.domains:
            self.say(f"domain: {', '.join(inspection.domains)}", 2)
        for number, objects in enumerate(inspection.systems, 1):
            self.heading(f"Objects of system {number}" if len(inspection.systems) > 1 else "Objects")
            for class_name, names in by_kind(objects, objects.__getitem__).items():
                self.say(", ".join(names) + (f" : {class_name}" if class_name else ""), 2)
        self.heading("Behaviours")
        for use in inspection.behaviors:
            status = f"skipped, {use.skipped}" if use.skipped else f"checked in {', '.join(use.objects)}"
            self.say(f"{use.element}: {status}", 2)
        if inspection.rules:
            self.heading("Mapping rules")
            for line in inspection.rules:
                self.say(line, 2)
        self._outside_events(inspection)
        for kind, same in by_kind(inspection.assumptions, lambda assumption: assumption.kind).items():
            self.heading(f"Assumed: {kind}")
            for assumption in same:
                self.say(_assumption(assumption), 2)
                self._remedy(assumption)

    def _remedy(self, assumption: Assumption) -> None:
        if assumption.remedy:
            self.say(f"to settle it: {pastable(assumption.remedy)}", 4, _DIM, wrap=False)


def _at(item: Finding | Assumption | Place) -> str:
    return f" ({place(item)})" if item.file else ""


def _assumption(assumption: Assumption) -> str:
    return ": ".join(filter(None, (assumption.element, assumption.text))) + _at(assumption)


def _some(names: list[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _written(result: Result) -> Iterator[Path]:
    examples = (example for each in result.properties for example in each.counterexamples)
    yield from filter(None, (example.diagram or example.source for example in examples))
    if result.report:
        yield result.report
