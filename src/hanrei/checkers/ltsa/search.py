"""Has LTSA answer queries, and again with larger guesses for as long as a run exceeds them."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from hanrei.checkers import process
from hanrei.checkers.guessing import within_guesses
from hanrei.checkers.interface import Answer, Declined, Exhausted, Found, Job, Undecided
from hanrei.checkers.ltsa.guesses import FspTooLarge, Guesses
from hanrei.checkers.ltsa.output import CheckResult, LtsaCheck
from hanrei.checkers.ltsa.program import WITHIN_GUESSES, FspProgram
from hanrei.checkers.ltsa.running import LtsaRun
from hanrei.errors import InternalError
from hanrei.steps.exploration import Exploration
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.queries import End, Occurs, Query, is_finite
from hanrei.steps.runs import execution_of
from hanrei.steps.system import System, Trace

Checks = dict[LtsaCheck, tuple[FspProgram, list[Query]]]
EXIT = Occurs(frozenset())  # stands for a run that exceeds the guesses


class LtsaSearch:
    def __init__(self, system: System, job: Job) -> None:
        self._system, self._job, self._guesses = system, job, Guesses(system)
        self._rounds = 0

    def answers(self, queries: Sequence[Query]) -> Generator[Answer, None, None]:
        def grow(run: Found) -> None:
            if run.trace and not self._is_late():
                self._guesses.grow(run.trace.steps)

        return within_guesses(queries, lambda pending: ([EXIT], self._attempt(pending)), grow)

    def _is_late(self) -> bool:
        return self._job.seconds_left <= 0

    def _attempt(self, queries: list[Query]) -> Generator[Answer, None, None]:
        self._rounds += 1
        try:
            if self._is_late():
                raise TimeoutError
            with process.workspace() as folder:
                yield from self._round(queries, folder)
        except OSError as error:
            is_late = isinstance(error, TimeoutError)
            yield Undecided(EXIT, process.OUT_OF_TIME if is_late else f"LTSA could not be run: {error}")

    def _round(self, queries: list[Query], folder: Path) -> Iterator[Answer]:
        checks: Checks = {}
        declined = set()
        # Even with no query, the first program shows whether the guesses hold.
        batches = [list(filter(is_finite, queries)), *([q] for q in queries if not is_finite(q))]
        for number, batch in enumerate(batches):
            try:
                checks |= self._checks(FspProgram(self._guesses, batch, self._is_late), batch, folder, number)
            except FspTooLarge as reason:
                yield Declined(batch[0] if number else EXIT, f"{reason}; use another checker")
                if not number:
                    return
                declined.update(batch)
        asked = {query for _, group in checks.values() for query in group}
        # The program has no check for a query that none of its actions could answer.
        yield from (Exhausted(query) for query in (EXIT, *queries) if query not in asked | declined)
        # Without `strict`, an index out of range would become the state ERROR.
        run = LtsaRun(checks, ["strict=true"], folder, self._job)
        with closing(run.reports()) as reports:
            for check, report in reports:
                program, group = checks[check]
                if report.kind == "clean":
                    yield from map(Exhausted, group)
                elif report.kind != "unsafe":
                    yield self._found(program, group[0], report)
        if run.failure:
            yield Undecided(EXIT, run.failure)

    def _checks(self, program: FspProgram, queries: list[Query], folder: Path, number: int) -> Checks:
        file = f"model-{self._rounds}-{number}.lts"
        process.write(folder, file, program.text, self._job)
        checks: Checks = {}
        if not number and (program.reaches or program.occurrences or program.exceeding):
            asked: list[Query] = [EXIT, *(query for query in queries if not isinstance(query, End))]
            checks[LtsaCheck(file, "SAFETY", "properties")] = program, asked
        if program.ends:
            checks[LtsaCheck(file, "DEADLOCK", "properties")] = program, [goal.query for goal in program.ends]
        if program.progress_goals:
            checks[LtsaCheck(file, "PROGRESS", "progress")] = program, queries
        for assertion in program.assertions:
            checks[LtsaCheck(file, assertion.target, assertion.name)] = program, queries
        return checks

    def _found(self, program: FspProgram, query: Query, report: CheckResult) -> Found:
        steps = tuple(program.steps[action] for action in report.trace if action in program.steps)
        cycle = tuple(program.steps[action] for action in report.cycle if action in program.steps)
        goals = {goal.name: goal for goal in (*program.reaches, *program.ends, *program.occurrences)}
        if report.kind == "ltl":
            return Found(query, Trace(steps + cycle, len(steps)))
        if report.kind == "progress":
            return Found(query, Trace(self._to_stable_state(steps)))
        if report.name == WITHIN_GUESSES:
            return Found(EXIT, Trace(steps))
        if not (goal := goals.get(report.name)):
            raise InternalError(f"LTSA reports what was not asked: {report.kind} {report.name}")
        return Found(goal.query, Trace(steps), goal.variant)

    def _to_stable_state(self, steps: tuple[int, ...]) -> tuple[int, ...]:
        """LTSA's trace may enter a terminal set in the middle of a step."""
        interpreter = Interpreter(self._system)
        search = Exploration(interpreter, start=execution_of(interpreter, Trace(steps)).states[-1])
        nodes = (node for node, state in enumerate(search.visit()) if interpreter.is_stable(state))
        return (*steps, *search.path(next(nodes, 0)))
