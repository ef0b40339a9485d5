"""LTSA, Magee and Kramer's analyser of labelled transition systems."""

import hashlib
from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from hanrei.checkers.interface import Answer, Checker, Declined, Job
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
        jar = tools.jar()
        digest = hashlib.sha256(jar.read_bytes()).hexdigest()[:12] if jar.is_file() else "unknown"
        lack = "" if tools.has_ltl() else " (no LTL: ltl2buchi.jar is not beside it)"
        return f"{jar}, SHA-256 {digest}{lack}"

    def declines(self, system: System, query: Query) -> str | None:
        if isinstance(query, Ctl):
            return "LTSA has no CTL; write the property in LTL, or use another checker"
        return None

    def program(self, system: System, queries: Sequence[Query]) -> str:
        from hanrei.checkers.ltsa.guesses import FspTooLarge, Guesses
        from hanrei.checkers.ltsa.program import FspProgram

        admitted = [query for query in queries if not self.declines(system, query)]
        try:
            return FspProgram(Guesses(system), admitted).text
        except FspTooLarge as reason:
            raise InputError(Problem(f"the design cannot be written in FSP: {reason}")) from None

    def reader(self) -> "Reader":
        from hanrei.checkers.ltsa.reading import FspReader

        return FspReader()

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        from hanrei.checkers.ltsa.search import LtsaSearch

        admitted = yield from self.admit(system, queries)
        # Not in `declines`, which also serves where LTSA itself is not installed.
        in_ltl = [] if tools.has_ltl() else [query for query in admitted if isinstance(query, Ltl | Livelock)]
        yield from (Declined(query, tools.no_ltl()) for query in in_ltl)
        if admitted := [query for query in admitted if query not in in_ltl]:
            yield from LtsaSearch(system, job).answers(admitted)
