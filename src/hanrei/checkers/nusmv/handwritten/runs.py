"""A trace of NuSMV as a table."""

from pathlib import Path

from hanrei.checkers.handwritten import Evidence
from hanrei.checkers.nusmv.output import SpecResult
from hanrei.errors import InputError, Problem
from hanrei.tables.table import Table

_SELECTOR = "_process_selector_"
_XML_TYPES = {"1": "Simulation", "2": "Execution"}  # 0 is a counterexample


def loop_starts(trace: SpecResult) -> list[int]:
    """The marks at which the state is the last one's. A trace that was cut short has none."""
    state: dict[str, str] = {}
    marked, marks = {}, set(trace.loop_marks)
    for row, changes in enumerate(trace.changes):
        state |= {name: value for name, value in changes.items() if name not in trace.inputs}
        if row in marks:
            marked[row] = dict(state)
    return [row for row, then in marked.items() if then == state and row < len(trace.changes) - 1]


def evidence_of(trace: SpecResult, loop_start: int | None) -> Evidence:
    """An input stands in the row from which it is taken, since that is where a formula reads it."""
    table, actors = Table(loop_start=loop_start), []
    inputs: dict[str, str] = {}
    looping = dict.fromkeys(sorted(trace.inputs), "")
    for name in trace.changes[0]:
        table.column(name)
    for row, changes in enumerate(trace.changes):
        taken = {name: value for name, value in changes.items() if name in trace.inputs}
        inputs |= taken
        for name, value in taken.items() if row else ():
            table.column(name).put(row - 1, value)
        if row - 1 == loop_start:
            looping = dict(inputs)
        given = ", ".join(f"{name} = {value}" for name, value in inputs.items() if not _schedules(name))
        actors.append(inputs.get(_SELECTOR, ""))
        label = "start" if not row else f"on {given}" if given else "runs" if actors[-1] else "next"
        table.add_row(label, {name: value for name, value in changes.items() if name not in taken})
    for name, value in looping.items():
        table.column(name).put(len(table) - 1, value)
        table.column(name).is_relevant = not _schedules(name)
    return Evidence(table, actors)


def _schedules(name: str) -> bool:
    return name.rpartition(".")[2] in (_SELECTOR, "running")


def is_start_of(trace: SpecResult, other: SpecResult, is_whole: bool = False) -> bool:
    """Whether the other goes through the same states first, however many values either repeats."""
    if len(trace.changes) > len(other.changes) or (is_whole and len(trace.changes) < len(other.changes)):
        return False
    own, others = dict[str, str](), dict[str, str]()
    for changes, other_changes in zip(trace.changes, other.changes, strict=False):
        own |= changes
        others |= other_changes
        if any(own[name] != others[name] for name in own.keys() & others.keys() - trace.inputs):
            return False
    return True


def xml_trace(text: str, path: Path) -> tuple[str, SpecResult]:
    """The trace's description, and the trace."""
    from lxml import etree

    document = "".join(text[text.index("<counter-example") :].partition("</counter-example>")[:2])
    try:
        root = etree.fromstring(document, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError(Problem(f"this trace is not whole XML: {error.msg}", str(path))) from None
    trace, inputs = SpecResult("", False), dict[str, str]()
    for node in root.iterfind("node"):
        values = {
            part: {v.get("variable", ""): (v.text or "").strip() for v in node.iterfind(f"{part}/value")}
            for part in ("state", "input", "combinatorial")
        }
        trace.changes.append(inputs | values["state"])
        inputs = values["input"] | values["combinatorial"]
        trace.inputs.update(inputs)
    marks = root.findtext("loops", "").replace(",", " ").split()
    trace.loop_marks = [int(mark) - 1 for mark in marks if mark.isdecimal()]
    if not trace.changes:
        raise InputError(Problem("this trace has no state", str(path)))
    return f"{root.get('desc', '')} {_XML_TYPES.get(root.get('type', ''), '')}", trace
