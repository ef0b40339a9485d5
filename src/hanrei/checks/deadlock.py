"""The `deadlock` check."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from hanrei.checks.inquiries import Check, Question
from hanrei.design import Design
from hanrei.metamodels.describe import circular_wait
from hanrei.readers.project import entry
from hanrei.steps import expressions as e
from hanrei.steps.queries import End
from hanrei.transforms.reverse.counterexamples import Telling

if TYPE_CHECKING:
    from hanrei.tables.timeline import FormulaOnRun


class Deadlock(Check):
    def __init__(self, design: Design, at_most: int) -> None:
        questions = [
            Question(scope, End(e.negate(design.assembly(scope).is_proper_end))) for scope in design.systems
        ]
        super().__init__(
            design, "deadlock", "The system never comes to a standstill, except at a proper end.", questions
        )
        self.at_most = at_most

    def identify(self, telling: Telling) -> tuple[str, End]:
        from hanrei.checks.accepting.standing import other_deadlocks

        assert isinstance(telling.run.query, End)
        return other_deadlocks(telling.replay, telling.run.query)

    def explain(self, telling: Telling) -> None:
        from hanrei.transforms.reverse.waits import Waits

        actors, replay = telling.run.assembly.actors, telling.replay
        unsettled = [name for name, actor in actors.items() if not replay.holds(actor.is_settled)]
        waits = Waits(replay, unsettled)
        restless = [name for name in unsettled if not replay.holds(actors[name].is_at_rest)]
        states = [f"{name}.{state}" for name in restless or unsettled for state in waits.resting_places(name)]
        rest = f"If it is meant to wait there, add: {entry('semantics', 'rest', states)}"
        has_moved = any(move.step.kind != "continuation" for move in telling.run.moves)
        if not has_moved and waits.awaited_events:
            kind = "The system never starts: each object waits for an event that nobody is the first to send."
            once = entry("environment", "once", waits.awaited_events[:1])
            telling.advice.append(f"If one comes from outside at the start, add: {once}")
        elif circle := waits.circle():
            kind = circular_wait(circle[:-1])
        else:
            kind = "The system halts: nothing can happen any more, and this is not a proper end."
            telling.advice += [rest] if states else []
        waits.record(unsettled if not has_moved else [*waits.circle(), *restless] or unsettled)
        telling.interaction.explanation.append(kind)
        telling.concerned, telling.claim = set(restless or unsettled), partial(_someone_can_move, telling)


def _someone_can_move(telling: Telling) -> FormulaOnRun:
    """Its timeline shows when each object moved for the last time."""
    from hanrei.tables.timeline import FormulaOnRun, Term

    replay, numbers = telling.replay, range(len(telling.replay.begins) + 1)
    enabled = [replay.interpreter.enabled(replay.state_after(number)) for number in numbers]
    movers = [{replay.interpreter.steps[step].owner for step in steps} for steps in enabled]
    actors = replay.assembly.actors
    drawn = {name: actor for name, actor in actors.items() if telling.design.drawn(actor.object.behavior)}
    terms = [
        Term(f"{name} can take a step", truths=[name in each for each in movers], reads=reads)
        for name, actor in drawn.items()
        for reads in [(*(v.name for v in actor.behavior.locations), *(q.name for q in actor.queues))]
    ]
    if others := actors.keys() - drawn.keys():
        terms.append(Term("something else can happen", truths=[bool(others & each) for each in movers]))
    someone = Term("something can happen", "||", tuple(terms))
    return FormulaOnRun(Term("until a proper end, something can happen", "G", (someone,)), numbers, None)
