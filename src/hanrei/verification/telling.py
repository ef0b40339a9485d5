"""Takes a run back through both reverse stages, to a counterexample."""

from __future__ import annotations

from hanrei import mappings
from hanrei.design import Design
from hanrei.results import Counterexample
from hanrei.transforms.forward.labels import Kind
from hanrei.verification.runs import Run

WAIT_ADVICE = (
    "A triggerless transition is tried once, when its state completes. If it is meant to wait for its "
    'guard, set [semantics] triggerless = "wait".'
)


class Telling:
    """A check adds its explanation to the generic `interaction`, and its `advice`, before `finish`."""

    def __init__(self, design: Design, run: Run, title: str) -> None:
        from hanrei.transforms.reverse.replay import Replay

        self.design, self.run, self.advice = design, run, list[str]()
        self.replay = Replay(
            run.reduced.assembly, run.reduced.full_interpreter, run.moves, run.trace.loop_start
        )
        self.interaction = self.replay.interaction
        self.interaction.title = title

    def finish(self) -> Counterexample:
        moves = self.run.moves
        if any(event.label.kind == Kind.SPENT for move in moves for event in move.events):
            self.advice.append(WAIT_ADVICE)
        lines = [
            f"{number}\tstep {move.step.id}\t{move.step.description}" for number, move in enumerate(moves, 1)
        ]
        return Counterexample(
            mappings.retell(self.interaction, self.design.expansion), self.interaction, lines, self.advice
        )
