"""Walks a model faster than pyecore's `eAllContents`, which works out each object's features anew."""

from collections.abc import Iterator
from functools import cache
from typing import Any


def all_contents(root: Any) -> Iterator[Any]:
    """Everything that the root contains, at any depth, outer elements first."""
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
