"""Checks a hand-written Promela file, or reads a trail, a replay or pan's output."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.handwritten import Outcome, Reader, Task
from hanrei.checkers.spin.handwritten import evidence as e
from hanrei.checkers.spin.handwritten.model import Model, statement_of
from hanrei.checkers.spin.handwritten.outline import Outline, formulas_in
from hanrei.checkers.spin.handwritten.replays import STEP, Replay
from hanrei.checkers.spin.handwritten.source import Interrupted
from hanrei.checkers.spin.handwritten.summaries import first_error, outcomes_of_searches
from hanrei.checkers.spin.tools import Tools, Unavailable, find_tools
from hanrei.errors import InputError, Problem

_TRAIL = re.compile(r"(?:\s*-?\d+:-?\d+:-?\d+(?!\d))++\s*")
_OUTPUT = re.compile(r"^(?:\(Spin Version |pan:\d+: |spin: trail ends| *\d+:\s+proc +\d+ \()", re.MULTILINE)
_MERGED = "-4:-4:-4"


class PromelaReader(Reader):
    def run(self, task: Task) -> Iterator[Outcome]:
        assert task.model
        has_cycle = False
        with process.workspace() as folder:
            try:
                model = Model(task.model, folder, _tools(), task)
            except Interrupted as cause:
                yield Outcome(task.model.stem, "unknown", reason=str(cause))
                return
            for outcome in model.outcomes():
                table = outcome.evidence and outcome.evidence.table
                has_cycle |= bool(table and table.loop_start not in (None, len(table) - 1))
                yield outcome
        if has_cycle and not task.is_fair:
            task.notes.append("A loop may leave out a process that could run; --fair rules such loops out.")

    def recognises(self, saved: str) -> bool:
        return bool(_TRAIL.fullmatch(saved) or _OUTPUT.search(saved))

    def parse(self, saved: str, path: Path, task: Task) -> Iterator[Outcome]:
        lines = saved.split("\n")
        if _TRAIL.fullmatch(saved):
            try:
                yield _of_trail(saved, path, task)
            except Interrupted as cause:
                yield Outcome("run", "unknown", reason=str(cause))
        elif any(map(STEP.search, lines)):
            yield _of_replay(lines, task)
        else:
            yield from outcomes_of_searches(lines, task)


def _tools() -> Tools:
    try:
        return find_tools()
    except Unavailable as unavailable:
        raise InputError(Problem(str(unavailable))) from None


def _of_trail(trail: str, path: Path, task: Task) -> Outcome:
    if not task.model:
        raise InputError(Problem("a trail needs its model: hanrei explain MODEL --trace TRAIL", str(path)))
    with process.workspace() as folder:
        model = Model(task.model, folder, _tools(), task, merges=_MERGED in trail)
        replay = model.replay(trail)
        steps = {int(entry.split(":")[0]) for entry in trail.split()}
        is_short = not (replay.claim or replay.error) and max((0, *steps)) > replay.depth + 1
        if replay.is_broken or is_short:
            raise InputError(Problem(f"this trail does not fit {task.model}; has that changed?", str(path)))
        name = _check_of(replay, "", model.outline)
        return _as_named(name, model.shown(name, "", trail, replay))


def _of_replay(lines: list[str], task: Task) -> Outcome:
    replay, outline, (error, _) = Replay(lines), Outline(formulas_in(lines)), first_error(lines)
    name, evidence = _check_of(replay, error, outline), replay.evidence({})
    e.add_fault(evidence, name, error, replay, outline)
    if name in outline.formulas and (why := e.add_formula(evidence, outline.formulas[name], outline, {})):
        task.notes.append(f"There is no timeline of {name}: {why}.")
    task.notes.append(
        "A replay shows only the values that SPIN printed; the model and its trail give them all."
    )
    return _as_named(name, Outcome(name, "violated", statement_of(name, outline), evidence=evidence))


def _check_of(replay: Replay, error: str, outline: Outline) -> str:
    """A trail does not say what it violates, so that is read from how it ends; "" if it does not show."""
    last = replay.rows[-1].statements[-1:]
    if (
        replay.failed_assertion
        and replay.loop_start is None
        and last
        and last[0][1] == replay.failed_assertion
    ):
        return e.ASSERTIONS
    if replay.claim and "np_" not in replay.claim:
        return replay.claim
    if error:
        return e.kind_of(error)
    if replay.loop_start is not None:
        return e.PROGRESS if outline.has_label("progress") and not outline.has_label("accept") else "cycle"
    if replay.error:
        return e.ASSERTIONS
    is_blocked = not all(each.is_valid_end for each in replay.positions.values())
    return e.DEADLOCK if replay.is_of_trail and is_blocked else ""


def _as_named(name: str, outcome: Outcome) -> Outcome:
    if name in ("", "cycle") and outcome.evidence:
        outcome.statement, outcome.evidence.sentences = "", ["The loop can repeat for ever."] if name else []
    if not name:
        outcome.name, outcome.verdict, outcome.reason = "run", "unknown", "this run shows no error"
    return outcome
