"""The checker that needs no other program: the interpreter, run over every state."""

from collections.abc import Generator, Sequence
from importlib.metadata import version

from hanrei.checkers.builtin.search import ExplicitSearch
from hanrei.checkers.interface import Answer, Checker, Job
from hanrei.steps.queries import Query
from hanrei.steps.system import System


class Builtin(Checker):
    name = "builtin"
    rank = 100
    is_external = False

    def version(self) -> str:
        return version("hanrei")

    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        yield from ExplicitSearch(system, queries, job).answers()
