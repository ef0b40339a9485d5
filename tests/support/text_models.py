"""Reading small PlantUML texts, and looking into what was read."""

import pytest

from hanrei.errors import InputError
from hanrei.metamodels import uml
from hanrei.metamodels.validate import validate
from hanrei.readers.plantuml import parse_plantuml


def read(*diagrams):
    model = parse_plantuml("".join(f"@startuml\n{each}\n@enduml\n" for each in diagrams), "m.puml")
    validate(model)
    return model


def machine(text):
    return read(text).behaviors[0]


def refusal(*diagrams):
    with pytest.raises(InputError) as caught:
        read(*diagrams)
    return caught.value.problems[0]


def vertex(behavior, name):
    return next(
        each for each in behavior.eAllContents() if isinstance(each, uml.Vertex) and each.name == name
    )


def _end(element):
    if isinstance(element, uml.ControlNode):
        return element.kind
    return element.name or getattr(element, "kind", "final")


def arrows(behavior):
    """Each transition or flow as `source > target : triggers [guard] / effect`, in the order of the text."""
    found = [each for each in behavior.eAllContents() if isinstance(each, uml.Transition | uml.ActivityEdge)]
    written = []
    for arrow in sorted(found, key=lambda each: each.line):
        label = [", ".join(trigger.name for trigger in getattr(arrow, "triggers", ()))]
        label.append(f"[{arrow.guard.body}]" if arrow.guard else "")
        label.append(f"/ {arrow.effect.body}" if getattr(arrow, "effect", None) else "")
        text = " ".join(filter(None, label))
        written.append(f"{_end(arrow.source)} > {_end(arrow.target)}{text and f' : {text}'}")
    return written
