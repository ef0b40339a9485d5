"""A hand-written model in a folder of its own, with its checks and the replay of their trails."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hanrei.checkers import process
from hanrei.checkers.formulas.syntax import Unreadable
from hanrei.checkers.handwritten import Outcome, Task
from hanrei.checkers.interface import Job
from hanrei.checkers.spin.handwritten import evidence as e
from hanrei.checkers.spin.handwritten.formulas import readable
from hanrei.checkers.spin.handwritten.outline import Outline, formulas_in
from hanrei.checkers.spin.handwritten.pan_source import repair_pan
from hanrei.checkers.spin.handwritten.partial_order import is_reducible
from hanrei.checkers.spin.handwritten.replays import TrailReplay, as_spin_prints
from hanrei.checkers.spin.handwritten.source import FLAT, Interrupted, PromelaSource, run_tool
from hanrei.checkers.spin.handwritten.verifier import TRAIL, PanResult, Verifier
from hanrei.checkers.spin.tools import Tools

REPLAY_SECONDS = 60.0  # beyond the time limit, which is for searching
_ERROR = re.compile(r"\b[Ee]rror[:,]")


class _Check(NamedTuple):
    name: str
    switches: tuple[str, ...]  # for the compiler
    options: tuple[str, ...]  # for pan
    is_claim: bool = False

    def fails_by(self, found: PanResult) -> bool:
        """Whether the error is this check's own."""
        if not self.is_claim:
            return e.kind_of(found.error) == self.name
        if found.error.startswith("assertion violated") and "array index" not in found.error:
            return found.trail.split()[-1].split(":")[1] == "0"  # the claim is process 0
        return found.error.startswith(("acceptance cycle", "end state in claim", "accept stutter"))


def statement_of(name: str, outline: Outline) -> str:
    if name not in outline.formulas:
        return e.STATEMENTS.get(name, "No run matches the never claim.")
    try:
        return readable(outline.formulas[name]).text
    except Unreadable:
        return outline.formulas[name]


