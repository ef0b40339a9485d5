"""SPIN, the explicit-state model checker."""

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from hanrei.checkers.interface import Answer, Checker, Job
from hanrei.checkers.spin.tools import find_tools
from hanrei.errors import InputError
from hanrei.steps.queries import Query
from hanrei.steps.system import System

if TYPE_CHECKING:
    from hanrei.checkers.handwritten import Reader


class Spin(Checker):
    name = "spin"
    rank = 10
    language = "promela"
    suffixes = (".pml", ".prom", ".promela")
    can_hunt = True

    def missing(self) -> str | None:
        try:
            find_tools()
        except InputError as lack:
            return str(lack)
        return None

    def version(self) -> str:
        return "unknown" if self.missing() else find_tools().version

    def program(self, system: System, queries: Sequence[Query]) -> str:
        from hanrei.checkers.spin.program import PromelaProgram

        return PromelaProgram(system, queries).text

    def reader(self) -> "Reader":
        from hanrei.checkers.spin.handwritten import PromelaReader

        return PromelaReader()

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        from hanrei.checkers.spin.search import answers

        if admitted := (yield from self.admit(system, queries)):
            yield from answers(system, admitted, find_tools(), job)
