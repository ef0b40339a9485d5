"""Checks a hand-written SMV file, or reads what NuSMV printed of one."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from hanrei.checkers.formulas.syntax import Unreadable
from hanrei.checkers.formulas.terms import value_of
from hanrei.checkers.handwritten import Evidence, Outcome, Reader, Task, read_text
from hanrei.checkers.nusmv.handwritten.batch import ABORTED, run_batch
from hanrei.checkers.nusmv.handwritten.formulas import (
    Specification,
    has_compassion_and_ctl,
    main_specifications,
)
from hanrei.checkers.nusmv.handwritten.log import LogEntry, Status, entries
from hanrei.checkers.nusmv.handwritten.runs import evidence_of, loop_starts
from hanrei.checkers.nusmv.output import EMPTY_SET, SpecResult, verdicts
from hanrei.errors import InputError, Problem
from hanrei.steps.temporal import TruthValue as Value

_OUTPUT = re.compile(
    r"^(?:\w+ > )*\s*(?:\*\*\* This is (?:NuSMV|nuXmv)|-> State: \d|<counter-example"
    r"|-- (?:(?:LTL )?specification|invariant) .* is (?:true|false|unknown)\b"
    r"|-- no (?:proof or )?counter-?example |-- cannot prove the invariant )",
    re.MULTILINE,
)
_REST = "remaining specifications"
_COMPASSION = "NuSMV ignores COMPASSION in CTL; write such a specification as an LTLSPEC."
_DEAD_END = "it leaves out the runs into a state with no successor, which `NuSMV -ctt` shows"
_QUANTIFIER = re.compile(r"\b[AE](?:B?[FGX]\b| ?\[)")
_KEYWORDS = {"CTL": ("SPEC", "CTLSPEC"), "LTL": ("LTLSPEC",)}


class SmvReader(Reader):
    def run(self, task: Task) -> Iterator[Outcome]:
        assert task.model
        source = read_text(task.model)
        batch = run_batch(task.model, source, task)
        log = entries(batch.lines, task.model)
        outcomes = list(_outcomes(log, batch.lines, source, task, batch.is_vacuous))
        if batch.failure:
            outcomes.append(Outcome(_REST, "unknown", reason=batch.failure))
        if not outcomes:
            cause = "there is nothing to check: it has no SPEC, LTLSPEC or INVARSPEC"
            raise InputError(Problem(cause, str(task.model)))
        yield from outcomes

    def recognises(self, saved: str) -> bool:
        return bool(_OUTPUT.search(saved))

    def parse(self, saved: str, path: Path, task: Task) -> Iterator[Outcome]:
        source = read_text(task.model) if task.model else None
        lines = saved.split("\n")
        opening = takewhile(lambda line: not verdicts([line]), lines)
        is_vacuous = f"Fair states set {EMPTY_SET}" in saved or any(EMPTY_SET in line for line in opening)
        log = entries(lines, path)
        outcomes = list(_outcomes(log, lines, source, task, is_vacuous))
        yield from outcomes
        is_all_well = outcomes and all(outcome.verdict == "holds" for outcome in outcomes)
        if ABORTED.search(saved):
            yield Outcome(_REST, "unknown", reason="NuSMV ended with an error")
        elif is_all_well and not _decides_all(log, source or ""):
            yield Outcome(_REST, "unknown", reason="the model has specifications that this output lacks")


def _specification(entry: LogEntry) -> Specification:
    text, _, instance = entry.specification.partition(" IN ")
    return Specification(text, entry.is_invariant, instance)


def _decided(log: list[LogEntry]) -> list[Specification]:
    verdicts = (entry for entry in log if entry.status in (Status.TRUE, Status.FALSE))
    return [_specification(entry) for entry in verdicts if entry.specification]


def _decides_all(log: list[LogEntry], source: str) -> bool:
    """Whether each specification of `main` has a verdict. A log may also have some that the model lacks."""
    decided = {spec.key: spec for spec in _decided(log)}
    wanted = {spec.key: (keyword, spec) for keyword, spec in main_specifications(source)}
    missing = [wanted[key] for key in wanted.keys() - decided]
    # One that NuSMV may have respelt cannot be recognised, so any other verdict on `main` counts for it.
    others = [key for key in decided.keys() - wanted if not decided[key].instance]
    return len(missing) <= len(others) and all(
        "#define" in source or keyword == "PSLSPEC" or not spec.is_printed_alike for keyword, spec in missing
    )


def _outcomes(
    log: list[LogEntry], lines: list[str], source: str | None, task: Task, is_vacuous: bool
) -> Iterator[Outcome]:
    if ignores_compassion := has_compassion_and_ctl(source or ""):
        task.notes.append(_COMPASSION)
    has_dead_end = any("A deadlock state is" in line for line in lines)
    decided = {specification.key for specification in _decided(log)}
    is_all_decided = any(main_specifications(source or "")) and _decides_all(log, source or "")
    for place, entry in enumerate(log):
        name = entry.specification
        if entry.status is Status.UNDECIDED:
            if not (_specification(entry).key in decided if name else is_all_decided):
                reason = f"NuSMV gave no verdict: {' '.join(entry.said.removeprefix('-- ').split())}"
                yield Outcome(name or "undecided", "unknown", reason=reason)
        elif entry.status is Status.TRUE:
            doubts = {
                "the model has no initial state, or no fair run": is_vacuous,
                _DEAD_END: has_dead_end and not entry.is_invariant,
                "it ignores COMPASSION in CTL": ignores_compassion and _QUANTIFIER.search(name),
            }
            doubt = next((f"NuSMV calls it true, but {why}" for why in doubts if doubts[why]), None)
            yield Outcome(name, "unknown" if doubt else "holds", reason=doubt)
        elif name:
            yield _refuted(entry, source, task)
        elif entry.status is Status.FALSE:
            yield from _unnamed(entry, _decided(log[place:]), source, task)
        elif decided:
            task.notes.append("A trace that is no counterexample, such as a simulation, is left out.")
        else:
            yield Outcome("simulation", "unknown", "", "this run is no counterexample", _bare(entry))


def _bare(entry: LogEntry) -> Evidence:
    assert entry.trace
    return evidence_of(entry.trace, next(iter(loop_starts(entry.trace)), None))


def _refuted(entry: LogEntry, source: str | None, task: Task) -> Outcome:
    name, trace = entry.specification, entry.trace
    if not trace:
        return Outcome(name, "violated", reason="NuSMV printed no trace")
    evidence, value = _judged(trace, _specification(entry), source)
    if isinstance(value, Unreadable):
        task.notes.append(f"There is no timeline of {name}: {value}.")
    elif value == Value.TRUE:
        task.notes.append(f"There is no timeline of {name}: as hanrei reads it, the trace satisfies it.")
        evidence.formula = None
    if trace.loop_marks and evidence.table.loop_start is None:
        task.notes.append(f"The trace of {name} does not return to its loop's start; it may be cut short.")
    return Outcome(name, "violated", evidence=evidence)


def _judged(
    trace: SpecResult, specification: Specification, source: str | None
) -> tuple[Evidence, Value | Unreadable]:
    """The first loop that refutes it. A longer loop passes all that a shorter one does, so it is as fair."""
    starts: list[int | None] = [*loop_starts(trace)] or [None]
    judged = []
    for start in starts:
        evidence = evidence_of(trace, start)
        try:
            evidence.formula = specification.term(evidence.table, source)
        except Unreadable as why:
            return evidence, why
        judged.append((evidence, value := value_of(evidence.formula, start)))
        if value == Value.FALSE:
            break
    return min(judged, key=lambda pair: pair[1])


def _unnamed(
    entry: LogEntry, later: list[Specification], source: str | None, task: Task
) -> Iterator[Outcome]:
    """A trace that does not say what it violates is held against the model's specifications.

    The `later` ones get a verdict after it in the log, which supersedes it.
    """
    assert entry.trace
    keywords = [word for kind, words in _KEYWORDS.items() if kind in entry.said for word in words]
    own = [spec for keyword, spec in main_specifications(source or "") if keyword in keywords or not keywords]
    superseding = {specification.key for specification in later}
    candidates = (*own, *later)
    judged = ((specification, _judged(entry.trace, specification, source)) for specification in candidates)
    refuted = {specification: evidence for specification, (evidence, value) in judged if value == Value.FALSE}
    for spec, evidence in refuted.items():
        if spec.key in superseding:
            task.notes.append(f"A trace against {spec.text} is left out, since a verdict follows it.")
        else:
            yield Outcome(spec.text, "violated", evidence=evidence)
    if not refuted:
        task.notes.append(
            "The trace does not name its specification, and by itself refutes none of the main module's."
            if source
            else "The trace does not name its specification. For a timeline, give the model and --trace."
        )
        yield Outcome("counterexample", "violated", evidence=_bare(entry))
