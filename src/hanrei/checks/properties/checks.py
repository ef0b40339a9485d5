"""A property as a check: the questions that decide it, and its verdict."""

from __future__ import annotations

from functools import partial

from hanrei.checks.accepting import key_of
from hanrei.checks.inquiries import Check, Question
from hanrei.checks.properties import english, logic
from hanrei.checks.properties.blame import Course, unrolled
from hanrei.checks.properties.explanation import advise, explain
from hanrei.checks.properties.operators import (
    CONNECTIVES,
    is_condition,
    operands_of,
    operator_of,
    operators_in,
)
from hanrei.checks.properties.patterns import MAX_TIMES
from hanrei.checks.properties.reading import Reader, Reading, conditions
from hanrei.checks.properties.sources import Source
from hanrei.checks.search import Search
from hanrei.engine.outcomes import Outcome, Proved
from hanrei.errors import InputError
from hanrei.languages import syntax as s
from hanrei.languages.properties import op, parse_property
from hanrei.results import Assumption, Counterexample, PropertyResult, Verdict
from hanrei.steps.queries import Ctl
from hanrei.transforms.reverse.counterexamples import Telling
from hanrei.transforms.reverse.runs import Run

Tree = s.Expression


def _weighs_goals(part: Tree, reading: Reading) -> bool:
    """As in `(reachable P) -> never Q`. CTL would judge each start by itself, and `reachable` means any."""

    def claims(tree: Tree) -> list[Tree]:
        if operator_of(tree) in CONNECTIVES:
            return [each for operand in operands_of(tree) for each in claims(operand)]
        return [] if is_condition(tree) else [tree]

    operators = list(map(operator_of, claims(part)))
    return len(operators) > 1 and "EF" in operators and "reachable" in operators_in(reading.tree)


class PropertyCheck(Check):
    """Each part of a conjunction is asked on its own. Raises Malformed."""

    def __init__(self, reader: Reader, source: Source) -> None:
        self.source, tree = source, parse_property(source.text)
        tree = op("always", tree) if source.element and is_condition(tree) else tree
        self.reading = reading = Reading(reader, tree, is_for_domain=bool(source.sentence))
        self._claims: dict[Question, Tree] = {}  # what a run would break
        self._goals: dict[Question, Tree] = {}  # what a run has to reach
        self._witness: Counterexample | None = None
        self._missed: Tree | None = None
        self._keys: dict[Question, str] = {}
        self._broken: list[str] = []
        parts = list(logic.conjuncts(reading.formula))
        refusals = []
        for part in parts:
            refusals.append(self._add_questions(part))
            key = key_of(source.name, [english.sentence(part)]) if len(parts) > 1 else source.name
            self._keys = dict.fromkeys([*self._claims, *self._goals], key) | self._keys
        self._assumed_run = reading.ask_for_assumed_run() if reading.assumed else None
        questions = [*([self._assumed_run] if self._assumed_run else []), *self._claims, *self._goals]
        super().__init__(reader.design, source.name, source.sentence or english.sentence(tree), questions)
        self.doubt = next(filter(None, refusals), None)
        self._note_unknowns()

    @property
    def is_violated(self) -> bool:
        return bool(self.runs or self._missed)

    def wants(self, question: Question) -> bool:
        # Assumptions that contradict each other put every goal out of reach.
        return question not in self._answered and (not self.is_violated or question is self._assumed_run)

    def take(self, question: Question, outcome: Outcome, search: Search) -> None:
        if not self.wants(question):
            return
        if isinstance(outcome, Proved) and question is self._assumed_run:
            cause = "no run satisfies the assumptions, so every property would hold"
            raise InputError(self.design.project.problem("fairness", "assume", cause))
        super().take(question, outcome, search)
        if isinstance(outcome, Proved) and question in self._goals and self._breaks(question):
            self._missed = self._goals[question]

    def take_run(self, question: Question, run: Run, search: Search) -> None:
        if question in self._claims and self._breaks(question):
            self.runs.append(self._counterexample(run, self._claims[question]))
            self.runs[-1].key = self._keys[question]
            return
        if question in self._goals:
            self._witness = self._witness or self._reaching(run, self._goals[question])
        self._discharged.add(question)

    def _breaks(self, question: Question) -> bool:
        """Notes that this part of the property is false. Returns False if `[accept]` allows that."""
        if self.accepts(self._keys[question]):
            return False
        self._broken.append(self._keys[question])
        return True

    def verdict(self) -> tuple[Verdict, str | None]:
        if not self._missed:
            return super().verdict()
        never = (
            "no run gets there" if self.source.sentence else f"in every run, {english.never(self._missed)}"
        )
        return "violated", never

    def result(self, default_checker: str) -> PropertyResult:
        result = super().result(default_checker)
        result.keys = self._broken
        result.witness = self._witness if result.verdict == "holds" else None
        return result

    def _add_questions(self, part: Tree) -> str | None:
        """Or says why there are none."""
        reading = self.reading
        if operator_of(part) == "EF" and is_condition(goal := operands_of(part)[0]):
            self._goals[reading.ask_for_state(goal)] = goal
            # CTL asks it of every state that the system can start in, and `reachable` of any.
            if "EF" not in operators_in(reading.tree) or len(reading.first_truths) == 1:
                return None
        if not logic.is_branching(part):
            self._claims[reading.ask_for_violation(part)] = part
        elif _weighs_goals(part, reading) and len(reading.first_truths) != 1:
            return "the system can start in several states, so give each 'reachable' a property of its own"
        elif reading.assumed:
            return "this formula chooses between futures, which cannot be done under [fairness] assume"
        else:
            self._claims[reading.ask(Ctl(reading.lower(part)))] = part
        return None

    def _note_unknowns(self) -> None:
        place = self.source.problem(self.design.project, "")
        if any(self.reading.condition(each).has_unknowns for each in conditions(self.reading.formula)):
            text = "it reads a value that may be unknown; where it is, the worse case is taken"
            assumed = Assumption("unknown value", f"property {self.name}", text, place.file, place.line)
            self.design.lowered.world.assumptions.all[assumed] = None

    def _counterexample(self, run: Run, claim: Tree) -> Counterexample:
        course = Course(self.reading, run)
        course.cut_at_failure(self.reading.lower(claim))
        if course.loop is not None and "at most" in operators_in(self.reading.tree):
            counted = Course(self.reading, unrolled(run, MAX_TIMES + 1))
            counted.cut_at_failure(self.reading.lower(claim))
            course = counted if counted.loop is None else course
        telling = Telling(self.design, course.shown(), self.name)
        if not self.source.sentence:  # a domain's text names what the designer never drew
            explain(telling, course, claim)
            telling.claim = partial(course.claim, claim)
        advise(telling, course)
        return telling.finish()

    def _reaching(self, run: Run, goal: Tree) -> Counterexample:
        course = Course(self.reading, run)
        course.cut_at_failure(self.reading.lower(op("G", op("!", goal)), surely=False))
        telling = Telling(self.design, course.shown(), self.name)
        if not self.source.sentence:
            telling.interaction.explanation.append(f"At the end, {english.clause(goal)}.")
            telling.claim = partial(course.claim, op("F", goal), outcome=True)
        return telling.finish()
