"""Searches within a guess of the values that a system takes, for checkers that must enumerate them.

A step that would leave the guess is an exit, and is not taken. So each run that is found is a run of the
system, and that there is none follows only once no exit can be reached.
"""

from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing
from dataclasses import replace

from hanrei.checkers.interface import Answer, Found, Undecided
from hanrei.checkers.race import Pending
from hanrei.steps.queries import Ctl, Query

# The queries for the exits, and the answers to them and to the others, within the present guess.
Attempt = tuple[Collection[Query], Generator[Answer, None, None]]


def within_guesses(
    queries: Sequence[Query], attempt: Callable[[list[Query]], Attempt], grow: Callable[[Found], None]
) -> Generator[Answer, None, None]:
    """Makes attempts until every query is answered. Between them, `grow` gets each run to an exit.

    Exhausted, and any verdict on a Ctl formula, depend on the runs that the guess leaves out. They are held
    back until the same attempt has exhausted every exit, and are dropped if it does not.
    """
    pending = Pending(queries)
    while pending:
        exits, answers = attempt(list(pending))
        untested, reached, held, failure = set(exits), list[Found](), list[Answer](), None
        with closing(answers):
            for answer in answers:
                if answer.query not in exits:
                    is_run = isinstance(answer, Found) and not isinstance(answer.query, Ctl)
                    if not (is_run or isinstance(answer, Undecided)):
                        held.append(answer)
                    elif pending.is_news(answer):
                        yield answer
                elif isinstance(answer, Undecided):
                    failure = answer
                elif isinstance(answer, Found):
                    reached.append(answer)
                else:
                    untested.discard(answer.query)
                if not (untested or reached):
                    yield from filter(pending.is_news, held)
                    held.clear()
                if not pending:
                    return
        if failure or not reached:
            for query in pending:
                yield replace(failure, query=query) if failure else Undecided(query, "there is no verdict")
            return
        for run in reached:
            grow(run)
