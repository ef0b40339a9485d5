"""LTSA's trace as a table of steps and the exchanges between processes."""

import re

from hanrei.checkers.handwritten import Evidence, Exchange
from hanrei.checkers.ltsa.output import CheckResult
from hanrei.tables.table import Table

_PROCESS = re.compile(r"(\w+)(?:\([^()]*\))?$")  # after its labels, and before its arguments
_LABEL = re.compile(r"([a-z][\w.-]*):(?!:)")


def evidence(report: CheckResult, properties: set[str]) -> Evidence:
    """`properties` names the processes that only watch."""
    alphabets = {
        name: actions
        for name, actions in report.alphabets.items()
        if not ((process := _PROCESS.search(name)) and process[1] in properties)
    }
    shown = Evidence(Table(loop_start=len(report.trace) if report.cycle else None), [""])
    shown.table.add_row("", {})
    fluents = sorted({fluent for holding in report.fluents for fluent in holding})
    for row, action in enumerate((*report.trace, *report.cycle), 1):
        actor, *partners = _sharers(action, alphabets)
        text = action.removeprefix(f"{actor}.")
        shown.table.add_row(text, {each: str(each in report.fluents[row - 1]).lower() for each in fluents})
        shown.actors.append(actor)
        shown.exchanges += [Exchange(text, actor, partner, row, row) for partner in partners]
    shown.sentences.append(_sentence(report))
    return shown


def _sharers(action: str, alphabets: dict[str, set[str]]) -> list[str]:
    """FSP has no senders, so the one whose label starts the action comes first."""
    names = [_short(name) for name, actions in alphabets.items() if action in actions and action != "tau"]
    if not names:
        return [action.partition(".")[0] if "." in action and not alphabets else ""]
    return sorted(dict.fromkeys(names), key=lambda name: not action.startswith(f"{name.lower()}."))


def _short(name: str) -> str:
    """`printer` for `{a,b}::printer:RESOURCE`; a process with no label keeps its name."""
    return ".".join(_LABEL.findall(re.sub(r"\b[A-Z]\w*(\([^()]*\))?\.", "", name))) or name.rpartition(":")[2]


def _sentence(report: CheckResult) -> str:
    match report.kind:
        case "deadlock":
            return "No action is possible any more: this is a deadlock."
        case "safety" if report.formula:
            return f"The last action violates {report.formula}."
        case "safety":
            return f"The last action takes {report.name} to its ERROR state."
        case "ltl":
            return f"The run repeats its loop for ever, and so violates {report.name}."
    missed = f"{report.name} makes no progress" if report.name else "some actions never occur again"
    return f"The run enters a set of states that it never leaves, in which {missed}."
