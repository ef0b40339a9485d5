"""Searches a system with wide integers within guesses of their values, and grows the guesses as needed.

A step that would leave a guess fails instead. Every run that remains is a run of the system, and if no
such failure can be reached, all its runs remain.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing

from hanrei.checkers.interface import Answer, Found, Undecided
from hanrei.checkers.nusmv.confinement import attempts, confined, leaving
from hanrei.checkers.nusmv.constants import Place
from hanrei.checkers.nusmv.relation import TransitionRelation
from hanrei.steps.queries import Ctl, Occurs, Query, variants
from hanrei.steps.system import System

Search = Callable[[TransitionRelation, Sequence[Query]], Generator[Answer, None, None]]


def search_with_guesses(
    system: System, queries: Sequence[Query], search: Search
) -> Generator[Answer, None, None]:
    pending, growths, planned = dict.fromkeys(queries), Counter[Place](), attempts(system)
    reported: set[tuple[Query, int]] = set()
    while pending:
        guesses = {
            place: each[growths[place]] for place, each in planned.items() if growths[place] < len(each)
        }
        exits: dict[Query, Place] = {Occurs(frozenset([leaving(p)]), needs_trace=False): p for p in guesses}
        held: list[Answer] = []  # right only if no guess is left
        is_left, doubt = False, None
        with closing(
            search(TransitionRelation(confined(system, guesses), guesses), [*exits, *pending])
        ) as answers:
            for answer in answers:
                query = answer.query
                if isinstance(answer, Undecided):
                    grown = ", ".join(dict.fromkeys(name for name, _ in growths))
                    doubt = answer.reason + (f"; a range in [ranges] for {grown} may help" if grown else "")
                    held += [] if query in exits else [Undecided(query, doubt)]
                elif query in exits:
                    if isinstance(answer, Found):
                        growths[exits[query]] += 1
                        is_left = True
                    del exits[query]
                elif not isinstance(answer, Found) or isinstance(query, Ctl):
                    held.append(answer)
                elif (query, answer.variant) not in reported:
                    reported.add((query, answer.variant))
                    if not variants(query):
                        del pending[query]
                    yield answer
                while held and not exits and not is_left:
                    del pending[held[0].query]
                    yield held.pop(0)
                if not pending:
                    return
        if doubt:
            yield from (Undecided(query, doubt) for query in pending)
            return
