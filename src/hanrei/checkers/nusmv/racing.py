"""Runs the complete search, and beside it the bounded one once the first has taken a while."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from hanrei.checkers.interface import Answer, Job, Progress, Undecided
from hanrei.checkers.nusmv.program import SmvProgram
from hanrei.checkers.nusmv.searches import SymbolicSearch
from hanrei.checkers.nusmv.session import NoVerdict, session
from hanrei.checkers.nusmv.specifications import LIVELOCK
from hanrei.checkers.process import TICK
from hanrei.checkers.race import Pending, Race

HEAD_START = 4.0  # seconds; most searches on BDDs are over by then


def race(binary: str, program: SmvProgram, job: Job) -> Generator[Answer, None, None]:
    pending, question = Pending(spec.query for spec in program.specifications), program.questions[0]
    may_bound, searches = question != LIVELOCK, Race[None]()
    try:
        with ExitStack() as sessions, closing(searches):
            main = sessions.enter_context(session(binary, program, question, job))
            searches.enter(None, SymbolicSearch(program, main).complete(), main.child.stop)
            while pending:
                for _, answer in searches.answers(TICK):
                    if answer and pending.is_news(answer):
                        yield answer
                    if not pending:
                        return
                job.progress(Progress("nusmv", 0, main.depth, main.child.megabytes, main.child.seconds))
                if may_bound and main.child.seconds >= HEAD_START:
                    may_bound, deadline = False, time.monotonic() + job.seconds_left / 4
                    share = replace(job, deadline=deadline, megabytes=job.megabytes // 4)
                    second = sessions.enter_context(session(binary, program, f"{question}_bounded", share))
                    searches.enter(None, _bounded(SymbolicSearch(program, second)), second.child.stop)
    except (NoVerdict, OSError) as error:
        reason = str(error) if isinstance(error, NoVerdict) else f"NuSMV could not be run: {error}"
        yield from (Undecided(query, reason) for query in pending)


def _bounded(search: SymbolicSearch) -> Iterator[Answer]:
    """It can only find runs, so nothing is lost if it fails."""
    with suppress(NoVerdict):
        yield from search.bounded()
