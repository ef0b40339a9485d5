"""The `deadlock` check."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from hanrei.checks.analyses import Check, SearchTask
from hanrei.design import Design
from hanrei.metamodels.describe import circular_wait
from hanrei.readers.project import entry
from hanrei.steps import expressions as e
from hanrei.steps.queries import End
from hanrei.transforms.reverse.counterexamples import ExampleBuilder

if TYPE_CHECKING:
    from hanrei.tables.timeline import FormulaOnRun


class Deadlock(Check):
    def __init__(self, design: Design, at_most: int) -> None:
        tasks = [
            SearchTask(scope, End(e.negate(design.assembly(scope).is_proper_end))) for scope in design.systems
        ]
        super().__init__(
            design, "deadlock", "The system never comes to a standstill, except at a proper end.", tasks
        )
        self.at_most = at_most

    def identify(self, builder: ExampleBuilder) -> tuple[str, End]:
        from hanrei.checks.accepting.locations import other_deadlocks

        assert isinstance(builder.run.query, End)
        return other_deadlocks(builder.replay, builder.run.query)

    def explain(self, builder: ExampleBuilder) -> None:
        from hanrei.transforms.reverse.waits import Waits

        actors, replay = builder.run.assembly.actors, builder.replay
        unsettled = [name for name, actor in actors.items() if not replay.holds(actor.is_settled)]
        waits = Waits(replay, unsettled)
        restless = [name for name in unsettled if not replay.holds(actors[name].is_at_rest)]
        states = [f"{name}.{state}" for name in restless or unsettled for state in waits.resting_places(name)]
        rest = f"If it is meant to wait there, add: {entry('semantics', 'rest', states)}"
        has_moved = any(move.step.kind != "continuation" for move in builder.run.moves)
        if not has_moved and waits.awaited_events:
            kind = "The system never starts: each object waits for an event that nobody is the first to send."
            once = entry("environment", "once", waits.awaited_events[:1])
            builder.advice.append(f"If one comes from outside at the start, add: {once}")
        elif circle := waits.circle():
            kind = circular_wait(circle[:-1])
        else:
            kind = "The system halts: nothing can happen any more, and this is not a proper end."
            builder.advice += [rest] if states else []
        waits.record(unsettled if not has_moved else [*waits.circle(), *restless] or unsettled)
        builder.interaction.explanation.append(kind)
        builder.concerned, builder.claim = set(restless or unsettled), partial(_someone_can_move, builder)


def _someone_can_move(builder: ExampleBuilder) -> FormulaOnRun:
    """Its timeline shows when each object moved for the last time."""
    from hanrei.tables.timeline import FormulaOnRun, Term

    replay, numbers = builder.replay, range(len(builder.replay.begins) + 1)
    enabled = [replay.interpreter.enabled(replay.state_after(number)) for number in numbers]
    movers = [{replay.interpreter.steps[step].owner for step in steps} for steps in enabled]
    actors = replay.assembly.actors
    drawn = {name: actor for name, actor in actors.items() if builder.design.drawn(actor.object.behavior)}
    terms = [
        Term(f"{name} can take a step", truths=[name in each for each in movers], reads=reads)
        for name, actor in drawn.items()
        for reads in [(*(v.name for v in actor.behavior.locations), *(q.name for q in actor.queues))]
    ]
    if others := actors.keys() - drawn.keys():
        terms.append(Term("something else can happen", truths=[bool(others & each) for each in movers]))
    someone = Term("something can happen", "||", tuple(terms))
    return FormulaOnRun(Term("until a proper end, something can happen", "G", (someone,)), numbers, None)
