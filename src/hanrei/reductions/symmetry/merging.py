"""Statement merging: appends to each step the continuations that follow it without a choice.

Like owners may share a continuation, and merged copies can be compared where a shared one cannot. No stable
state is gained or lost, so every query is preserved.
"""

from collections.abc import Iterable
from dataclasses import replace

from hanrei.reductions.control_flow import ControlFlow
from hanrei.reductions.hints import Hints
from hanrei.reductions.specialising import Known, specialise, without_overwritten
from hanrei.steps import expressions as e
from hanrei.steps.interpreter import Interpreter
from hanrei.steps.statements import Effect, walk
from hanrei.steps.system import Step, System, Trace

MAX_STATEMENTS = 600  # added to one step


class Merged:
    """A continuation is left out only if every way to it has been given a copy."""

    def __init__(self, plain: System, hints: Hints) -> None:
        self._plain = plain
        self._sole = {
            (e.Var(name), value): steps[0]
            for (name, value), steps in ControlFlow(plain, hints).at.items()
            if len(steps) == len(e.conjuncts(steps[0].guard)) == 1
        }
        self._sole_ids = {step.id for step in self._sole.values()}
        joined = replace(plain, steps=tuple(map(self._join, plain.steps)))
        flow = ControlFlow(joined, hints)
        firsts = (step for step in joined.steps if step.id not in self._sole_ids)
        needed = {step.id for step in flow.reached_from([*firsts, *flow.at_first()])}
        self.system = replace(joined, steps=tuple(step for step in joined.steps if step.id in needed))

    def _join(self, step: Step) -> Step:
        room = MAX_STATEMENTS

        def onward(known: Known) -> Effect:
            nonlocal room
            for subject, value in known.items():
                following = self._sole.get((subject, value.value)) if isinstance(subject, e.Var) else None
                if following and (room := room - sum(1 for _ in walk(following.effect))) > 0:
                    return following.effect
            return ()

        return replace(step, effect=without_overwritten(specialise(step.effect, {}, onward)))

    def lift(self, steps: Iterable[int]) -> Trace:
        """Puts back the steps that were joined. The last step's continuations all come too."""
        interpreter, sole, lifted = Interpreter(self._plain), self._sole_ids, []
        state = interpreter.initial
        for step in [None, *(step for step in steps if step not in sole)]:
            pending = [step] if step is not None else sole.intersection(interpreter.enabled(state))
            while pending:
                [move] = interpreter.replay(pending, state)
                lifted.append(move.step.id)
                state = move.state or state
                is_over = move.state is None or interpreter.is_stable(state)
                pending = set() if is_over else sole.intersection(interpreter.enabled(state))
        return Trace(tuple(lifted))
