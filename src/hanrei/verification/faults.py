"""The checks `queue-overflow`, `value-range` and `assertions`."""

from __future__ import annotations

from hanrei.design import Design
from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.steps.queries import Occurs, Query, Reach
from hanrei.transforms.forward.labels import Kind
from hanrei.verification.inquiries import Check, Question
from hanrei.verification.search import OVERFLOW, RANGE_ERROR
from hanrei.verification.telling import Telling


def _place(element: uml.Element | None) -> str:
    return f", in the {describe(element)} (line {element.line})" if element and not element.rule else ""


class QueueOverflow(Check):
    def __init__(self, design: Design) -> None:
        questions = [Question(scope, OVERFLOW) for scope in design.systems]
        super().__init__(
            design, "queue-overflow", "No queue passes its length or grows without bound.", questions
        )

    def explain(self, telling: Telling) -> None:
        run, interaction = telling.run, telling.interaction
        if run.trace.loop_start is None:
            fault, length = run.last_label, self.design.project.queue
            interaction.explanation.append(
                f"{fault.text} finds the queue of {fault.owner} full: it holds {length}."
            )
            return
        full, start = run.reduced.full_interpreter, run.trace.loop_start
        before, after = (run.moves[start - 1].state if start else None) or full.initial, run.last_state
        queues = [
            q
            for q in full.system.queues
            if len(after[full.position[q.name]]) > len(before[full.position[q.name]])
        ]
        owners = " and ".join(dict.fromkeys(queue.owner for queue in queues))
        interaction.loopText = f"each round lengthens the queue of {owners}"
        interaction.explanation.append(
            f"The loop can repeat for ever, so the queue of {owners} grows without bound."
        )
        telling.advice.append(
            'If the real queue is bounded, set [semantics] queue, and overflow = "block" or "drop".'
        )


class ValueRange(Check):
    def __init__(self, design: Design) -> None:
        questions = [Question(scope, RANGE_ERROR) for scope in design.systems]
        super().__init__(
            design, "value-range", "No value leaves its range, and nothing is divided by zero.", questions
        )

    def explain(self, telling: Telling) -> None:
        fault, values = telling.run.moves[-1].events[-1]
        value = f": it would be {values[0]}" if values else ""
        telling.interaction.explanation.append(f"{fault.text}{value}{_place(fault.element.element)}.")


class Assertions(Check):
    """`assert` in effects, and state invariants."""

    def __init__(self, design: Design) -> None:
        questions = []
        self._invariants: dict[Query, uml.Constraint] = {}
        for scope in design.systems:
            assembly = design.assembly(scope)
            if failures := frozenset(each for each in assembly.labels if each.kind == Kind.ASSERTION):
                questions.append(Question(scope, Occurs(failures), is_apart=True))
            for is_broken, invariant in (
                each for actor in assembly.actors.values() for each in actor.invariants
            ):
                questions.append(Question(scope, Reach(is_broken)))
                self._invariants[questions[-1].query] = invariant
        super().__init__(design, "assertions", "Every `assert` and every state invariant holds.", questions)

    def explain(self, telling: Telling) -> None:
        if invariant := self._invariants.get(telling.run.query):
            text = f"The invariant {invariant.body or invariant.name} is false"
        else:
            failure = telling.run.last_label
            text, invariant = f"assert({failure.text}) fails", failure.element.element
        telling.interaction.explanation.append(f"{text}{_place(invariant)}.")
