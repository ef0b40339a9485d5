"""What a UML model means, as plain data that two models can be compared by."""

from collections import Counter

from hanrei.metamodels import uml
from hanrei.views.plantuml_model.labels import chosen_name

# Where an element came from, and what only tells a person something.
IDLE = {"id", "file", "line", "origin", "rule", "tool", "guesses", "isActive"}


def _words(value):
    return " ".join(value.split()) if isinstance(value, str) else value


def _label(element):
    """The names down to an element. Regions are left out, since text gives a lone one no name."""
    steps = []
    while element is not None and not isinstance(element, uml.Model):
        if not isinstance(element, uml.Region):
            steps.append(f"{element.eClass.name}:{_name(element)}")
        element = element.eContainer()
    return "/".join(reversed(steps))


def _name(element):
    if isinstance(element, uml.Trigger):
        declared = element.signal or element.operation
        return (
            _words(declared.name if declared else element.name) if element.kind in ("signal", "call") else ""
        )
    if isinstance(element, uml.ConnectionPointReference):
        return _words(element.point.name)
    if getattr(element, "kind", "") == "initial":
        return ""
    if isinstance(element, uml.Transition | uml.ActivityEdge):
        return _words(chosen_name(element))
    has_body = isinstance(element, uml.OpaqueBehavior | uml.Constraint) and element.body.strip()
    is_nameless = isinstance(element, uml.Region | uml.Value | uml.Slot | uml.ConnectorEnd)
    if is_nameless or has_body and not isinstance(element.eContainer(), uml.Model):
        return ""
    return _words(element.name)


def outline(model):
    """Counts each element's place and features."""
    rows = Counter()
    for element in model.eAllContents():
        if isinstance(element, uml.Guess | uml.DataType | uml.Signal) and not element.eContents:
            continue  # these are compared where they are used
        if isinstance(element, uml.Region) and len(element.eContainer().regions) == 1:
            continue
        place = _label(element.eContainer() if isinstance(element, uml.Region) else element)
        if isinstance(element, uml.Transition):
            place = f"Transition:{_name(element)}"
        elif any(isinstance(each, uml.Transition) for each in _owners(element)):
            transition = next(each for each in _owners(element) if isinstance(each, uml.Transition))
            place = f"{_label(transition.source)}>{place.partition('Transition:')[2]}"
        features = [element.eContainmentFeature().name]
        for feature in sorted(element.eClass.eAllStructuralFeatures(), key=lambda each: each.name):
            value = element.eGet(feature)
            if feature.name in (*IDLE, "name") or getattr(feature, "containment", False) or not value:
                continue
            if isinstance(element, uml.Trigger) and feature.name == "signal":
                continue
            if feature.name == "language" and value.lower() in ("c", "c++", "java"):
                continue
            values = [_shown(each) for each in (value if feature.many else [value])]
            features.append(f"{feature.name}={sorted(values) if feature.is_reference else values}")
        rows[place, *features] += 1
    return rows


def _shown(value):
    if not isinstance(value, uml.Element):
        return _words(value)
    label = _label(value)
    return label.partition("Transition:")[2] or label + (
        value.kind if isinstance(value, uml.DataType) else ""
    )


def _owners(element):
    while (element := element.eContainer()) is not None:
        yield element