class PromelaModel:
    def __init__(self, path: Path, folder: Path, tools: Tools, task: Task, merges: bool = False) -> None:
        self._folder, self._task, self._tools = folder, task, tools
        self._source = PromelaSource(path, folder, tools, task)
        # -o1 and -o2 keep the values that SPIN would drop, so that a loop closes on every column.
        options = ("-o1", "-o2", *(() if merges else ("-o3",)), "-a")
        lines, failure = self._spin(*options)
        self._with_next = self._source.without_next() if any("saw 'X'" in line for line in lines) else []
        if self._with_next:
            lines, failure = self._spin(*options)
        errors = [line for line in lines if _ERROR.search(line) and not line.startswith("ltl ")]
        if errors or failure or not (folder / "pan.c").exists():  # it may go on without a faulty formula
            raise self._source.complaint(errors or [failure or " ".join(lines) or "SPIN finds no process"])
        self.outline = Outline(formulas_in(lines))
        self.outline.claims = repair_pan(folder)
        self._is_reducible = is_reducible(self._source.text, folder)
        symbols, failure = self._spin("-d")
        if failure:  # its labels say which checks there are
            raise Interrupted(failure)
        self.outline.read_symbols(symbols)
        self._verifier = Verifier(folder, tools)

    def outcomes(self) -> Iterator[Outcome]:
        checks, job = list(self._checks()), self._task.job
        for number, check in enumerate(checks):
            share = job.share(1 / min(2, len(checks) - number))
            found = self._verifier.search(self._switches(check), check.options, share)
            if found.error and "-DSAFETY" in check.switches:
                found = self._verifier.shorter(found, self._switches(check), check.options, share)
            yield self._outcome(check, found)
        for name in self._with_next:
            yield Outcome(name, "unknown", reason="this SPIN is built without the operator X (-DNXT)")

    def _checks(self) -> Iterator[_Check]:
        """Each has its own search: a claim switches other checks off, and pan stops at the first error."""
        outline, fair = self.outline, ("-f",) if self._task.is_fair else ()
        yield _Check(e.ASSERTIONS, ("-DNOCLAIM", "-DSAFETY"), ("-E",))
        yield _Check(e.DEADLOCK, ("-DNOCLAIM", "-DSAFETY"), ("-A",))
        if outline.has_label("accept") and not outline.claims:
            yield _Check(e.ACCEPTANCE, ("-DNOCLAIM",), ("-a", "-A", "-E", *fair))
        if outline.has_label("progress"):
            yield _Check(e.PROGRESS, ("-DNP", "-DNOCLAIM"), ("-l", "-A", *fair))
        for name in outline.claims:
            choice = ("-N", name) if outline.claims[1:] else ()
            yield _Check(name, (), ("-a", *fair, *choice), is_claim=True)

    def _switches(self, check: _Check) -> list[str]:
        if "-f" in check.options:
            return [*check.switches, "-DNOREDUCE", "-DNFAIR=63"]  # the most that its byte can count
        has_next = re.search(r"\bX\b", self.outline.formulas.get(check.name, ""))
        return [*check.switches, *([] if self._is_reducible and not has_next else ["-DNOREDUCE"])]

    def _outcome(self, check: _Check, found: PanResult) -> Outcome:
        name = check.name
        outcome = Outcome(name, "unknown", statement_of(name, self.outline), found.doubt or None)
        if not found.error:
            return replace(outcome, verdict="unknown" if found.doubt else "holds")
        if not check.fails_by(found):
            return replace(outcome, reason=f"the search stopped at another error: {found.error}")
        shown = replace(outcome, verdict="violated", reason=f"{found.error}, but SPIN cannot replay the run")
        with suppress(Interrupted):
            replay = self.replay(found.trail, found.binary, check.options)
            if name == e.ASSERTIONS or not (replay.is_broken or replay.ends_blocked):
                shown = self.shown(name, found.error, found.trail, replay)
        if name in self.outline.formulas and self.outline.has_label("accept") and not e.refutes(shown):
            return replace(outcome, reason="SPIN found a cycle, which may be due to a process's accept label")
        return shown

    def replay(self, trail: str, binary: str = "", options: Sequence[str] = ()) -> TrailReplay:
        (self._folder / TRAIL).write_text(trail, encoding="utf-8")
        if self._source.has_c:  # only the verifier can run it
            printed = self._verifier.output(["-r", *options], self._later_job(), binary) if trail else []
            lines = list(as_spin_prints(printed, self.outline.claims))
        else:
            # SPIN's replay counts the claim in `_nr_pr`, as a saved trail does and our own verifier does not.
            has_claim = trail.startswith("-2:") and "-l" not in options  # that of -l is not replayed
            count = "(_nr_pr-1)" if binary and has_claim else "_nr_pr"
            process.write(self._folder, FLAT, re.sub(r"\b_nr_pr\b", count, self._source.text), self._task.job)
            lines, _ = self._spin("-k", TRAIL, "-p", "-g", "-l", "-s", "-r", "-w", "-b")
            lines = [line.replace(count, "_nr_pr") for line in lines]
        renamed = (line if line.startswith("\t\t") else self._source.renamed(line) for line in lines)
        return TrailReplay(renamed, self.outline.no_variables)

    def ends_blocked(self, trail: str) -> bool:
        """Whether no process can move at the end of the trail. It must follow no claim."""
        if trail.startswith("-2:"):
            return False
        (self._folder / TRAIL).write_text(trail, encoding="utf-8")
        return self._verifier.ends_blocked(self._later_job())

    def shown(self, name: str, error: str, trail: str, replay: TrailReplay) -> Outcome:
        outline, notes, first = self.outline, self._task.notes, self.replay("")
        if not outline.targets:
            outline.read_transitions(self._verifier.output(["-d"], self._later_job()))
        evidence = replay.evidence(dict.fromkeys(outline.capacities, "") | first.rows[0].values)
        e.add_fault(evidence, name, error, replay, outline)
        if not (replay.is_over or replay.error):
            notes.append(f"SPIN's replay of {name} was cut short, and so is the run that is shown.")
        if self._source.has_c:
            notes.append("With embedded C, SPIN's replay shows no values and no messages.")
        elif name in outline.formulas:
            states = e.process_states(trail, replay, first, outline)
            e.add_formula(evidence, name, outline, states, notes)
        return Outcome(name, "violated", statement_of(name, outline), evidence=evidence)

    def _later_job(self) -> Job:
        return replace(self._task.job, deadline=time.monotonic() + REPLAY_SECONDS)

    def _spin(self, *options: str) -> tuple[list[str], str | None]:
        return run_tool([self._tools.spin, "-Pcat", *options, FLAT], self._folder, self._later_job())
