"""The `deadlock` and `stuck` checks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hanrei.design import Design
from hanrei.engine.outcomes import Outcome, Proved
from hanrei.metamodels.describe import circular_wait
from hanrei.readers.project import entry
from hanrei.results import Counterexample
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Hope, Trap
from hanrei.transforms.forward.labels import Kind, label
from hanrei.verification.inquiries import Check, Question
from hanrei.verification.progress import has_costly_changes, without_costly_changes
from hanrei.verification.runs import Run
from hanrei.verification.search import Search
from hanrei.verification.telling import Telling

if TYPE_CHECKING:
    from hanrei.tables.timeline import FormulaOnRun
    from hanrei.transforms.reverse.waits import Waits


def _waits(telling: Telling, names: list[str]) -> Waits:
    from hanrei.transforms.reverse.waits import Waits

    return Waits(telling.replay, names)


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
        from hanrei.accepting.standing import other_deadlocks

        assert isinstance(telling.run.query, End)
        return other_deadlocks(telling.replay, telling.run.query)

    def explain(self, telling: Telling) -> None:
        actors, replay = telling.run.assembly.actors, telling.replay
        unsettled = [name for name, actor in actors.items() if not replay.holds(actor.is_settled)]
        waits = _waits(telling, unsettled)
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
    drawn = {name: actor for name, actor in actors.items() if telling.drawn(actor.object.behavior)}
    terms = [
        Term(f"{name} can take a step", truths=[name in each for each in movers], reads=reads)
        for name, actor in drawn.items()
        for reads in [(*(v.name for v in actor.conduct.whereabouts), *(q.name for q in actor.queues))]
    ]
    if others := actors.keys() - drawn.keys():
        terms.append(Term("something else can happen", truths=[bool(others & each) for each in movers]))
    someone = Term("something can happen", "||", tuple(terms))
    return FormulaOnRun(Term("until a proper end, something can happen", "G", (someone,)), numbers, None)


class Stuck(Check):
    def __init__(self, design: Design) -> None:
        questions = [
            Question(
                scope,
                Trap(tuple(Hope(name, actor.is_at_rest, label(Kind.CHANGE, name)) for name, actor in actors)),
            )
            for scope in design.systems
            for actors in [design.assembly(scope).actors.items()]
        ]
        self._exact = {
            replace(each, instrument=without_costly_changes): each
            for each in questions
            if has_costly_changes(design.assembly(each.scope))
        }
        sentence = "No object is held up for good while the rest of the system goes on."
        super().__init__(design, "stuck", sentence, [*self._exact, *questions])

    def take(self, question: Question, outcome: Outcome, search: Search) -> None:
        if exact := self._exact.get(question):
            self._answered.add(question)
            if not isinstance(outcome, Proved):
                return
        super().take(exact or question, outcome, search)

    def deciding(self) -> Sequence[Question]:
        return [question for question in self.questions if question not in self._exact]

    def identify(self, telling: Telling) -> tuple[str, Trap]:
        from hanrei.accepting.standing import other_traps

        assert isinstance(telling.run.query, Trap)
        return other_traps(telling.replay, telling.run.query, telling.concerned)

    def tell(self, run: Run) -> Counterexample:
        from hanrei.shortening import tidy
        from hanrei.verification.settling import settled

        assert isinstance(run.query, Trap)
        trace, names = settled(run.interpreter, run.query, run.trace)
        longer = replace(run)
        longer.trace = tidy(run.full_interpreter, trace, keep_last=False)
        telling = Telling(self.design, longer, self.name)
        self._explain(telling, names)
        return telling.finish()

    def _explain(self, telling: Telling, names: list[str]) -> None:
        waits, telling.concerned = _waits(telling, names), set(names)
        circle = waits.circle()
        waits.record([*circle, *names])
        telling.interaction.explanation.extend([circular_wait(circle[:-1])] if circle else [])
        verb = "is" if len(names) == 1 else "are"
        telling.interaction.explanation.append(
            f"From here on {', '.join(names)} {verb} stuck for good, although steps go on."
        )
        resting = [f"{name}.{state}" for name in names for state in waits.resting_places(name)]
        if resting and not circle:
            telling.advice.append(f"If it is meant to stay there, add: {entry('semantics', 'rest', resting)}")
