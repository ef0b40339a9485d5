"""Checks that a model conforms to its metamodel, in the ways that pyecore and dataclasses leave unchecked.

Each stage validates the model that it hands on, so the next may rely on what the stubs promise.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from hanrei.errors import InternalError

# These only name an element, which may be of an earlier stage, left out by a reader, or not drawn.
MAY_LEAVE = ("origin", "subject", "awaited")
_UNSET: Any = object()


class Flaw(NamedTuple):
    element: Any
    cause: str
    outsider: Any = None  # what it refers to outside the model, if that is the cause

    def __str__(self) -> str:
        element = self.element
        place = f" ({element.file}:{element.line})" if getattr(element, "file", "") else ""
        return f"{element.eClass.name} '{getattr(element, 'name', '')}'{place} {self.cause}"


def validate(root: Any) -> None:
    if flaws := list(flaws_of(root)):
        raise invalid(flaws)


def invalid(flaws: list[Flaw]) -> InternalError:
    return InternalError("invalid model: " + "; ".join(map(str, flaws[:10])))


def flaws_of(root: Any) -> Iterator[Flaw]:
    """Each required reference that is missing, unknown kind, and reference that leaves the model."""
    elements, references = [root], []
    for element in elements:
        # pyecore makes a feature's holder when it is first used, and reading the feature would make it.
        used = getattr(element, "__dict__", None)
        for name, is_many, is_required, is_containment, literals in _checked_features(element.eClass):
            value = getattr(element, name) if used is None or name in used else _UNSET
            if literals:
                if value is not _UNSET and value not in literals:
                    yield Flaw(element, f"has the unknown {name} {value!r}")
            elif value is None or value is _UNSET:
                # An unsupported element is kept only so that it can be refused by name.
                if is_required and not getattr(element, "unsupported", ""):
                    yield Flaw(element, f"has no {name}")
            elif is_containment:
                elements += value if is_many else [value]
            else:
                references.append((element, name, value if is_many else [value]))
    inside = set(elements)
    for element, name, targets in references:
        for target in targets:
            if target not in inside:
                yield Flaw(element, f"refers outside the model by its {name}", target)


@cache
def _checked_features(eclass: Any) -> list[tuple[str, bool, bool, bool, frozenset[str]]]:
    """Its enumerated attributes, and its references to the classes of the same metamodel."""
    features = [checked for base in eclass.eSuperTypes for checked in _checked_features(base)]
    for feature in eclass.eStructuralFeatures:
        if feature.eType.ePackage is eclass.ePackage and feature.name not in MAY_LEAVE:
            literals = frozenset(literal.name for literal in getattr(feature.eType, "eLiterals", ()))
            is_containment = feature.is_reference and feature.containment
            features.append((feature.name, feature.many, feature.lowerBound > 0, is_containment, literals))
    return features
