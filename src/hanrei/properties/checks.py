"""A property as a check: its questions, and its runs in words."""

from __future__ import annotations

from itertools import groupby

from hanrei.errors import InputError
from hanrei.languages import syntax as s
from hanrei.languages.properties import op, parse_property
from hanrei.metamodels import interaction as i
from hanrei.properties import english, logic
from hanrei.properties.blame import Course, Fact
from hanrei.properties.operators import is_condition, operands_of, operator_of
from hanrei.properties.reading import Reader, Reading, conditions
from hanrei.properties.sources import Source
from hanrei.results import Assumption, Counterexample, PropertyResult
from hanrei.steps.queries import Ctl
from hanrei.verification.inquiries import Check, Question
from hanrei.verification.runs import Run
from hanrei.verification.search import Outcome, Search
from hanrei.verification.telling import Telling

Tree = s.Expression
OBLIGE_ADVICE = (
    "The environment owes nothing. If it is sure to send an event, add it to: [fairness] obliged = [...]"
)


class PropertyCheck(Check):
    """Raises Malformed."""

    def __init__(self, reader: Reader, source: Source) -> None:
        self.source, tree = source, parse_property(source.text)
        tree = op("always", tree) if source.element and is_condition(tree) else tree
        self.reading = reading = Reading(reader, tree)
        self._claims: dict[Question, Tree] = {}  # what each question's run breaks
        self._witness: Counterexample | None = None
        self._example: Question | None = None  # for a witness that settles nothing
        self._refusal: str | None = None
        self._asked: Question | None = None
        self._add_questions()
        self._is_satisfiable = reading.assumed and reading.ask_for_assumed_run()
        questions = [*filter(None, [self._is_satisfiable]), *self._claims]
        super().__init__(reader.design, source.name, source.sentence or english.sentence(tree), questions)
        self._doubt = self._refusal
        for condition in conditions(reading.formula):
            if reading.condition(condition).has_unknowns:
                text = f"where it is unknown whether {english.clause(condition)}, that counts against the property"
                place = source.problem(self.design.project, "")
                assumption = Assumption(
                    "unknown value", f"property {self.name}", text, place.file, place.line
                )
                self.design.lowered.world.assumptions.all[assumption] = None

    def _add_questions(self) -> None:
        reading, formula = self.reading, self.reading.formula
        if operator_of(formula) == "EF" and is_condition(goal := operands_of(formula)[0]):
            # CTL asks it of every state that the system can start in, and `reachable` of any.
            question = reading.ask_for_state(goal)
            self._claims[question] = op("G", op("!", goal))
            self.seeks_witness = operator_of(reading.tree) != "EF" or len(reading.first_truths) == 1
            if self.seeks_witness:
                return
            self._example = question
        for part in logic.conjuncts(formula):
            if not logic.is_branching(part):
                self._claims[reading.ask_for_violation(part)] = part
            elif reading.assumed:
                self._refusal = "CTL that speaks of some runs only cannot be checked under [fairness] assume"
            else:
                self._claims[reading.ask(Ctl(reading.lower(part)))] = part

    def take(self, question: Question, outcome: Outcome, search: Search) -> None:
        self._asked = question
        if question is self._is_satisfiable:
            if not (outcome.run or outcome.reason):
                cause = "no run satisfies the assumptions, so every property would hold"
                raise InputError(self.design.project.problem("fairness", "assume", cause))
            super().take(question, Outcome(outcome.query, outcome.checker, reason=outcome.reason), search)
        elif question is self._example:
            self._open.discard(question)
            self._witness = outcome.run and self.tell(outcome.run)
        elif self.wants(question):
            super().take(question, outcome, search)

    def result(self, default_checker: str) -> PropertyResult:
        result = super().result(default_checker)
        result.witness = result.witness or (self._witness if result.verdict == "holds" else None)
        return result

    def tell(self, run: Run) -> Counterexample:
        assert self._asked
        claim, course = self._claims[self._asked], Course(self.reading, run)
        course.cut_at_failure(claim)
        telling = Telling(self.design, course.shown(), self.source.sentence or self.name)
        if not self.source.sentence:  # a domain's text names what the designer never drew
            _explain(telling, course, claim)
        if course.waits_for_ever and _could_go_on(telling):
            telling.advice.append(OBLIGE_ADVICE)
        return telling.finish()


def _could_go_on(telling: Telling) -> bool:
    steps = telling.run.reduced.assembly.system.steps
    return any(
        step.owner and step.kind == "environment" and telling.replay.holds(step.guard) for step in steps
    )


def _explain(telling: Telling, course: Course, claim: Tree) -> None:
    interaction, facts = telling.interaction, list(dict.fromkeys(course.facts(claim)))
    if not facts:
        interaction.explanation.append(_about_other_runs(claim))
        return
    lasting = [each for each in facts if each.extent in ("from then on", "again and again")]
    interaction.loopText = "; ".join(each.text for each in lasting)
    moments = [list(same) for _, same in groupby(sorted(facts, key=_when), key=_when)]
    for number, moment in enumerate(moments):
        first, drawn = moment[0], course.steps_before(moment[0].position)
        text = ", and ".join(each.text for each in moment)
        if first.extent == "again and again":
            opening = "In the loop"
        elif first.extent == "from then on":
            opening = (
                "From then on" if number else "From the start" if not first.position else "From some step on"
            )
        elif first.position == course.last and course.loop is None:
            opening = "At the end" if first.position else "At the start"
        elif not drawn:
            opening = "At the start"
        else:
            step = interaction.steps[drawn - 1]
            step.occurrences.append(i.Note(lifeline=step.lifeline, kind="result", text=f"here {text}"))
            opening = "Later" if number else "At one point"
        interaction.explanation.append(f"{opening}, {text}.")
    interaction.explanation.extend(list(dict.fromkeys(filter(None, map(course.doubt, facts)))))


def _when(fact: Fact) -> tuple[bool, int, bool]:
    return fact.extent == "again and again", fact.position, fact.extent == "from then on"


def _about_other_runs(claim: Tree) -> str:
    """The failure of a CTL formula that this run alone does not show."""
    premises = ""
    while True:
        match claim:
            case s.Operation("AG", (inner,)):
                claim = inner
            case s.Operation("->", (premise, inner)) if is_condition(premise):
                claim, premises = inner, f"{premises}{english.clause(premise)}, but "
            case s.Operation("EF", (goal,)):
                return (
                    f"At the end, {premises}no state can be reached any more in which {english.clause(goal)}."
                )
            case _:
                return (
                    f"On this run there is a state where {premises}it is not so that {english.clause(claim)}."
                )
