"""One run of LTSA, within a job's limits."""

from collections.abc import Generator, Iterable
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.interface import Job, Progress
from hanrei.checkers.ltsa import output, tools
from hanrei.checkers.ltsa.output import CheckResult, LtsaCheck


class LtsaRun:
    def __init__(self, checks: Iterable[LtsaCheck], settings: Iterable[str], folder: Path, job: Job) -> None:
        """The settings are those that Headless.java reads, as `name=value`."""
        self._command = tools.command(job.megabytes, settings, [part for check in checks for part in check])
        self._folder, self._job = folder, job
        self.status = output.RunStatus()
        self.failure: str | None = None  # once the reports are read: why there are no more

    def reports(self) -> Generator[tuple[LtsaCheck, CheckResult], None, None]:
        job, status = self._job, self.status
        with process.Child(self._command, self._folder, job) as child:

            def tick() -> None:
                job.progress(Progress("ltsa", status.states, status.depth, child.megabytes, child.seconds))

            for report in output.read(child.lines(tick), status):
                if status.check:
                    yield status.check, report
            self.failure = child.failure
        if self.failure and status.complaint and not child.limit:
            doubt = "" if status.check else f"; is {tools.SETTING} the ltsa.jar of LTSA 3.0?"
            self.failure = f"LTSA failed ({status.complaint[:300]}){doubt}"
            if "OutOfMemoryError" in status.complaint:
                self.failure = process.out_of_memory(job)
