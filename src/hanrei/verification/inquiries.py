"""An inquiry asks queries of systems, and makes a verdict or findings of the outcomes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from hanrei.design import Design, Instrument, Scope
from hanrei.results import Counterexample, PropertyResult
from hanrei.steps.queries import Query
from hanrei.verification.runs import Run
from hanrei.verification.search import Outcome, Search
from hanrei.verification.telling import Telling


@dataclass(frozen=True, eq=False)
class Question:
    scope: Scope
    query: Query
    is_apart: bool = False  # it may need attributes that would slow the other queries down
    instrument: Instrument | None = None


class Inquiry(ABC):
    questions: list[Question]

    @abstractmethod
    def take(self, question: Question, outcome: Outcome, search: Search) -> None: ...

    def wants(self, question: Question) -> bool:
        """Whether an answer could still change anything."""
        return True


class Check(Inquiry):
    """Violated if any of its queries finds a run; or, if it `seeks_witness`, unless one does."""

    seeks_witness = False

    def __init__(self, design: Design, name: str, sentence: str, questions: list[Question]) -> None:
        self.design, self.name, self.sentence, self.questions = design, name, sentence, questions
        self.runs: list[Counterexample] = []
        self.is_declined = False
        self._open = set(questions)
        self._checker = ""
        self._doubt: str | None = None

    def explain(self, telling: Telling) -> None:
        """Adds what the run shows, in words."""

    def wants(self, question: Question) -> bool:
        return question in self._open and not self.runs

    @property
    def is_settled(self) -> bool:
        return not any(map(self.wants, self._open))

    def take(self, question: Question, outcome: Outcome, search: Search) -> None:
        self._open.discard(question)
        self._checker, self._doubt = outcome.checker, self._doubt or outcome.reason
        self.is_declined |= outcome.is_declined
        if outcome.run:
            self.runs.append(self.tell(outcome.run))

    def tell(self, run: Run) -> Counterexample:
        telling = Telling(self.design, run, self.name)
        self.explain(telling)
        return telling.finish()

    def result(self, default_checker: str) -> PropertyResult:
        result = PropertyResult(
            self.name, "unknown", self._checker or default_checker, sentence=self.sentence
        )
        if self.runs and self.seeks_witness:
            result.verdict, result.witness = "holds", self.runs[0]
        elif self.runs:
            result.verdict, result.counterexamples = "violated", self.runs
        elif self._doubt:
            result.reason = self._doubt
        elif self.seeks_witness:
            result.verdict, result.reason = "violated", "no run gets there"
        else:
            result.verdict = "holds"
        return result
