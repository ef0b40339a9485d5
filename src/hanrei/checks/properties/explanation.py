"""Puts in words why a run breaks a property, in its explanation, its loop and its steps."""

from __future__ import annotations

from itertools import groupby

from hanrei.checks.properties import english
from hanrei.checks.properties.blame import Course, Fact
from hanrei.checks.properties.operators import is_condition
from hanrei.languages import syntax as s
from hanrei.metamodels import interaction as i
from hanrei.tables.timeline import Extent
from hanrei.transforms.reverse.counterexamples import Telling

Tree = s.Expression
OBLIGE_ADVICE = "The environment owes nothing. If it is sure to go on, add: [fairness] obliged = true"


def advise(telling: Telling, course: Course) -> None:
    steps = telling.run.assembly.system.steps
    offers = (step.guard for step in steps if step.owner and step.kind == "environment")
    if course.waits_for_ever and any(map(telling.replay.holds, offers)):
        telling.advice.append(OBLIGE_ADVICE)


def explain(telling: Telling, course: Course, claim: Tree) -> None:
    interaction, facts = telling.interaction, list(dict.fromkeys(course.facts(claim)))
    if not facts:
        interaction.explanation.append(_about_other_runs(claim))
        return
    interaction.loopText = "; ".join(fact.text for fact in facts if fact.lasts)
    moments = [list(same) for _, same in groupby(sorted(facts, key=_when), key=_when)]
    for number, moment in enumerate(moments):
        first, drawn = moment[0], course.steps_before(moment[0].position)
        text = ", and ".join(fact.text for fact in moment)
        if first.extent is Extent.RECURRING:
            opening = "In the loop"
        elif first.extent is Extent.FOR_EVER:
            opening = (
                "From then on" if number else "From the start" if not first.position else "From some step on"
            )
        elif first.position == course.last and course.loop is None:
            opening = "At the end" if first.position else "At the start"
        elif not drawn:
            opening = "At the start"
        else:
            step = interaction.steps[drawn - 1]
            here = ", and ".join(fact.text for fact in moment if fact.extent is Extent.ONCE)
            step.occurrences.append(i.Note(lifeline=step.lifeline, kind="result", text=f"here {here}"))
            opening = "Later" if number else "At one point"
        interaction.explanation.append(f"{opening}, {text}.")
    interaction.explanation.extend(list(dict.fromkeys(filter(None, map(course.doubt, facts)))))


def _when(fact: Fact) -> tuple[bool, int, bool]:
    return fact.extent is Extent.RECURRING, fact.position, fact.extent is Extent.FOR_EVER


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
