"""Runs the complete search within guessed ranges, and a bounded one beside it once it has taken a while."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from hanrei.checkers.guessing import Attempt, within_guesses
from hanrei.checkers.interface import Answer, Job, Progress, Undecided
from hanrei.checkers.nusmv.confinement import attempts, confined, leaving
from hanrei.checkers.nusmv.constants import Place
from hanrei.checkers.nusmv.program import SmvProgram
from hanrei.checkers.nusmv.relation import TransitionRelation
from hanrei.checkers.nusmv.searches import SymbolicSearch
from hanrei.checkers.nusmv.session import NoVerdict, Session
from hanrei.checkers.nusmv.specifications import LIVELOCK, QUESTIONS, question_of
from hanrei.checkers.process import TICK
from hanrei.checkers.race import Pending, Race
from hanrei.steps.queries import Occurs, Query
from hanrei.steps.system import System

HEAD_START = 4.0  # seconds; most searches on BDDs are over by then


def answers(system: System, queries: Sequence[Query], job: Job) -> Iterator[Answer]:
    """Wide integers are confined to guesses, of which each has a planned sequence."""
    planned, growths = attempts(system), Counter[Place]()
    exits: dict[Query, Place] = {Occurs(frozenset([leaving(p)]), needs_trace=False): p for p in planned}

    def attempt(pending: list[Query]) -> Attempt:
        guesses = {place: plan[growths[place]] for place, plan in planned.items() if plan[growths[place] :]}
        relation = TransitionRelation(confined(system, guesses), guesses)
        open_exits = [query for query, place in exits.items() if place in guesses]
        return open_exits, _by_question(relation, [*open_exits, *pending], job)

    with closing(within_guesses(queries, attempt, lambda run: growths.update([exits[run.query]]))) as found:
        for answer in found:
            if isinstance(answer, Undecided) and (grown := ", ".join(dict.fromkeys(n for n, _ in growths))):
                answer = Undecided(answer.query, f"{answer.reason}; a range in [ranges] for {grown} may help")
            yield answer


def _by_question(
    relation: TransitionRelation, queries: list[Query], job: Job
) -> Generator[Answer, None, None]:
    for question in QUESTIONS:
        if group := [query for query in queries if question_of(query) == question]:
            yield from _race(SmvProgram(relation, group), question, job)


def _race(program: SmvProgram, question: str, job: Job) -> Iterator[Answer]:
    pending, files = Pending(spec.query for spec in program.specifications), (program.text, program.order)
    may_bound, searches = question != LIVELOCK, Race[None, Answer]()
    try:
        with ExitStack() as sessions, closing(searches):
            main = sessions.enter_context(Session(question, *files, job))
            searches.enter(None, SymbolicSearch(program, main).complete(), main.child.stop)
            while pending:
                for _, answer in searches.answers(TICK):
                    if answer and pending.is_news(answer):
                        yield answer
                    if not pending:
                        return
                job.progress(Progress("nusmv", 0, main.depth, main.child.megabytes, main.child.seconds))
                if may_bound and main.child.seconds >= HEAD_START:
                    may_bound, share = False, replace(job.share(1 / 4), megabytes=job.megabytes // 4)
                    second = sessions.enter_context(Session(f"{question}_bounded", *files, share))
                    searches.enter(None, SymbolicSearch(program, second).bounded(), second.child.stop)
    except (NoVerdict, OSError) as error:
        reason = str(error) if isinstance(error, NoVerdict) else f"NuSMV could not be run: {error}"
        yield from pending.give_up(pending, reason)
