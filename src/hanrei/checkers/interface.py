"""What a checker offers. It sees a step system and queries, and only names steps in its answers."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hanrei.checkers.job import Job as Job
from hanrei.checkers.job import Progress as Progress
from hanrei.steps.queries import Query
from hanrei.steps.system import System, Trace

if TYPE_CHECKING:
    from hanrei.checkers.handwritten import Reader

NO_MEMORY = "hanrei is out of memory; allow it more, or check a smaller design"


@dataclass(frozen=True)
class Found:
    """A run that the query asks for. It has no trace only if the query needs none."""

    query: Query
    trace: Trace | None
    variant: int = 0


@dataclass(frozen=True)
class Exhausted:
    """The search was complete: there is no such run, or no further variant."""

    query: Query


@dataclass(frozen=True)
class Undecided:
    query: Query
    reason: str  # why, and what to try


@dataclass(frozen=True)
class Declined(Undecided):
    """The checker cannot express the query, which goes on to the next one."""


Answer = Found | Exhausted | Undecided


class Checker(ABC):
    name: str
    rank: int = 50  # `auto` gives a query to the lowest that takes it
    is_stand_in: bool = False  # `auto` uses it only if no other external checker is installed
    uses_reductions: bool = True  # on a large system it is given priorities, and like objects are sorted
    is_external: bool = True  # it runs as another process, so that two can run at once
    is_symbolic: bool = False  # it works on sets of states, not on single ones
    can_hunt: bool = False  # it heeds Job.hunts
    language: str = ""  # of the programs that it prints, as `translate --to` names it
    suffixes: tuple[str, ...] = ()  # of the hand-written files that its `reader` explains

    def missing(self) -> str | None:
        """What to install before this checker can run."""
        return None

    @abstractmethod
    def version(self) -> str: ...

    def declines(self, system: System, query: Query) -> str | None:
        """Why this checker cannot decide the query."""
        return None

    def admit(self, system: System, queries: Sequence[Query]) -> Generator[Answer, None, list[Query]]:
        """For the start of `search`: answers the queries that it cannot take, and returns the others."""
        lack, admitted = self.missing(), []
        for query in dict.fromkeys(queries):
            if lack:
                yield Undecided(query, f"{self.name} cannot run: {lack}")
            elif reason := self.declines(system, query):
                yield Declined(query, reason)
            else:
                admitted.append(query)
        return admitted

    def program(self, system: System, queries: Sequence[Query]) -> str:
        """A readable program that the checker's own users can run as it is."""
        raise NotImplementedError(f"{self.name} has no language")

    def reader(self) -> "Reader":
        raise NotImplementedError(f"{self.name} reads no files")

    @abstractmethod
    def search(self, system: System, queries: Sequence[Query], job: Job) -> Generator[Answer, None, None]:
        """Yields each answer as soon as it is known: one for each query, and for a query with variants
        one Found for each, then Exhausted or Undecided. Closing the generator ends the search."""
