"""Which of a model's behaviours an object can run, and why the others are skipped."""

from __future__ import annotations

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.transforms.forward.structure.features import classes_of, contents


def _is_empty(behavior: uml.Behavior) -> bool:
    if behavior.unsupported:
        return False
    if isinstance(behavior, uml.StateMachine):
        return not any(
            isinstance(vertex, uml.State) for region in behavior.regions for vertex in region.vertices
        )
    return not behavior.nodes if isinstance(behavior, uml.Activity) else False


class Behaviors:
    def __init__(self, model: uml.Model) -> None:
        self.classes = [each for each in model.classifiers if isinstance(each, uml.Class)]
        self.all = [*(behavior for owner in self.classes for behavior in owner.behaviors), *model.behaviors]
        self.contents = {behavior: list(contents(behavior)) for behavior in self.all}
        self.methods = {op.method: op for owner in self.classes for op in owner.operations if op.method}
        self.skipped: dict[uml.Behavior, str] = {}
        for behavior in self.all:
            for element in self.contents[behavior][1:]:
                if isinstance(element, uml.StateMachine | uml.Activity):
                    self.skipped.setdefault(element, f"it is part of {describe(behavior)}")
            if behavior in self.methods:
                self.skipped[behavior] = f"it is the body of {describe(self.methods[behavior])}"
            elif _is_empty(behavior):
                self.skipped[behavior] = "it is empty"
        for owner in self.classes:
            if owner.classifierBehavior and not _is_empty(owner.classifierBehavior):
                self.skipped.pop(owner.classifierBehavior, None)

    def runnable(self, behaviors: list[uml.Behavior]) -> list[uml.Behavior]:
        """The machines and activities among them that serve nothing else, machines first."""
        free = [
            each
            for each in behaviors
            if each not in self.skipped and not isinstance(each, uml.OpaqueBehavior)
        ]
        return sorted(free, key=lambda behavior: isinstance(behavior, uml.Activity))

    def of(self, classifier: uml.Class | None) -> uml.Behavior | None:
        """The behaviour of the class's objects."""
        for owner in classes_of(classifier):
            if owner.classifierBehavior and not _is_empty(owner.classifierBehavior):
                return owner.classifierBehavior
            if candidates := self.runnable(owner.behaviors):
                return candidates[0]
        return None

    def inside(self, behavior: uml.Behavior) -> list[uml.Element]:
        if behavior not in self.contents:
            self.contents[behavior] = list(contents(behavior))
        return self.contents[behavior]
