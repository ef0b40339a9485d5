"""An inquiry asks queries of systems, and makes a verdict or findings of the outcomes."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from contextlib import closing
from dataclasses import dataclass

from hanrei.accepting.entries import entries_for
from hanrei.design import Design, Instrument, Scope
from hanrei.results import Accepted, Counterexample, PropertyResult
from hanrei.steps.queries import Query
from hanrei.verification.runs import Run
from hanrei.verification.search import Outcome, Search
from hanrei.verification.telling import Telling

SECONDS_FOR_MORE = 3.0  # to look for further violations, once the verdict is known


@dataclass(frozen=True, eq=False)
class Question:
    scope: Scope
    query: Query
    is_apart: bool = False  # it may need attributes that would slow the other queries down
    instrument: Instrument | None = None
    is_aside: bool = False  # nobody asked it, so it goes last and gets little time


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
    at_most = 1  # violations to show

    def __init__(self, design: Design, name: str, sentence: str, questions: list[Question]) -> None:
        self.design, self.name, self.sentence, self.questions = design, name, sentence, questions
        self.runs: list[Counterexample] = []
        self.accepted: list[Accepted] = []
        self.is_declined = False
        self._is_partial = False  # there may be violations that were not looked for
        self._open = set(questions)
        self._checker = ""
        self._doubt: str | None = None

    def explain(self, telling: Telling) -> None:
        """Adds what the run shows, in words."""

    def identify(self, telling: Telling) -> tuple[str, Query | None]:
        """The violation's key, and a query for all with another key, if there can be any."""
        return "", None

    def wants(self, question: Question) -> bool:
        return question in self._open and len(self.runs) < self.at_most

    @property
    def is_settled(self) -> bool:
        return not any(map(self.wants, self._open))

    def take(self, question: Question, outcome: Outcome, search: Search) -> None:
        self._open.discard(question)
        self._checker, self._doubt = outcome.checker, self._doubt or outcome.reason
        self.is_declined |= outcome.is_declined
        if outcome.run:
            self._pursue(outcome.run, search)

    def _pursue(self, run: Run | None, search: Search) -> None:
        """While all is accepted, the verdict rests on the search for more. After that it is a short look."""
        more, short_look = search.branch(), None
        while run:
            example = self.tell(run)
            example.key, others = self.identify(example.telling) if example.telling else ("", None)
            if not self.accepts(example.key) and not (example.key and self._has(example.key)):
                self.runs.append(example)
            if others is None:
                return
            if self.runs:
                short_look = short_look or search.limits.deadline(0.5, SECONDS_FOR_MORE)
                if len(self.runs) >= self.at_most or time.monotonic() >= short_look:
                    self._is_partial = True
                    return
            with closing(more.ask([others], short_look or search.limits.deadline(0.75))) as outcomes:
                outcome = next(outcomes)
            run = outcome.run
            if outcome.reason:
                self._doubt = (
                    self._doubt or f"the search past what is accepted is not complete: {outcome.reason}"
                )

    def _has(self, key: str) -> bool:
        return any(each.key == key for each in self.runs)

    def accepts(self, key: str) -> bool:
        """Notes the entries that accept the violation."""
        accept = self.design.project.accept
        entries = [Accepted(each, accept[each]) for each in entries_for(key, accept)] if key else []
        self.accepted += [each for each in entries if each not in self.accepted]
        return bool(entries)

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
            result.verdict = "accepted" if self.accepted else "holds"
        result.accepted, result.keys = self.accepted, [each.key for each in self.runs if each.key]
        result.is_complete = not (self._open or self._doubt or self._is_partial)
        return result
