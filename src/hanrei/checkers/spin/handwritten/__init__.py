"""Checks a hand-written Promela file, or reads a trail, a replay or pan's output."""

import re
from collections.abc import Iterator
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.handwritten import Outcome, Reader, Task
from hanrei.checkers.spin.handwritten import evidence as e
from hanrei.checkers.spin.handwritten.model import PromelaModel, statement_of
from hanrei.checkers.spin.handwritten.outline import Outline, formulas_in
from hanrei.checkers.spin.handwritten.replays import STEP, TrailReplay, proctype_of
from hanrei.checkers.spin.handwritten.source import Interrupted
from hanrei.checkers.spin.handwritten.summaries import first_error, outcome_of_search, searches_in
from hanrei.checkers.spin.tools import find_tools
from hanrei.errors import InputError, Problem

_TRAIL = re.compile(r"(?:\s*-?\d+:-?\d+:-?\d+(?!\d))*+\s*")  # empty if the first state is at fault
_OUTPUT = re.compile(r"^(?:\(Spin Version |pan:\d+: |spin: trail ends| *\d+:\s+proc +\d+ \()", re.MULTILINE)
_AFTER_REPLAY = re.compile(r"^\d+ process(?:es)? created$", re.MULTILINE)
_FEW_VALUES = "A replay shows only the values that SPIN printed; the model and its trail give them all."
_MERGED = "-4:-4:-4"
_SEARCH_ORDER = ("-5:", "-6:", "-7:", "-8:")  # of -DPERMUTED: SPIN refuses them, and a replay needs none


class PromelaReader(Reader):
    def run(self, task: Task) -> Iterator[Outcome]:
        assert task.model
        has_cycle = False
        with process.workspace() as folder:
            try:
                model = PromelaModel(task.model, folder, find_tools(), task)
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
        if not saved.strip() and path.suffix not in (".trail", ".tra"):
            raise InputError(Problem("this file is empty", str(path)))
        if _TRAIL.fullmatch(saved):
            try:
                yield _of_trail(saved.split(), path, task)
            except Interrupted as cause:
                yield Outcome("run", "unknown", reason=str(cause))
            return
        for part in _AFTER_REPLAY.split(saved):
            lines = part.split("\n")
            searches = list(searches_in(lines))
            has_replay = any(map(STEP.search, lines)) or "spin: trail ends" in part
            # A replay is of the last search that wrote a trail, and stands for it.
            replayed = [search for search in searches if has_replay and first_error(search)[0]][-1:]
            yield from (outcome_of_search(search, task) for search in searches if search not in replayed)
            if has_replay:
                yield _of_replay(lines, first_error(replayed[0])[0] if replayed else "", task)


def _of_trail(entries: list[str], path: Path, task: Task) -> Outcome:
    if not task.model:
        raise InputError(Problem("a trail needs its model: hanrei explain MODEL --trace TRAIL", str(path)))
    is_permuted = any(entry.startswith(_SEARCH_ORDER) for entry in entries)
    entries = [f"{entry}\n" for entry in entries if not entry.startswith(_SEARCH_ORDER)]
    trail, but_last = "".join(entries), "".join(entries[:-1])
    with process.workspace() as folder:
        model = PromelaModel(task.model, folder, find_tools(), task, merges=_MERGED in trail)
        replay = model.replay(trail)
        if (name := _check_of(replay)) in (e.DEADLOCK, ""):
            # Breadth-first search ends a deadlock's trail with a step that it only tried.
            if entries and not entries[-1].startswith("-") and model.ends_blocked(but_last):
                trail, replay = but_last, model.replay(but_last)
            name = _check_of_end(replay, model.outline) if model.ends_blocked(trail) else ""
        depths = [int(entry.split(":")[0]) for entry in trail.split()]
        is_short = not (replay.claim or replay.error) and max((0, *depths)) > replay.depth + 1
        if replay.is_broken or replay.ends_blocked or is_short:
            doubt = "search again without -DPERMUTED" if is_permuted else "has that changed?"
            raise InputError(Problem(f"this trail does not fit {task.model}; {doubt}", str(path)))
        outcome = model.shown(name, "", trail, replay)
        # pan also leaves a trail where it gives up, and breadth-first search records no step of the claim.
        is_shown = replay.error or replay.loop_start is not None or e.refutes(outcome)
        return _as_named(name if is_shown or name not in model.outline.formulas else "", outcome)


def _of_replay(lines: list[str], error: str, task: Task) -> Outcome:
    """`error` is what pan said of the trail, if its output was saved too."""
    replay, outline = TrailReplay(lines), Outline(formulas_in(lines))
    if replay.is_broken:
        return Outcome("run", "unknown", reason="SPIN could not follow the trail; has the model changed?")
    name, evidence = _check_of(replay, error), replay.evidence({})
    e.add_fault(evidence, name, error, replay, outline)
    if name in outline.formulas:
        e.add_formula(evidence, name, outline, {}, task.notes)
    task.notes.append(_FEW_VALUES)
    return _as_named(name, Outcome(name, "violated", statement_of(name, outline), evidence=evidence))


def _check_of(replay: TrailReplay, error: str = "") -> str:
    """A trail does not say what it violates, so that is read from how it ends; "" if it does not show."""
    is_claims_error = replay.claim and replay.error.startswith("assertion violated")
    if replay.loop_start is None and (replay.failed_assertion or (replay.error and not is_claims_error)):
        return e.ASSERTIONS
    if replay.claim and "np_" not in replay.claim:
        return replay.claim
    if error:
        return e.kind_of(error)
    if replay.loop_start is not None:  # the search for non-progress cycles has a claim of pan's own
        shows_claims = replay.is_of_trail and replay.moves  # only `spin -t -p` says that one starts
        return e.PROGRESS if replay.has_claim else e.ACCEPTANCE if shows_claims else e.CYCLE
    return _check_of_end(replay, Outline()) if replay.is_of_trail else ""


def _check_of_end(replay: TrailReplay, outline: Outline) -> str:
    """What a run violates by staying in its last state."""
    if not all(position.is_valid_end for position in replay.positions.values()):
        return e.DEADLOCK
    states = ((proctype_of(actor), position.state) for actor, position in replay.positions.items())
    return e.ACCEPTANCE if any(outline.is_accepting(*state) for state in states) else ""


def _as_named(name: str, outcome: Outcome) -> Outcome:
    if not name and outcome.evidence:
        outcome.evidence.sentences = []
        return Outcome("run", "unknown", reason="this run shows no error", evidence=outcome.evidence)
    return outcome
