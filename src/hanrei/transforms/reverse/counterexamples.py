"""Takes a run back through both reverse stages, to a counterexample."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from hanrei.metamodels import uml
from hanrei.metamodels.interaction import Interaction
from hanrei.readers.project import Project
from hanrei.results import Counterexample
from hanrei.steps.expressions import names_read
from hanrei.steps.queries import Ctl, Ltl, Reach, conditions
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.reverse.runs import ReplayedRun

if TYPE_CHECKING:
    from hanrei.tables.timeline import FormulaOnRun

WAIT_ADVICE = (
    "A triggerless transition is tried once, when its state completes. If it is meant to wait for its "
    'guard, set [semantics] triggerless = "wait".'
)


class DrawnDesign(Protocol):
    """The design as its designer drew it, from which a domain's rules may have made the generic model."""

    project: Project
    is_plain: bool  # it uses no domain

    def drawn(self, element: uml.Element | None) -> uml.Element | None: ...

    def retell(self, run: Interaction) -> Interaction: ...


@dataclass(kw_only=True)
class ReplayedExample(Counterexample):
    """One that still has its replay, from which its cause, table and saved run are made."""

    builder: ExampleBuilder = field(repr=False)


class ExampleBuilder:
    """A check adds its explanation to the generic `interaction`, and its `advice`, before `finish`."""

    def __init__(self, design: DrawnDesign, run: ReplayedRun, title: str) -> None:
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

    def finish(self) -> ReplayedExample:
        moves = self.run.moves
        if any(event.label.kind == Kind.SPENT for move in moves for event in move.events):
            self.advice.append(WAIT_ADVICE)
        lines = [
            f"{number}\tstep {move.step.id}\t{move.step.description}" for number, move in enumerate(moves, 1)
        ]
        told = self.design.retell(self.interaction)
        return ReplayedExample(told, self.interaction, lines, self.advice, builder=self)
