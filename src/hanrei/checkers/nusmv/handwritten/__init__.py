"""Checks a hand-written SMV file, or reads what NuSMV printed of one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.formulas.syntax import Unreadable
from hanrei.checkers.formulas.terms import value_of
from hanrei.checkers.handwritten import Evidence, Outcome, Reader, Task, read_text
from hanrei.checkers.nusmv.handwritten.blocks import blocks
from hanrei.checkers.nusmv.handwritten.formulas import Specification, main_specifications
from hanrei.checkers.nusmv.handwritten.runs import evidence_of, loop_starts, xml_traces
from hanrei.checkers.nusmv.output import PROMPTS, Verdict, verdicts
from hanrei.checkers.nusmv.session import find_binary
from hanrei.errors import InputError, Problem
from hanrei.steps.temporal import Verdict as Value

_COPY = "model.smv"
_OUTPUT = re.compile(
    r"^(?:\w+ > )*\s*(?:\*\*\* This is (?:NuSMV|nuXmv)|-> State: \d|<counter-example"
    r"|-- (?:(?:LTL )?specification|invariant) .* is (?:true|false)\s*$|-- no counterexample found)",
    re.MULTILINE,
)
_EMPTY = re.compile(r"(initial|Fair) states set of the finite state machine is empty")
_DIRECTIVE = re.compile(r"^\s*#\s*(?:include|define|if)", re.MULTILINE)
_FAILURE = "terminated by a signal"
_KEYWORDS = {"CTL": ("SPEC", "CTLSPEC"), "LTL": ("LTLSPEC",)}


class SmvReader(Reader):
    def run(self, task: Task) -> Iterator[Outcome]:
        assert task.model
        source = read_text(task.model)
        with process.workspace() as folder:
            process.write(folder, _COPY, source, task.job)
            # Without -s, NuSMV would first run the commands in a .nusmvrc.
            command = [find_binary() or "NuSMV", "-s", "-ctt", *_input(source, task.model, task)]
            with process.Child(command, folder, task.job) as child:
                lines = list(child.lines())
                failure = child.failure
        if failure and not child.limit and not verdicts(lines):
            raise InputError(_complaint(lines, task.model))
        outcomes = list(_outcomes(lines, source, task, failure))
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
        failure = "NuSMV ended with an error" if _FAILURE in saved else None
        yield from _outcomes([PROMPTS.sub("", line) for line in saved.split("\n")], source, task, failure)


def _input(source: str, model: Path, task: Task) -> list[str]:
    if not (directive := _DIRECTIVE.search(source)):
        return [_COPY]
    if task.is_trusted:
        return ["-pre", "cpp", str(model.absolute())]
    cause = "this needs the C preprocessor, which can read any file; if you trust it, add --allow-code"
    raise InputError(Problem(cause, str(model), source.count("\n", 0, directive.end()) + 1))


def _complaint(lines: list[str], model: Path) -> Problem:
    said = [line for line in lines if not line.startswith(("***", "WARNING ***")) and _FAILURE not in line]
    text = " ".join(" ".join(said).split())
    line = re.search(r"line (\d+)", text)
    text = re.sub(rf"file {_COPY}: (line \d+ ?: )?", "", text)
    return Problem(f"NuSMV refuses it: {text[:600]}", str(model), int(line[1]) if line else 0)


def _outcomes(lines: list[str], source: str | None, task: Task, failure: str | None) -> Iterator[Outcome]:
    is_vacuous = any(map(_EMPTY.search, lines))
    if any("A deadlock state is" in line for line in lines):
        task.notes.append(
            "Some reachable state has no successor. NuSMV leaves the runs that end there out of CTL and LTL, "
            "so `holds` says nothing about them; `NuSMV -ctt` shows the state."
        )
    for description, block in blocks(lines):
        if not (found := verdicts(block)):
            reason = f"NuSMV gave no verdict: {block[0].removeprefix('-- ').strip()}"
            yield Outcome("undecided", "unknown", reason=reason)
        elif not (trace := found[0]).specification:
            yield from _unnamed(trace, description, source, task)
        elif trace.holds and is_vacuous:
            reason = "NuSMV calls it true, but the model has no initial state, or no fair run"
            yield Outcome(" ".join(trace.specification.split()), "unknown", reason=reason)
        else:
            yield _named(trace, "-- invariant" in block[0], source, task)
    if failure:
        yield Outcome("remaining specifications", "unknown", reason=failure)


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
