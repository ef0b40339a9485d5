"""One run of LTSA, within a job's limits."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.interface import Job, Progress
from hanrei.checkers.ltsa import output, tools
from hanrei.checkers.ltsa.output import CheckResult, Complaint, LtsaCheck, Statistics


class LtsaRun:
    def __init__(self, checks: Iterable[LtsaCheck], settings: Iterable[str], folder: Path, job: Job) -> None:
        """The settings are those that Headless.java reads, as `name=value`."""
        self._command = tools.command(job.megabytes, settings, [part for check in checks for part in check])
        self._folder, self._job = folder, job
        self.complaint: Complaint | None = None
        self.failure: str | None = None  # once the reports are read: why there are no more

    def reports(self) -> Generator[tuple[LtsaCheck, CheckResult], None, None]:
        start, statistics = None, Statistics(0, 0)
        with process.Child(self._command, self._folder, self._job) as child:

            def tick() -> None:
                self._job.progress(Progress("ltsa", *statistics, child.megabytes, child.seconds))

            for item in output.read(child.lines(tick)):
                if isinstance(item, LtsaCheck):
                    start = item
                elif isinstance(item, Statistics):
                    statistics = item
                elif isinstance(item, Complaint):
                    self.complaint = self.complaint or item
                elif start:
                    yield start, item
            self.failure = child.failure
            if self.failure and self.complaint and not child.limit:
                self.failure = self._explained(self.complaint.text, has_started=start is not None)

    def _explained(self, complaint: str, has_started: bool) -> str:
        if "OutOfMemoryError" in complaint:
            return process.out_of_memory(self._job)
        doubt = "" if has_started else f"; is {tools.SETTING} the ltsa.jar of LTSA 3.0?"
        return f"LTSA failed ({complaint[:300]}){doubt}"
