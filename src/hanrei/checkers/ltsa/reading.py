"""Explains hand-written FSP, and output saved from LTSA."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.handwritten import Outcome, Reader, Task, read_text
from hanrei.checkers.ltsa import output, tools
from hanrei.checkers.ltsa.evidence import evidence
from hanrei.checkers.ltsa.output import CheckResult, LtsaCheck
from hanrei.checkers.ltsa.running import LtsaRun
from hanrei.errors import InputError, Problem

_FILE = "model.lts"
_STRING_OR_COMMENT = re.compile(r'"[^"\n]*"|//[^\n]*|/\*.*?\*/', re.DOTALL)
_COMPOSITION = re.compile(r"\|\|\s*([A-Z]\w*)\s*(?:\([^.]*?\)\s*)?=(?!=)")
_FULL_STOP = re.compile(r"(?<!\.)\.(?=\s|\|\|)")
_ASSERTION = re.compile(r"\bassert\s+([A-Z]\w*)")
_STATEMENTS = {
    "safety": "No deadlock, no ERROR state and no violation of a safety property.",
    "progress": "Under fair choice, every progress property holds.",
}
_FAIR_CHOICE = "LTL is checked under LTSA's fair choice, which is stronger than weak fairness."
_SAVED_LTL = "Saved output does not say whether LTSA assumed fair choice, its default, or if runs can end."
_ENDLESS_RUNS = "LTSA found no cycle that breaks it, but leaves out the runs that STOP or END"


class FspReader(Reader):
    def run(self, task: Task) -> Iterator[Outcome]:
        assert task.model
        text = read_text(task.model)
        code = _STRING_OR_COMMENT.sub(lambda match: " " + "\n" * match[0].count("\n"), text)
        # Sought in strings and comments too, where LTSA may see them end elsewhere than we do.
        if (found := re.search(r'(?<![A-Za-z_])import\b(?=[^"]*")', text)) and not task.is_trusted:
            cause = "`import` reads another file; pass --allow-code to allow that"
            raise InputError(Problem(cause, str(task.model), text.count("\n", 0, found.start()) + 1))
        if "->" not in code and not _COMPOSITION.search(code) and "STOP" not in code:
            raise InputError(Problem("it defines no process", str(task.model)))
        checks = dict.fromkeys(_checks(code))
        for check in [check for check in checks if check.check not in _STATEMENTS and not tools.has_ltl()]:
            del checks[check]
            yield Outcome(_name(check), "unknown", reason=tools.no_ltl())
        if task.is_fair and _ASSERTION.search(code):
            task.notes.append(_FAIR_CHOICE)
        settings = ["alphabets=true", f"fairChoice={task.is_fair}", f"imports={task.model.absolute().parent}"]
        has_end, endless = re.search(r"\bEND\b", code), set()
        with process.workspace() as folder:
            process.write(folder, _FILE, text + "\n", task.job)
            run = LtsaRun(checks, settings, folder, task.job)
            with closing(run.reports()) as reports:
                for check, report in reports:
                    checks.pop(check, None)
                    if check.check == "safety" and report.kind == "clean" and not has_end:
                        endless.add(check.target)
                    if report.check == "ltl" and report.kind == "clean" and check.target not in endless:
                        yield Outcome(_name(check), "unknown", reason=_ENDLESS_RUNS)
                    else:
                        yield _outcome(check, report, _properties(code))
        if run.status.line is not None:
            raise InputError(Problem(run.status.complaint, str(task.model), run.status.line))
        for check in checks:
            yield Outcome(_name(check), "unknown", reason=run.failure or "LTSA gave no verdict")
        for name in _unused_properties(code):
            yield Outcome(name, "unknown", reason="LTSA checks a property only in a composition that has it")

    def recognises(self, saved: str) -> bool:
        return any(map(output.is_characteristic, saved.splitlines()))

    def parse(self, saved: str, path: Path, task: Task) -> Iterator[Outcome]:
        lines = saved.splitlines()
        properties = _properties(read_text(task.model)) if task.model else set()
        reports = list(output.read(lines, output.RunStatus()))
        deadlocked = {report.target for report in reports if report.kind == "deadlock"}
        for report in reports:
            check = LtsaCheck("", report.target or "DEFAULT", report.formula or report.check)
            is_without_cycle = report.check == "ltl" and report.kind == "clean"
            if is_without_cycle and report.target in deadlocked:
                yield Outcome(_name(check), "unknown", reason=_ENDLESS_RUNS)
            else:
                task.notes += [_SAVED_LTL] * is_without_cycle
                yield _outcome(check, report, properties)
        if not reports or sum(map(output.begins_check, lines)) > len(reports):
            yield Outcome(path.stem, "unknown", reason="the output ends before LTSA's verdict")


def _checks(code: str) -> Iterator[LtsaCheck]:
    """Each check of each composition. A composition or an assertion that another one uses is left out."""
    uses = Counter(re.findall(r"\w+", code))
    targets, assertions = (
        [name for name in names if uses[name] == 1] or names
        for names in (_COMPOSITION.findall(code), _ASSERTION.findall(code))
    )
    checks = ["safety", *["progress"][: uses["progress"]], *assertions]
    return (LtsaCheck(_FILE, target, check) for target in targets or ["DEFAULT"] for check in checks)


def _properties(code: str) -> set[str]:
    return set(re.findall(r"\bproperty\s+(?:\|\|\s*)?([A-Z]\w*)", code))


def _unused_properties(code: str) -> list[str]:
    """With no composition, LTSA composes every process."""
    if not (starts := [found.end() for found in _COMPOSITION.finditer(code)]):
        return []
    bodies = (_FULL_STOP.split(code[start:], maxsplit=1)[0] for start in starts)
    used = {word for body in bodies for word in re.findall(r"\w+", body)}
    return sorted(_properties(code) - used - set(_COMPOSITION.findall(code)))


def _name(check: LtsaCheck) -> str:
    return f"{check.target} {check.check}"


def _outcome(check: LtsaCheck, report: CheckResult, properties: set[str]) -> Outcome:
    name, statement = _name(check), _STATEMENTS.get(check.check, "")
    if report.kind == "clean" and report.is_partial:
        return Outcome(name, "unknown", statement, "Supertrace may skip states; use Check > Safety")
    if report.kind == "clean":
        return Outcome(name, "holds", statement)
    is_own_violation = report.kind in ("ltl", "progress") or report.name == check.check
    if not is_own_violation and (check.check != "safety" or report.kind == "unsafe"):
        return Outcome(name, "unknown", statement, "LTSA stopped at a deadlock or an error; mend that first")
    return Outcome(name, "violated", statement, evidence=evidence(report, properties))
