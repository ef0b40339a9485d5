"""What is likely to have made a search too large, with the project file entry that would shrink it."""

from __future__ import annotations

from hanrei.readers.project import entry
from hanrei.steps.expressions import Op, Var, parts
from hanrei.steps.saturation import WIDE
from hanrei.steps.statements import Assign, walk
from hanrei.verification.reduced import Reduced

MANY_TIMERS = 3  # objects with time events


def likely_causes(reduced: Reduced) -> str:
    """The end of the reason for an `unknown`."""
    system, world, causes = reduced.system, reduced.assembly.world, []
    wide = {each.name for each in system.variables if each.high - each.low >= WIDE} - world.temporaries
    counters = [
        each.variable
        for step in system.steps
        for each in walk(step.effect)
        if isinstance(each, Assign) and each.variable in wide
        if any(isinstance(part, Op) and Var(each.variable) in part.operands for part in parts([each.value]))
    ]
    if counters:
        causes.append(
            f"{counters[0]} may grow without bound, which {entry('ranges', counters[0], [0, 9])} would show"
        )
    timed = {step.owner for step in system.steps if step.kind == "time"}
    if len(timed) >= MANY_TIMERS and world.project.timeouts != "last":
        causes.append(f"time events may come at any moment, unless {entry('semantics', 'timeouts', 'last')}")
    return "".join(f"; {cause}" for cause in causes)
