"""The `deadlock` and `stuck` checks."""

from __future__ import annotations

import json
import time
from contextlib import closing
from typing import TYPE_CHECKING

from hanrei.design import Design
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Hope, Trap
from hanrei.steps.system import OWN_KINDS
from hanrei.transforms.forward.labels import Kind, label
from hanrei.verification.inquiries import Check, Question
from hanrei.verification.runs import Run
from hanrei.verification.search import Outcome, Search
from hanrei.verification.telling import Telling

if TYPE_CHECKING:
    from hanrei.transforms.reverse.waits import Waits

SECONDS_FOR_MORE = 3.0  # to look for further deadlocks, once the verdict is known


def _as_toml(names: list[str]) -> str:
    return json.dumps(names, ensure_ascii=False)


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
        self._at_most = at_most

    def wants(self, question: Question) -> bool:
        return question in self._open and len(self.runs) < self._at_most

    def take(self, question: Question, outcome: Outcome, search: Search) -> None:
        super().take(question, outcome, search)
        run, deadline = outcome.run, search.limits.deadline(0.5, SECONDS_FOR_MORE)
        more = search.branch()
        while (
            run
            and isinstance(run.query, End)
            and len(self.runs) < self._at_most
            and time.monotonic() < deadline
        ):
            other = End(e.all_of(run.query.condition, e.negate(_standstill(run))))
            with closing(more.ask([other], deadline)) as outcomes:
                run = next(outcomes).run
            self.runs += [self.tell(run)] if run else []

    def explain(self, telling: Telling) -> None:
        actors, replay = telling.run.reduced.assembly.actors, telling.replay
        unsettled = [name for name, actor in actors.items() if not replay.holds(actor.is_settled)]
        waits = _waits(telling, unsettled)
        restless = [name for name in unsettled if not replay.holds(actors[name].is_at_rest)]
        states = [f"{name}.{state}" for name in restless or unsettled for state in waits.resting_places(name)]
        rest = f"If it is meant to wait there, add: [semantics] rest = {_as_toml(states)}"
        has_moved = any(move.step.kind != "continuation" for move in telling.run.moves)
        if not has_moved and waits.awaited_events:
            kind = "The system never starts: each object waits for an event that nobody is the first to send."
            once = f"[environment] once = {_as_toml(waits.awaited_events[:1])}"
            telling.advice.append(f"If one comes from outside at the start, add: {once}")
        elif circle := waits.circle():
            kind = f"Circular wait: {circle[0]} waits for {', which waits for '.join(circle[1:])}."
        else:
            kind = "The system halts: nothing can happen any more, and this is not a proper end."
            telling.advice += [rest] if states else []
        telling.advice += _early_timeout(telling)
        waits.record(unsettled if not has_moved else [*waits.circle(), *restless] or unsettled)
        telling.interaction.explanation.append(kind)


def _early_timeout(telling: Telling) -> list[str]:
    """Delays are not compared with the time that work takes, so a long one may seem to win a race."""
    full = telling.run.reduced.full_interpreter
    states = [full.initial, *(move.state for move in telling.run.moves)]
    for before, move in zip(states, telling.run.moves, strict=False):
        rivals = full.enabled(before) if before and move.step.kind == "time" else []
        if any(full.steps[each].kind in OWN_KINDS for each in rivals):
            text = f"A time event of {move.step.owner} comes while there is still work to do."
            return [f'{text} If it never comes so soon, add: [semantics] timeouts = "last"']
    return []


def _standstill(run: Run) -> e.Expr:
    """Deadlocks count as one if each object is in the same states, and suspended at the same place."""
    position, state = run.reduced.full_interpreter.position, run.last_state
    variables = [
        variable
        for actor in run.reduced.assembly.actors.values()
        for variable in (*actor.conduct.whereabouts, *(thread.paused_at for thread in actor.conduct.threads))
    ]
    return e.all_of(
        *(e.equal(variable, e.Const(int(state[position[variable.name]]))) for variable in variables)
    )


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
        super().__init__(
            design, "stuck", "No object is held up for good while the rest of the system goes on.", questions
        )

    def explain(self, telling: Telling) -> None:
        from hanrei.steps.confirmation import hopeless

        run, interpreter = telling.run, telling.run.reduced.interpreter
        assert isinstance(run.query, Trap)
        states = [
            interpreter.initial,
            *(move.state for move in interpreter.replay(run.trace.steps) if move.state),
        ]
        names = [hope.name for hope in hopeless(interpreter, run.query, states[-1])]
        waits = _waits(telling, names)
        waits.record(names)
        verb = "is" if len(names) == 1 else "are"
        telling.interaction.explanation.append(
            f"From here on {', '.join(names)} {verb} stuck for good, although steps go on."
        )
        resting = [f"{name}.{state}" for name in names for state in waits.resting_places(name)]
        if resting and not waits.circle():
            telling.advice.append(
                f"If it is meant to stay there, add: [semantics] rest = {_as_toml(resting)}"
            )
