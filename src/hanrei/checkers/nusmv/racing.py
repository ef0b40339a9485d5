"""Runs the complete search, and beside it the bounded one once the first has taken a while."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Thread

from hanrei.checkers.interface import Answer, Found, Job, Progress, Undecided
from hanrei.checkers.nusmv.program import SmvProgram
from hanrei.checkers.nusmv.searches import SymbolicSearch
from hanrei.checkers.nusmv.session import NoVerdict, Session, session
from hanrei.checkers.nusmv.specifications import LIVELOCK
from hanrei.checkers.process import TICK
from hanrei.steps.queries import variants

HEAD_START = 4.0  # seconds; most searches on BDDs are over by then


def race(binary: str, program: SmvProgram, job: Job) -> Generator[Answer, None, None]:
    pending = dict.fromkeys(each.query for each in program.specifications)
    found: set[tuple[object, int]] = set()
    news: SimpleQueue[Answer | Exception] = SimpleQueue()
    question = program.questions[0]
    may_bound = question != LIVELOCK

    def start(stem: str, limits: Job, search: Callable[[SymbolicSearch], Iterator[Answer]]) -> Session:
        running = stack.enter_context(session(binary, program, stem, limits))
        thread = Thread(
            target=_report, args=(search(SymbolicSearch(program, running)), news.put, stem == question)
        )
        thread.daemon = True
        thread.start()
        stack.callback(thread.join)
        stack.callback(running.child.stop)
        return running

    try:
        with ExitStack() as stack:
            main = start(question, job, SymbolicSearch.complete)
            while pending:
                if may_bound and main.child.seconds >= HEAD_START:
                    may_bound, deadline = False, time.monotonic() + job.seconds_left / 4
                    share = replace(job, deadline=deadline, megabytes=job.megabytes // 4)
                    start(f"{question}_bounded", share, SymbolicSearch.bounded)
                try:
                    answer = news.get(timeout=TICK)
                except Empty:
                    job.progress(Progress("nusmv", 0, main.depth, main.child.megabytes, main.child.seconds))
                    continue
                if isinstance(answer, Exception):
                    raise answer
                variant = (answer.query, answer.variant if isinstance(answer, Found) else -1)
                if answer.query in pending and variant not in found:
                    found.add(variant)
                    if not (isinstance(answer, Found) and variants(answer.query)):
                        del pending[answer.query]
                    yield answer
    except (NoVerdict, OSError) as error:
        reason = str(error) if isinstance(error, NoVerdict) else f"NuSMV could not be run: {error}"
        yield from (Undecided(query, reason) for query in pending)


def _report(answers: Iterator[Answer], put: Callable[[Answer | Exception], None], is_needed: bool) -> None:
    try:
        for answer in answers:
            put(answer)
    except Exception as error:
        if is_needed or not isinstance(error, NoVerdict):
            put(error)
