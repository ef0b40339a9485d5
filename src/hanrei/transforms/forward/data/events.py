"""What an object can be sent, or notice."""

import re
from dataclasses import dataclass, field

from hanrei.languages.actions import parse_expression
from hanrei.languages.syntax import spell
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage
from hanrei.transforms.forward.data.texts import written
from hanrei.transforms.forward.structure.features import attributes_of, inputs_of

STRING_OR_SELF = re.compile(r'("(?:\\.|[^"\\])*")|(?<![\w.])(?:this|self)\.')


@dataclass(frozen=True)
class EventType:
    kind: str  # signal, call, change, or any: one that no trigger names
    name: str
    port: uml.Port | None = None
    declaration: uml.Signal | uml.Operation | None = field(default=None, compare=False)

    @property
    def names(self) -> list[str]:
        """The names under which triggers accept it: a signal also has its ancestors'."""
        ancestors = lineage(self.declaration)[1:] if isinstance(self.declaration, uml.Signal) else []
        return [self.name, *(ancestor.name for ancestor in ancestors)]

    @property
    def parameters(self) -> list[uml.Property]:
        if isinstance(self.declaration, uml.Operation):
            return [*inputs_of(self.declaration)]
        return list(attributes_of(self.declaration).values())


def canonical(condition: str) -> str:
    """The same for two spellings of one condition, such as `this.x=1` and `(x == 1)`, which are one event."""
    tree = parse_expression(condition)
    return STRING_OR_SELF.sub(r"\1", spell(tree)) if tree else " ".join(condition.split())


def event_of(trigger: uml.Trigger) -> EventType:
    return EventType(trigger.kind, trigger.name.strip(), None, trigger.signal or trigger.operation)


def key_of(trigger: uml.Trigger) -> tuple[str, str]:
    if trigger.kind in ("time", "change"):
        return trigger.kind, canonical(written(trigger))
    return ("any", "") if trigger.kind == "any" else ("message", trigger.name.strip())


def timer_name(trigger: uml.Trigger) -> str:
    delay = written(trigger)
    return delay if delay.startswith(("after", "at(", "at ")) else f"after({delay})"
