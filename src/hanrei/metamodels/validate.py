"""The checks that pyecore leaves out, to be run on what a pass has built."""

from typing import Any

from hanrei.errors import InternalError

# Provenance leads back into the model of an earlier stage.
MAY_LEAVE = {"origin"}


def validate(root: Any) -> None:
    """Raises InternalError if a required feature is missing or a reference leaves the model."""
    elements = [root]
    features: dict[Any, list[Any]] = {}
    for element in elements:
        if element.eClass not in features:
            features[element.eClass] = sorted(
                element.eClass.eAllStructuralFeatures(), key=lambda each: each.name
            )
        for feature in features[element.eClass]:
            if feature.is_reference and feature.containment:
                elements.extend(_values(element, feature))
    inside = set(elements)
    faults = []
    for element in elements:
        for feature in features[element.eClass]:
            values = _values(element, feature) if feature.is_reference or feature.lowerBound else []
            # An unsupported element is kept only so that it can be refused by name.
            if len(values) < feature.lowerBound and not getattr(element, "unsupported", ""):
                faults.append(f"{_name(element)} has no {feature.name}")
            if feature.is_reference and feature.name not in MAY_LEAVE:
                outside = [each for each in values if each not in inside and _is_kin(each, root)]
                faults += [
                    f"the {feature.name} of {_name(element)} is outside the model" for _ in outside[:1]
                ]
    if faults:
        raise InternalError("invalid model: " + "; ".join(faults[:10]))


def _values(element: Any, feature: Any) -> list[Any]:
    if not element.eIsSet(feature):  # Reading an unset feature would allocate a holder for it.
        return []
    value = getattr(element, feature.name)
    return list(value) if feature.many else [] if value is None else [value]


def _is_kin(element: Any, root: Any) -> bool:
    """An element of another metamodel cannot be contained, so it may be referred to."""
    return element.eClass.ePackage is root.eClass.ePackage


def _name(element: Any) -> str:
    place = f" ({element.file}:{element.line})" if getattr(element, "file", "") else ""
    return f"{element.eClass.name} '{getattr(element, 'name', '')}'{place}"
