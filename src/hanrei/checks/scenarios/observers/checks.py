"""An observer as a check: it never enters an error state."""

from __future__ import annotations

from hanrei.checks.inquiries import Check, Question
from hanrei.checks.scenarios.observers.instrument import Observing
from hanrei.checks.scenarios.observers.watcher import Watcher
from hanrei.design import Design
from hanrei.steps import expressions as e
from hanrei.steps.queries import Reach
from hanrei.transforms.reverse.counterexamples import Telling


class ObserverCheck(Check):
    """One with no error state only serves properties, and has no question."""

    def __init__(self, design: Design, name: str, observer: str) -> None:
        instrument = Observing(observer)
        scope = design.scope_of(instrument.objects(design))
        self._watcher = watcher = Watcher(design.lowered.world, observer)
        errors = " or ".join(dict.fromkeys(state.name for state in watcher.errors))
        question = Question(scope, Reach(e.binary("!=", watcher.error, e.ZERO)), instrument=instrument)
        sentence = f"The observer {observer} never enters {errors or 'an error state; it has none'}."
        super().__init__(design, name, sentence, [question] if errors else [])
        if errors and design.blockers:
            self.doubt = "some objects cannot be checked, so it does not see their messages"

    def explain(self, telling: Telling) -> None:
        watcher, value = self._watcher, telling.replay.value
        state = watcher.chart.states[value(watcher.error.name) - 1]
        known = [
            f"{name} = {each.type.show(value(each.expression.name))}"
            for name, each in watcher.attributes.items()
            if isinstance(each.expression, e.Var)
        ]
        values = f", with {', '.join(known)}" if known else ""
        telling.interaction.explanation.append(f"The observer {watcher.name} enters {state.name}{values}.")
