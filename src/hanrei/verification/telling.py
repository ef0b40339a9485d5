"""Takes a run back through both reverse stages, to a counterexample."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hanrei import mappings
from hanrei.design import Design
from hanrei.metamodels import uml
from hanrei.results import Counterexample
from hanrei.steps.expressions import names_read
from hanrei.steps.queries import Ctl, Ltl, Reach, conditions
from hanrei.transforms.forward.labels import Kind
from hanrei.verification.runs import Run

if TYPE_CHECKING:
    from hanrei.tables.timeline import FormulaOnRun

WAIT_ADVICE = (
    "A triggerless transition is tried once, when its state completes. If it is meant to wait for its "
    'guard, set [semantics] triggerless = "wait".'
)


class Telling:
    """A check adds its explanation to the generic `interaction`, and its `advice`, before `finish`."""

    def __init__(self, design: Design, run: Run, title: str) -> None:
        from hanrei.transforms.reverse.replay import Replay

        self.design, self.run, self.advice = design, run, list[str]()
        self.replay = Replay(run.assembly, run.full_interpreter, run.moves, run.trace.loop_start)
        self.interaction = self.replay.interaction
        self.interaction.title = title
        # The variables and objects that the fault is about, and the formula whose timeline shows it.
        self.read = names_read(conditions(run.query)) if isinstance(run.query, Reach | Ltl | Ctl) else set()
        system = run.assembly.system
        self.concerned = {each.owner for each in system.variables if each.name in self.read}
        self.concerned |= {each.owner for each in system.queues if each.name in self.read}
        self.claim: Callable[[], FormulaOnRun] | None = None

    def drawn(self, element: uml.Element | None) -> uml.Element | None:
        """The designer's element that a generic one stands for; None for a domain's own."""
        generic = self.design.expansion.provenance
        if generic is None or element is None:
            return element
        if element in generic.drawn:
            return generic.drawn[element]
        is_expanded = isinstance(element, uml.ActivityNode) and isinstance(element.origin, uml.ActivityNode)
        return element.origin if is_expanded else None

    def finish(self) -> Counterexample:
        moves = self.run.moves
        if any(event.label.kind == Kind.SPENT for move in moves for event in move.events):
            self.advice.append(WAIT_ADVICE)
        lines = [
            f"{number}\tstep {move.step.id}\t{move.step.description}" for number, move in enumerate(moves, 1)
        ]
        told = mappings.retell(self.interaction, self.design.expansion)
        return Counterexample(told, self.interaction, lines, self.advice, telling=self)
