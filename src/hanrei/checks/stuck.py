"""The `stuck` check."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from hanrei.checks.inquiries import Check, Question
from hanrei.checks.search import Search
from hanrei.design import Design
from hanrei.engine.outcomes import Outcome, Proved
from hanrei.metamodels.describe import circular_wait
from hanrei.readers.project import entry
from hanrei.reductions.counters import WIDE
from hanrei.reductions.slicing import Slice
from hanrei.steps.expressions import names_read
from hanrei.steps.queries import ProgressGoal, Trap
from hanrei.steps.statements import Effect, Emit, If, Statement, cases, walk
from hanrei.steps.system import System
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.reverse.counterexamples import ReplayedExample, Telling
from hanrei.transforms.reverse.runs import Run


class Stuck(Check):
    """Changes of attributes that would be searched for nothing else are first ignored. An object is then
    stuck at least as often, so if none is, that is the verdict."""

    def __init__(self, design: Design) -> None:
        questions = [
            Question(
                scope,
                Trap(
                    tuple(
                        ProgressGoal(name, actor.is_at_rest, label(Kind.CHANGE, name))
                        for name, actor in actors
                    )
                ),
            )
            for scope in design.systems
            for actors in [design.assembly(scope).actors.items()]
        ]
        self._exact = {
            replace(each, instrument=_without_costly_changes): each
            for each in questions
            if _has_costly_changes(design.assembly(each.scope))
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
        from hanrei.checks.accepting.standing import other_traps

        assert isinstance(telling.run.query, Trap)
        return other_traps(telling.replay, telling.run.query, telling.concerned)

    def tell(self, run: Run) -> ReplayedExample:
        from hanrei.transforms.reverse.extension import settled
        from hanrei.transforms.reverse.shortening import tidy

        assert isinstance(run.query, Trap)
        trace, names = settled(run.interpreter, run.query, run.trace)
        longer = replace(run)
        longer.trace = tidy(run.full_interpreter, trace, keep_last=False)
        telling = Telling(self.design, longer, self.name)
        self._explain(telling, names)
        return telling.finish()

    def _explain(self, telling: Telling, names: list[str]) -> None:
        from hanrei.transforms.reverse.waits import Waits

        waits, telling.concerned = Waits(telling.replay, names), set(names)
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


def _unsearched(system: System) -> set[str]:
    wide = {each.name for each in system.variables if each.high - each.low >= WIDE}
    return wide - Slice(system, [], drops_width=True).variables


def _is_costly(statement: Statement, unsearched: set[str]) -> bool:
    match statement:
        case If(((test, (Emit(label),)),), ()) if label.kind == Kind.CHANGE:
            return not unsearched.isdisjoint(names_read([test]))
    return False


def _has_costly_changes(assembly: Assembly) -> bool:
    unsearched = _unsearched(assembly.system)
    return any(_is_costly(each, unsearched) for step in assembly.system.steps for each in walk(step.effect))


def _without_costly_changes(assembly: Assembly) -> System:
    unsearched = _unsearched(assembly.system)

    def pruned(effect: Effect) -> Effect:
        return tuple(new for old in effect if not _is_costly(old, unsearched) for new in inside(old))

    def inside(statement: Statement) -> Effect:
        if not isinstance(statement, If):
            return (statement,)
        return cases([(test, pruned(body)) for test, body in statement.branches], pruned(statement.otherwise))

    steps = tuple(replace(step, effect=pruned(step.effect)) for step in assembly.system.steps)
    return replace(assembly.system, steps=steps)
