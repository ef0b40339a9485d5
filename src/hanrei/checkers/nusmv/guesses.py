"""Searches a system whose integers have huge ranges within small guessed ones, and grows them as needed.

A step that would leave a guess fails instead. Every run that remains is a run of the system, and if no
such failure can be reached, all its runs remain.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace

from hanrei.checkers.interface import Answer, Found, Undecided
from hanrei.checkers.nusmv.constants import Place
from hanrei.checkers.nusmv.searches import has_variants
from hanrei.steps import expressions as e
from hanrei.steps.intervals import Interval, clamp
from hanrei.steps.queries import Ctl, Occurs, Query
from hanrei.steps.ranges import narrow
from hanrei.steps.statements import Append, Assign, Effect, Fail, Label, Statement, map_effect, when
from hanrei.steps.system import System

Search = Callable[[System, Sequence[Query]], Generator[Answer, None, None]]

# How far a value may be from its first one, in each attempt. A range within the last of them is not guessed.
RADII = (7, 127, 32767)


def search_with_guesses(
    system: System, queries: Sequence[Query], search: Search
) -> Generator[Answer, None, None]:
    pending, growths = dict.fromkeys(queries), Counter[Place]()
    reported: set[tuple[Query, int]] = set()
    while pending:
        guesses = _guesses(system, growths)
        if not guesses and not growths:
            yield from search(system, queries)
            return
        exits: dict[Query, Place] = {Occurs(frozenset([_label(p)]), needs_trace=False): p for p in guesses}
        held: list[Answer] = []  # right only if no guess is left
        is_left, doubt = False, None
        with closing(search(_confined(system, guesses), [*exits, *pending])) as answers:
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
                    if not has_variants(query):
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


def _guesses(system: System, growths: Counter[Place]) -> dict[Place, Interval]:
    places = {(v.name, 0): (v.initial, v.low, v.high) for v in system.variables}
    places |= {(q.name, n): (0, *values) for q in system.queues for n, values in enumerate(q.fields) if n}
    return {
        place: clamp((first - RADII[growths[place]], first + RADII[growths[place]]), (low, high))
        for place, (first, low, high) in places.items()
        if high - low > 2 * RADII[-1] + 1 and growths[place] < len(RADII)
    }


def _label(place: Place) -> Label:
    return Label("outside its guessed range:", place[0], f"field {place[1]}" if place[1] else "")


def _confined(system: System, guesses: dict[Place, Interval]) -> System:
    def test(place: Place, value: e.Expr) -> Effect:
        if place not in guesses:
            return ()
        low, high = map(e.Const, guesses[place])
        return when(e.any_of(e.binary("<", value, low), e.binary(">", value, high)), [Fail(_label(place))])

    def tested(statement: Statement) -> Effect:
        match statement:
            case Assign(name, value):
                return (*test((name, 0), value), statement)
            case Append(name, values):
                return (*(s for n, value in enumerate(values) for s in test((name, n), value)), statement)
        return (statement,)

    ranges = {v.name: guesses.get((v.name, 0), (v.low, v.high)) for v in system.variables}
    variables = tuple(replace(v, low=ranges[v.name][0], high=ranges[v.name][1]) for v in system.variables)
    queues = tuple(
        replace(q, fields=tuple(guesses.get((q.name, n), values) for n, values in enumerate(q.fields)))
        for q in system.queues
    )
    steps = tuple(replace(step, effect=map_effect(step.effect, statement=tested)) for step in system.steps)
    return narrow(replace(system, variables=variables, queues=queues, steps=steps))
