"""What a checker tells of a file that someone wrote by hand in its own language, for `hanrei explain`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Literal

from hanrei.checkers.job import Job
from hanrei.errors import unreadable
from hanrei.runtime.inputs import noted
from hanrei.tables.table import Table
from hanrei.tables.timeline import Term


@dataclass(frozen=True)
class Exchange:
    """A message. One that is never received has the channel's name for its receiver."""

    text: str
    sender: str
    receiver: str
    sent: int  # the row of the step that sends it
    received: int | None  # the same row if both take part in one step


@dataclass
class Evidence:
    """A run that shows a violation. Each label of the table says what a step did, without its actor."""

    table: Table
    actors: list[str] = field(default_factory=list)  # of each row; "" where nobody in particular acts
    exchanges: list[Exchange] = field(default_factory=list)
    formula: Term | None = None  # what is violated; its atoms have a truth for each row
    sentences: list[str] = field(default_factory=list)  # what is wrong, beyond what the formula shows
    waits: dict[str, str] = field(default_factory=dict)  # for each blocked actor, such as "waits at ..."


@dataclass
class Outcome:
    name: str
    verdict: Literal["holds", "violated", "unknown"]
    statement: str = ""  # what is required, unless the name says it
    reason: str | None = None  # why it is unknown, or why a violation has no run
    evidence: Evidence | None = None


@dataclass
class Task:
    job: Job
    model: Path | None  # None if there is saved output alone
    is_trusted: bool = False  # the user lets the file run code, and read files outside its folder
    is_fair: bool = False  # assume weak fairness between processes, where the language cannot say so
    notes: list[str] = field(default_factory=list)  # a reader may add to them


class Reader(ABC):
    """Bad input raises InputError. A search that was cut short is `unknown`."""

    @abstractmethod
    def run(self, task: Task) -> Iterator[Outcome]:
        """Checks everything that the model asks for. The checker is installed."""

    @abstractmethod
    def recognises(self, saved: str) -> bool:
        """Whether this text is the checker's output."""

    @abstractmethod
    def parse(self, saved: str, path: Path, task: Task) -> Iterator[Outcome]:
        """Reads the output that was saved in `path`. The checker may be missing."""


def read_text(path: Path) -> str:
    """A user's file, with no byte order mark, and every line ending in a plain newline."""
    try:
        content = noted(path, path.read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None
    return TextIOWrapper(BytesIO(content), encoding="utf-8-sig", errors="replace").read()
