"""A sequence diagram as a check."""

from __future__ import annotations

from collections.abc import Sequence

from hanrei.checkers.interface import Undecided
from hanrei.checks.inquiries import Check, Question
from hanrei.checks.scenarios.binding import Binding, bindings
from hanrei.checks.scenarios.claims import Claim, covering
from hanrei.checks.scenarios.matching.automaton import MAX_STATES
from hanrei.checks.scenarios.matching.instrument import IS_BEYOND, IS_MATCHED, Matcher
from hanrei.checks.scenarios.pattern import Pattern
from hanrei.checks.search import Search
from hanrei.design import Design
from hanrei.engine.outcomes import Outcome, Refuted, Unknown
from hanrei.errors import InputError
from hanrei.metamodels.describe import refusal
from hanrei.results import PropertyResult
from hanrei.steps.queries import Reach
from hanrei.transforms.reverse.counterexamples import Telling

SLACKS = (0, 2, 6, 16)  # each is tried only if a match has passed the one before
TOO_LARGE = (
    f"following the diagram takes more than {MAX_STATES} states, or more than {SLACKS[-1]} messages "
    "or rounds of a loop at a time; give its loops a count, or split it"
)


class DiagramCheck(Check):
    def __init__(self, design: Design, name: str, claim: Claim, is_aside: bool = False) -> None:
        self._claim, diagram, world = claim, claim.diagram, design.lowered.world
        if diagram.unsupported or not diagram.messages:
            raise refusal(diagram, diagram.unsupported or "it has no messages")
        self._title = f"the sequence diagram '{diagram.name}'"
        if claim.follows_neg and "neg" not in covering(diagram):
            self._title += " up to the end of a `neg`"
        sentence = {"possible": "Some run shows {}.", "impossible": "No run shows {}."}.get(
            claim.mood, "Nobody marked {} as a use case or a misuse case."
        )
        self._slacks: dict[Binding, int] = {}  # how far each has had to go
        questions, patterns = [], []
        for binding in bindings(diagram, world.population):
            names = {each for _, each in binding if each}
            pattern = Pattern(claim, binding, design.assembly(design.scope_of(names)))
            scope = design.scope_of(names | pattern.conditions.mentioned)
            patterns.append(pattern)
            for slack in SLACKS:
                matcher = Matcher(claim, binding, slack)
                questions += [
                    Question(scope, Reach(flag), instrument=matcher, is_aside=is_aside)
                    for flag in (IS_MATCHED, IS_BEYOND)
                ]
            self._slacks[binding] = SLACKS[0]
        super().__init__(design, name, sentence.format(self._title), questions)
        self.seeks_witness = claim.mood != "impossible"
        self._never_sent = [
            each for each in patterns[0].never_sent if all(each in p.never_sent for p in patterns)
        ]
        for pattern in patterns:
            for (element, text), kind in pattern.conditions.assumptions.items():
                world.assume(kind, element, text)

    def deciding(self) -> Sequence[Question]:
        return [q for q in self.questions if _matcher(q).slack == self._slacks[_matcher(q).binding]]

    def wants(self, question: Question) -> bool:
        matcher = _matcher(question)
        return super().wants(question) and matcher.slack <= self._slacks[matcher.binding]

    def take(self, question: Question, outcome: Outcome, search: Search) -> None:
        matcher = _matcher(question)
        assert isinstance(question.query, Reach)
        if isinstance(outcome, Refuted) and question.query.condition == IS_BEYOND:
            self._answered.add(question)
            larger = [slack for slack in SLACKS if slack > matcher.slack]
            self._slacks[matcher.binding] = min(larger, default=matcher.slack)
            self.doubt = self.doubt or (None if larger else TOO_LARGE)
            return
        if question.is_aside and isinstance(outcome, Unknown) and type(outcome.reason) is Undecided:
            self.doubt = f"an unmarked diagram gets little time; pick it with --property '{self.name}'"
        self._binding = matcher.binding
        super().take(question, outcome, search)

    def explain(self, telling: Telling) -> None:
        roles = [
            f"{name} as {each.name or each.className}"
            for each, name in self._binding
            if name not in ("", each.name)
        ]
        cast = f", with {', '.join(roles)}" if roles else ""
        telling.interaction.explanation.append(f"This run shows {self._title}{cast}.")

    def result(self, default_checker: str) -> PropertyResult:
        result = super().result(default_checker)
        if not self.runs and result.verdict != "unknown":
            result.reason = self._why_not()
        if self._claim.mood == "unmarked":
            result.is_claimed = False
            if result.verdict != "unknown":
                result.verdict = "possible" if self.runs else "impossible"
        return result

    def _why_not(self) -> str | None:
        for message in self._never_sent:
            sender, receiver = (
                (each.name or each.className) if each else "outside the diagram"
                for each in (message.sender, message.receiver)
            )
            arguments = f"({', '.join(message.arguments)})" if message.arguments else ""
            arrow = f"{message.name or 'a reply'}{arguments} from {sender} to {receiver}"
            return f"nothing in the design sends {arrow} (line {message.line})"
        return "no run has these messages in this order" if self.seeks_witness else None


def _matcher(question: Question) -> Matcher:
    assert isinstance(question.instrument, Matcher)
    return question.instrument


def unmarked_check(design: Design, name: str, claim: Claim) -> Check:
    """A diagram that nobody marked may be a mere illustration, so a fault in it stops nothing."""
    try:
        return DiagramCheck(design, name, claim, is_aside=True)
    except InputError as error:
        problem = error.problems[0]
        return _Skipped(design, name, f"{problem.element} (line {problem.line}): {problem.cause}", [])


class _Skipped(Check):
    def result(self, default_checker: str) -> PropertyResult:
        return PropertyResult(self.name, "skipped", "", reason=self.sentence, is_claimed=False)
