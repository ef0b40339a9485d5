"""Checks a hand-written SMV file, or reads what NuSMV printed of one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from hanrei.checkers.formulas.syntax import Unreadable
from hanrei.checkers.formulas.terms import value_of
from hanrei.checkers.handwritten import Evidence, Outcome, Reader, Task, read_text
from hanrei.checkers.nusmv.handwritten.batch import ABORTED, run_batch
from hanrei.checkers.nusmv.handwritten.blocks import blocks
from hanrei.checkers.nusmv.handwritten.formulas import (
    Specification,
    has_compassion_and_ctl,
    main_specifications,
)
from hanrei.checkers.nusmv.handwritten.runs import evidence_of, loop_starts, xml_traces
from hanrei.checkers.nusmv.output import EMPTY_SET, PROMPTS, Verdict, verdicts
from hanrei.errors import InputError, Problem
from hanrei.steps.temporal import Verdict as Value

_OUTPUT = re.compile(
    r"^(?:\w+ > )*\s*(?:\*\*\* This is (?:NuSMV|nuXmv)|-> State: \d|<counter-example"
    r"|-- (?:(?:LTL )?specification|invariant) .* is (?:true|false)\s*$|-- no counterexample found)",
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
        outcomes = list(_outcomes(batch.lines, source, task, batch.is_vacuous))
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
        if "<counter-example" in saved:
            for description, trace in xml_traces(saved, path):
                yield from _unnamed(trace, description, source, task)
            return
        lines = [PROMPTS.sub("", line) for line in saved.split("\n")]
        opening = takewhile(lambda line: not verdicts([line]), lines)
        is_vacuous = f"Fair states set {EMPTY_SET}" in saved or any(EMPTY_SET in line for line in opening)
        outcomes = list(_outcomes(lines, source, task, is_vacuous))
        yield from outcomes
        is_all_well = outcomes and all(each.verdict == "holds" for each in outcomes)
        if ABORTED.search(saved):
            yield Outcome(_REST, "unknown", reason="NuSMV ended with an error")
        elif is_all_well and len(outcomes) < len(list(main_specifications(source or ""))):
            yield Outcome(_REST, "unknown", reason="the model has more specifications than this output")


def _outcomes(lines: list[str], source: str | None, task: Task, is_vacuous: bool) -> Iterator[Outcome]:
    if ignores_compassion := has_compassion_and_ctl(source or ""):
        task.notes.append(_COMPASSION)
    has_dead_end = any("A deadlock state is" in line for line in lines)
    for description, block in blocks(lines):
        if not (found := verdicts(block)):
            reason = f"NuSMV gave no verdict: {block[0].removeprefix('-- ').strip()}"
            yield Outcome("undecided", "unknown", reason=reason)
        elif not (trace := found[0]).specification:
            yield from _unnamed(trace, description, source, task)
        else:
            outcome = _named(trace, is_invariant := "-- invariant" in block[0], source, task)
            doubts = {
                "the model has no initial state, or no fair run": is_vacuous,
                _DEAD_END: has_dead_end and not is_invariant,
                "it ignores COMPASSION in CTL": ignores_compassion and _QUANTIFIER.search(outcome.name),
            }
            if trace.holds and (doubt := next(filter(doubts.get, doubts), None)):
                outcome = Outcome(outcome.name, "unknown", reason=f"NuSMV calls it true, but {doubt}")
            yield outcome


def _named(trace: Verdict, is_invariant: bool, source: str | None, task: Task) -> Outcome:
    name = " ".join(trace.specification.split())
    if trace.holds:
        return Outcome(name, "holds")
    if not trace.changes:
        return Outcome(name, "violated", reason="NuSMV printed no trace")
    text, _, instance = name.partition(" IN ")
    evidence, value = _judged(trace, Specification(text, is_invariant, instance), source)
    if isinstance(value, Unreadable):
        task.notes.append(f"There is no timeline of {name}: {value}.")
    elif value == Value.TRUE:
        task.notes.append(f"There is no timeline of {name}: as hanrei reads it, the trace satisfies it.")
        evidence.formula = None
    if trace.loop_marks and evidence.table.loop_start is None:
        task.notes.append(f"The trace of {name} does not return to its loop's start; it may be cut short.")
    return Outcome(name, "violated", evidence=evidence)


def _judged(
    trace: Verdict, specification: Specification, source: str | None
) -> tuple[Evidence, Value | Unreadable]:
    """The first loop that refutes it. A longer loop passes all that a shorter one does, so it is as fair."""
    starts: list[int | None] = [*loop_starts(trace)] or [None]
    first = None
    for start in starts:
        evidence = evidence_of(trace, start)
        try:
            evidence.formula = specification.term(evidence.table, source)
        except Unreadable as why:
            return evidence, why
        if (value := value_of(evidence.formula, start)) == Value.FALSE:
            return evidence, value
        first = first if first and first[1] <= value else (evidence, value)
    assert first
    return first


def _unnamed(trace: Verdict, description: str, source: str | None, task: Task) -> Iterator[Outcome]:
    """A trace that does not say what it violates is held against the model's specifications."""
    bare = evidence_of(trace, next(iter(loop_starts(trace)), None))
    if "simulation" in description.lower():
        yield Outcome("simulation", "unknown", reason="this run is no counterexample", evidence=bare)
        return
    keywords = [word for kind, words in _KEYWORDS.items() if kind in description for word in words]
    refuted = [
        Outcome(specification.text, "violated", evidence=evidence)
        for keyword, specification in main_specifications(source or "")
        if keyword in keywords or not keywords
        for evidence, value in [_judged(trace, specification, source)]
        if value == Value.FALSE
    ]
    if not refuted:
        task.notes.append(
            "The trace does not name its specification, and by itself refutes none of the main module's."
            if source
            else "The trace does not name its specification. For a timeline, give the model and --trace."
        )
    yield from refuted or [Outcome("counterexample", "violated", evidence=bare)]
