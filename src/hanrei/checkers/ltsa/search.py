"""Has LTSA answer queries, and again with larger guesses for as long as a run exceeds them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.interface import Answer, Declined, Exhausted, Found, Job, Undecided
from hanrei.checkers.ltsa.guesses import FspTooLarge, Guesses
from hanrei.checkers.ltsa.output import CheckResult, LtsaCheck
from hanrei.checkers.ltsa.program import WITHIN_GUESSES, FspProgram
from hanrei.checkers.ltsa.running import LtsaRun
from hanrei.errors import InternalError
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End, Livelock, Ltl, Occurs, Query, Reach, Trap
from hanrei.steps.system import System, Trace

Checks = dict[LtsaCheck, tuple[FspProgram, list[Query]]]


class LtsaSearch:
    def __init__(self, system: System, queries: Sequence[Query], job: Job) -> None:
        self._system, self._job, self._open = system, job, dict.fromkeys(queries)
        self._reported: set[tuple[Query, int]] = set()
        self._excess: tuple[int, ...] = ()  # a run that exceeds the guesses
        self._rounds = 0

    def answers(self) -> Iterator[Answer]:
        guesses = Guesses(self._system)
        while self._open:
            if self._is_late():
                yield from (Undecided(query, process.OUT_OF_TIME) for query in self._open)
                return
            if self._excess:
                guesses.grow(self._excess)
            try:
                with process.workspace() as folder:
                    yield from self._round(guesses, folder)
            except OSError as error:
                reason = f"LTSA could not be run: {error}"
                yield from self._close([Undecided(query, reason) for query in self._open])

    def _is_late(self) -> bool:
        return self._job.seconds_left <= 0

    def _round(self, guesses: Guesses, folder: Path) -> Iterator[Answer]:
        self._excess, self._rounds = (), self._rounds + 1
        checks: Checks = {}
        finite: list[Query] = [query for query in self._open if isinstance(query, Reach | End | Occurs)]
        # Even with no query, the first program shows whether the guesses hold.
        batches = [finite]
        batches += [[query] for query in self._open if isinstance(query, Ltl | Livelock | Trap)]
        for number, batch in enumerate(batches):
            try:
                checks |= self._checks(FspProgram(guesses, batch, self._is_late), batch, folder, number)
            except TimeoutError:
                return
            except FspTooLarge as reason:
                advice = f"{reason}; use another checker"
                yield from self._close(
                    [Declined(query, advice) for query in (batch if number else self._open)]
                )
            if not self._open:
                return
        asked = {query for _, queries in checks.values() for query in queries}
        # No action could answer these.
        yield from self._close([Exhausted(query) for query in self._open if query not in asked])
        if self._open:
            yield from self._run(checks, folder)

    def _run(self, checks: Checks, folder: Path) -> Iterator[Answer]:
        # Without `strict`, an index out of range would become the state ERROR.
        run = LtsaRun(checks, ["strict=true"], folder, self._job)
        are_guesses_open = any(start.target == "SAFETY" for start in checks)
        with closing(run.reports()) as reports:
            for start, report in reports:
                program, asked = checks[start]
                if report.kind == "clean":
                    are_guesses_open &= start.target != "SAFETY"
                    if not self._excess and not are_guesses_open:
                        yield from self._close([Exhausted(query) for query in asked])
                elif report.kind != "unsafe":
                    yield from self._found(program, asked, report)
                if not self._open:
                    return
        if run.failure or not self._excess:
            reason = run.failure or "LTSA gave no verdict"
            yield from self._close([Undecided(query, reason) for query in self._open])

    def _checks(self, program: FspProgram, queries: list[Query], folder: Path, number: int) -> Checks:
        file = f"model-{self._rounds}-{number}.lts"
        process.write(folder, file, program.text, self._job)
        checks: Checks = {}
        if not number and (program.reaches or program.occurrences or program.exceeding):
            checks[LtsaCheck(file, "SAFETY", "properties")] = (
                program,
                [q for q in queries if not isinstance(q, End)],
            )
        if program.ends:
            checks[LtsaCheck(file, "DEADLOCK", "properties")] = program, [goal.query for goal in program.ends]
        if program.hopes:
            checks[LtsaCheck(file, "PROGRESS", "progress")] = program, queries
        for assertion in program.assertions:
            checks[LtsaCheck(file, assertion.target, assertion.name)] = program, queries
        return checks

    def _found(self, program: FspProgram, asked: list[Query], report: CheckResult) -> Iterator[Answer]:
        steps, cycle = (
            tuple(program.steps[action] for action in actions if action in program.steps)
            for actions in (report.trace, report.cycle)
        )
        goals = {goal.name: goal for goal in (*program.reaches, *program.ends, *program.occurrences)}
        if report.kind == "ltl":
            yield from self._close([Found(asked[0], Trace(steps + cycle, len(steps)))])
        elif report.kind == "progress":
            yield from self._close([Found(asked[0], Trace(self._to_stable_state(steps)))])
        elif report.name == WITHIN_GUESSES:
            self._excess = steps
        elif not (goal := goals.get(report.name)):
            raise InternalError(f"LTSA reports what was not asked: {report.kind} {report.name}")
        elif not (isinstance(goal.query, Occurs) and goal.query.variants):
            yield from self._close([Found(goal.query, Trace(steps))])
        elif (goal.query, goal.variant) not in self._reported:
            self._reported.add((goal.query, goal.variant))
            yield Found(goal.query, Trace(steps), goal.variant)

    def _to_stable_state(self, steps: tuple[int, ...]) -> tuple[int, ...]:
        """LTSA's trace may enter a terminal set in the middle of a step."""
        interpreter = Interpreter(self._system)
        start = [interpreter.initial, *(move.state for move in interpreter.replay(steps))][-1]
        pending, met = [(start, steps)], {start}
        for state, path in pending:
            if state is None or interpreter.is_stable(state):
                return path
            for step in interpreter.enabled(state):
                if (after := interpreter.successor(state, step)) not in met:
                    met.add(after)
                    pending.append((after, (*path, step)))
        return steps

    def _close(self, answers: list[Answer]) -> Iterator[Answer]:
        for answer in answers:
            if answer.query in self._open:
                del self._open[answer.query]
                yield answer
