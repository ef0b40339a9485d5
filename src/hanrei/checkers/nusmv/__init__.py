"""NuSMV and nuXmv: symbolic search, for every kind of query."""

from __future__ import annotations

import os
import time
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from hanrei.checkers.guessing import Attempt, within_guesses
from hanrei.checkers.interface import Answer, Checker, Job, Undecided
from hanrei.checkers.nusmv import output
from hanrei.checkers.nusmv.confinement import attempts, confined, leaving
from hanrei.checkers.nusmv.constants import Place
from hanrei.checkers.nusmv.program import SmvProgram
from hanrei.checkers.nusmv.racing import race
from hanrei.checkers.nusmv.relation import TransitionRelation
from hanrei.checkers.nusmv.session import SETTING, find_binary
from hanrei.checkers.nusmv.specifications import QUESTIONS, question_of
from hanrei.checkers.process import run, workspace
from hanrei.steps.queries import Ctl, Occurs, Query
from hanrei.steps.system import System

if TYPE_CHECKING:
    from hanrei.checkers.handwritten import Reader

_ADVICE = (
    "download NuSMV from https://nusmv.fbk.eu, or build it with `tools/build-nusmv .venv` in hanrei's source;"
    f" then put it on the PATH, or name it in {SETTING}"
)


class NuSmv(Checker):
    name = "nusmv"
    rank = 20
    is_symbolic = True
    language = "smv"
    suffixes = (".smv",)

    def missing(self) -> str | None:
        if find_binary():
            return None
        if setting := os.environ.get(SETTING):
            return f"{SETTING} is '{setting}', which is no program; correct it or unset it"
        return _ADVICE

    def version(self) -> str:
        if not (binary := find_binary()):
            return "not installed"
        with workspace() as folder:
            lines, _ = run([binary, "-h"], folder, Job(time.monotonic() + 10, 1000))
        return output.version(lines) or "unknown"

    def declines(self, system: System, query: Query) -> str | None:
        if isinstance(query, Ctl) and any(group.strong for group in system.fairness):
            return "NuSMV has no CTL under strong fairness; write the property in LTL, or use builtin"
        return None

    def program(self, system: System, queries: Sequence[Query]) -> str:
        return SmvProgram(
            TransitionRelation(system), [query for query in queries if not self.declines(system, query)]
        ).text

    def reader(self) -> Reader:
        from hanrei.checkers.nusmv.handwritten import SmvReader

        return SmvReader()

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        binary, accepted = find_binary(), []
        for query in queries:
            if reason := self.declines(system, query) if binary else f"NuSMV is missing: {self.missing()}":
                yield Undecided(query, reason)
            else:
                accepted.append(query)
        if binary:
            yield from _search(binary, system, accepted, job)


def _search(binary: str, system: System, queries: list[Query], job: Job) -> Generator[Answer, None, None]:
    """Wide integers are confined to guesses, of which each has a planned sequence."""
    planned, growths = attempts(system), Counter[Place]()
    exits: dict[Query, Place] = {Occurs(frozenset([leaving(p)]), needs_trace=False): p for p in planned}

    def attempt(pending: list[Query]) -> Attempt:
        guesses = {place: plan[growths[place]] for place, plan in planned.items() if plan[growths[place] :]}
        relation = TransitionRelation(confined(system, guesses), guesses)
        open_exits = [query for query, place in exits.items() if place in guesses]
        groups = (
            [q for q in (*open_exits, *pending) if question_of(q) == question] for question in QUESTIONS
        )
        return open_exits, answers(SmvProgram(relation, group) for group in groups if group)

    def answers(programs: Iterable[SmvProgram]) -> Generator[Answer, None, None]:
        for program in programs:
            yield from race(binary, program, job)

    with closing(within_guesses(queries, attempt, lambda run: growths.update([exits[run.query]]))) as found:
        for answer in found:
            if isinstance(answer, Undecided) and (grown := ", ".join(dict.fromkeys(n for n, _ in growths))):
                answer = Undecided(answer.query, f"{answer.reason}; a range in [ranges] for {grown} may help")
            yield answer
