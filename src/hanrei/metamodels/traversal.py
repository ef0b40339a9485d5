"""Walks of a model: down and up its containment, and along its generalisations."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from hanrei.metamodels import uml
from hanrei.steps.graphs import reachable

T = TypeVar("T")
Copies = dict[Any, Any]


def all_contents(root: Any) -> Iterator[Any]:
    """Everything that the root contains, at any depth, outer elements first, in the same order on every run.

    This is faster than pyecore's `eAllContents`, which works out each object's features anew.
    """
    elements = [root]
    for element in elements:
        for name, is_many in _containments(element.eClass):
            if name in vars(element):  # pyecore makes a feature's holder when it is first used
                value = getattr(element, name)
                children = value if is_many else [value] * (value is not None)
                elements += children
                yield from children


@cache
def _containments(eclass: Any) -> list[tuple[str, bool]]:
    return sorted((each.name, each.many) for each in eclass.eAllReferences() if each.containment)


def containers(element: uml.Element) -> Iterator[uml.Element]:
    """The element, its container, and so on outwards."""
    while element is not None:
        yield element
        element = element.eContainer()


def enclosing(element: uml.Element, kind: type[T]) -> T | None:
    """The element if it is of that kind, or else the nearest such that contains it."""
    return next((holder for holder in containers(element) if isinstance(holder, kind)), None)


def copy(root: T, copies: Copies | None = None) -> T:
    """A deep copy, recorded in `copies`. A reference leads to the copy of its target where there is one."""
    made = {} if copies is None else copies
    originals: list[Any] = [root, *root.eAllContents()]  # type: ignore[attr-defined]
    made.update((original, type(original)()) for original in originals)
    for original in originals:
        for feature in original.eClass.eAllStructuralFeatures():
            if not original.eIsSet(feature):
                continue
            value = getattr(original, feature.name)
            if feature.many:
                getattr(made[original], feature.name).extend([made.get(each, each) for each in value])
            else:
                setattr(made[original], feature.name, made.get(value, value))
    result: T = made[root]
    return result


def lineage(classifier: uml.Classifier | None) -> list[uml.Classifier]:
    """The classifier and its ancestors, the nearest first."""
    return reachable([classifier], lambda special: special.generals) if classifier else []


def all_attributes(classifier: uml.Classifier) -> list[uml.Property]:
    """Inherited ones first, those that are redefined included."""
    return [attribute for owner in reversed(lineage(classifier)) for attribute in owner.attributes]
