"""Has LTSA answer queries, and again with larger guesses for as long as a run exceeds them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.interface import Answer, Declined, Exhausted, Found, Job, Progress, Undecided
from hanrei.checkers.ltsa import output, tools
from hanrei.checkers.ltsa.guesses import Guesses, TooLarge
from hanrei.checkers.ltsa.output import Report, Start, Statistics
from hanrei.checkers.ltsa.program import WITHIN_GUESSES, Program
from hanrei.errors import InternalError
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End, Ltl, Occurs, Query, Reach, Trap
from hanrei.steps.system import System, Trace

Checks = dict[Start, tuple[Program, list[Query]]]


class Search:
    def __init__(self, system: System, queries: Sequence[Query], job: Job) -> None:
        self._system, self._job, self._open = system, job, dict.fromkeys(queries)
        self._reported: set[tuple[Query, int]] = set()
        self._excess: tuple[int, ...] = ()  # a run that exceeds the guesses
        self._rounds = 0

    def answers(self) -> Iterator[Answer]:
        guesses = Guesses(self._system)
        while self._open:
            if self._job.seconds_left <= 0:
                yield from (Undecided(query, process.OUT_OF_TIME) for query in self._open)
                return
            if self._excess:
                guesses.grow(self._excess)
            with process.workspace() as folder:
                yield from self._round(guesses, folder)

    def _round(self, guesses: Guesses, folder: Path) -> Iterator[Answer]:
        self._excess, self._rounds = (), self._rounds + 1
        checks: Checks = {}
        finite: list[Query] = [query for query in self._open if isinstance(query, Reach | End | Occurs)]
        others = [query for query in self._open if isinstance(query, Ltl | Trap)]
        try:
            # Even with no query, this program shows whether the guesses hold.
            checks |= self._checks(Program(guesses, finite), finite, folder, 0)
        except TooLarge as reason:
            yield from self._close([Declined(query, _advised(reason)) for query in self._open])
            return
        safety = [start for start in checks if start.target == "SAFETY"]
        for number, query in enumerate(others, 1):
            try:
                checks |= self._checks(Program(guesses, [query]), [query], folder, number)
            except TooLarge as reason:
                yield from self._close([Declined(query, _advised(reason))])
        complete: set[Start] = set()
        unasked = [query for query in self._open if all(query not in asked for _, asked in checks.values())]
        yield from self._close([Exhausted(query) for query in unasked])  # no action could answer them
        failure = None
        if self._open:
            command = tools.command(self._job.megabytes, [part for start in checks for part in start])
            with process.Child(command, folder, self._job) as child:
                for start, report in self._reports(child):
                    program, asked = checks[start]
                    if report.kind != "clean":
                        yield from self._found(program, asked, report)
                    else:
                        complete.add(start)
                        if not self._excess and complete.issuperset(safety):
                            yield from self._close([Exhausted(query) for query in asked])
                    if not self._open:
                        return
                failure = self._failure(child)
        if failure or not self._excess:
            yield from self._close(
                [Undecided(query, failure or "LTSA gave no verdict") for query in self._open]
            )

    def _checks(self, program: Program, queries: list[Query], folder: Path, number: int) -> Checks:
        file = f"model-{self._rounds}-{number}.lts"
        process.write(folder, file, program.text, self._job)
        checks: Checks = {}
        if not number and (program.reaches or program.occurrences or program.exceeding):
            checks[Start(file, "SAFETY", "safety")] = program, [q for q in queries if not isinstance(q, End)]
        if program.ends:
            checks[Start(file, "DEADLOCK", "safety")] = program, [goal.query for goal in program.ends]
        if program.hopes:
            checks[Start(file, "PROGRESS", "progress")] = program, queries
        for assertion in program.assertions:
            checks[Start(file, assertion.target, assertion.name)] = program, queries
        return checks

    def _reports(self, child: process.Child) -> Iterator[tuple[Start, Report]]:
        job, start, statistics = self._job, None, Statistics(0, 0)

        def tick() -> None:
            job.progress(Progress("ltsa", *statistics, child.megabytes, child.seconds))

        for item in output.read(self._watched(child.lines(tick))):
            if isinstance(item, Start):
                start = item
            elif isinstance(item, Statistics):
                statistics = item
            elif start:
                yield start, item

    def _watched(self, lines: Iterator[str]) -> Iterator[str]:
        """Keeps Java's first complaint, which a long stack trace would push out of sight."""
        self._complaint = ""
        for line in lines:
            if not self._complaint and (line.startswith("Exception in thread") or "error:" in line.lower()):
                self._complaint = line
            yield line

    def _failure(self, child: process.Child) -> str | None:
        if not (failure := child.failure) or child.limit or not self._complaint:
            return failure
        if "OutOfMemoryError" in self._complaint:
            return process.out_of_memory(self._job)
        return f"LTSA failed; is {tools.SETTING} the ltsa.jar of LTSA 3.0? Java says: {self._complaint[:300]}"

    def _found(self, program: Program, asked: list[Query], report: Report) -> Iterator[Answer]:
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


def _advised(reason: TooLarge) -> str:
    return f"{reason}; use another checker"
