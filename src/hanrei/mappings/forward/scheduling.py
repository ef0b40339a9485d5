"""Gathers the conditions under which objects may run into their classes' `runsWhen`."""

from hanrei.mappings.evaluation import EvaluationError, quoted
from hanrei.mappings.forward.behaviors import BehaviorEditor
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.metamodels.traversal import lineage


def _all_of(conditions: list[str]) -> str:
    return " && ".join(f"({each})" for each in conditions) or "true"


class Scheduler:
    def __init__(self, editor: BehaviorEditor) -> None:
        self.editor, self.generic = editor, editor.generic
        self._conditions: dict[uml.Instance, list[str]] = {}
        self._gates: dict[uml.Action, list[str]] = {}

    def require(self, element: uml.Element, condition: str) -> None:
        for instance in self.generic.objects_of(element):
            self._conditions.setdefault(instance, []).append(condition)

    def gate(self, action: uml.Action, condition: str) -> None:
        self._gates.setdefault(action, []).append(condition)

    def write(self) -> None:
        """After all rules, since an action's final code must pass its gate in the same step."""
        for action, conditions in self._gates.items():
            self.generic.begin(action, "guard")
            try:
                self.require(action, self.editor.hold_back(action, _all_of(conditions)))
            except EvaluationError as error:
                raise refusal(action, str(error)) from error
        for owner in dict.fromkeys(each.classifier for each in self._conditions):
            self.generic.begin(self.generic.drawn[owner], "schedule")
            own = [owner.runsWhen.body] if owner.runsWhen else []
            owner.runsWhen = self.generic.mark(uml.Constraint(body=_all_of([*own, self._condition(owner)])))

    def _condition(self, owner: uml.Class) -> str:
        """Subclasses inherit it, so it must not hold back an object that has other conditions."""
        heirs = (each for each in self.generic.model.instances if owner in lineage(each.classifier))
        texts = {each: _all_of(self._conditions.get(each, [])) for each in heirs}
        if len(distinct := set(texts.values())) == 1:
            return distinct.pop()
        names = {each: self.generic.name_within(each, each) for each in texts if each.classifier is owner}
        return _all_of([f"this != {quoted(name)} || {texts[each]}" for each, name in names.items()])
