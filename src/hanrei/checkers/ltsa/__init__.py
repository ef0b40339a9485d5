"""LTSA, Magee and Kramer's analyser of labelled transition systems."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from hanrei.checkers.interface import Answer, Checker, Declined, Job, Undecided
from hanrei.checkers.ltsa import tools
from hanrei.errors import InputError, Problem
from hanrei.steps.queries import Ctl, Livelock, Ltl, Query
from hanrei.steps.system import System

if TYPE_CHECKING:
    from hanrei.checkers.handwritten import Reader


class Ltsa(Checker):
    name = "ltsa"
    language = "fsp"
    suffixes = (".lts",)
    rank = 80
    is_stand_in = True
    uses_reductions = False

    def missing(self) -> str | None:
        return tools.missing()

    def version(self) -> str:
        """The jar states none, so it goes by its hash."""
        import hashlib

        jar = tools.jar()
        digest = hashlib.sha256(jar.read_bytes()).hexdigest()[:12] if jar.is_file() else "unknown"
        return f"{jar}, SHA-256 {digest}" + (
            "" if tools.has_ltl() else " (no LTL: ltl2buchi.jar is not beside it)"
        )

    def declines(self, system: System, query: Query) -> str | None:
        if isinstance(query, Ctl):
            return "LTSA has no CTL; write the property in LTL, or use another checker"
        return None

    def program(self, system: System, queries: Sequence[Query]) -> str:
        from hanrei.checkers.ltsa.guesses import FspTooLarge, Guesses
        from hanrei.checkers.ltsa.program import FspProgram

        try:
            return FspProgram(
                Guesses(system), [each for each in queries if not self.declines(system, each)]
            ).text
        except FspTooLarge as reason:
            raise InputError(Problem(f"the design cannot be written in FSP: {reason}")) from None

    def reader(self) -> Reader:
        from hanrei.checkers.ltsa.reading import FspReader

        return FspReader()

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        from hanrei.checkers.ltsa.search import LtsaSearch

        accepted = []
        for query in dict.fromkeys(queries):
            if lack := self.missing():
                yield Undecided(query, f"LTSA is missing: {lack}")
            elif reason := self.declines(system, query):
                yield Declined(query, reason)
            elif isinstance(query, Ltl | Livelock) and not tools.has_ltl():
                yield Declined(query, tools.no_ltl())
            else:
                accepted.append(query)
        if accepted:
            yield from LtsaSearch(system, job).answers(accepted)
