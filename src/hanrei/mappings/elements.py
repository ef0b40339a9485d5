"""Walking and naming the elements of models."""

import re
from typing import Any, TypeVar

from hanrei.errors import Problem
from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.metamodels.traversal import all_contents, containers
from hanrei.transforms.forward.structure.behaviors import Behaviors
from hanrei.transforms.forward.structure.features import classes_of

T = TypeVar("T")


def contents(root: object, kind: type[T]) -> list[T]:
    return [each for each in all_contents(root) if isinstance(each, kind)] if root else []


def name_behaviors(model: uml.Model) -> None:
    """Makes each class name the behaviour that its objects run, which many tools leave unsaid."""
    behaviors = Behaviors(model)
    for owner in behaviors.classes:
        behavior = behaviors.of(owner)
        is_own = behavior in (*owner.behaviors, owner.classifierBehavior)
        owner.classifierBehavior = behavior if is_own else None


def behavior_of(classifier: uml.Classifier | None) -> uml.Behavior | None:
    return next(filter(None, (each.classifierBehavior for each in classes_of(classifier))), None)


def lists_holding(node: uml.ActivityNode) -> list[list[Any]]:
    """The nodes of its activity, or the pins of its action, and those of the groups that it is in."""
    activity = next(holder for holder in containers(node) if isinstance(holder, uml.Activity))
    groups: list[Any] = [activity, *activity.partitions, *activity.interruptibleRegions]
    lists = [getattr(node.eContainer(), "pins", []), *(group.nodes for group in groups)]
    return [nodes for nodes in lists if node in nodes]


def remove_node(node: uml.ActivityNode) -> None:
    for nodes in lists_holding(node):
        nodes.remove(node)


def label(element: uml.Element) -> str:
    """In the words of the rule language."""
    if isinstance(element, uml.Slot):
        return f"link '{element.feature.name}' of '{element.eContainer().name}'"
    return re.sub("^instance", "object", describe(element).removeprefix("opaque "))


def problem_at(element: uml.Element, cause: str) -> Problem:
    return Problem(cause, element.file, element.line, label(element))


def code_of(element: uml.Element | None) -> str:
    """The text of a guard, an opaque behaviour or an opaque action."""
    if isinstance(element, uml.OpaqueBehavior | uml.OpaqueAction | uml.Constraint):
        return element.body or element.name
    return ""


def has_threads(activity: uml.Behavior | None) -> bool:
    """Whether its flows split other than at a decision, or start at several nodes."""
    edges = contents(activity, uml.ActivityEdge)
    sources, targets = [edge.source for edge in edges], {edge.target for edge in edges}
    splitting = [node for node in sources if getattr(node, "kind", "") != "decision"]
    unreached = (node for node in getattr(activity, "nodes", ()) if node not in targets)
    starting = [node for node in unreached if node in sources or _is_action_without_pins(node)]
    return len(set(splitting)) < len(splitting) or len(starting) > 1


def _is_action_without_pins(node: uml.ActivityNode) -> bool:
    return isinstance(node, uml.Action) and not node.pins
