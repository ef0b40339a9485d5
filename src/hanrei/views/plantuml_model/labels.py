"""Stereotypes, triggers, guards and effects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from hanrei.metamodels import uml
from hanrei.views.plantuml_model.names import Names
from hanrei.views.plantuml_model.spelling import code, event, phrase, word

A = TypeVar("A", uml.Transition, uml.ActivityEdge)
_C_LIKE = ("c", "c++", "java")  # as text with no language is taken to be


def marks(
    element: uml.Element, names: Names, *keywords: str, name: str | None = None, fault: str = ""
) -> str:
    """The keywords, the element's stereotypes, and those of its features that have no place in its text."""
    written = [f"<<{keyword}>>" for keyword in keywords if keyword]
    for stereotype in element.stereotypes:
        # A profile's name, if only an empty one, keeps a stereotype from being read as a keyword.
        tags = (f"{word(tag.name) or '_'}={_tag_values(tag.values, names)}" for tag in stereotype.tags)
        qualified = f"{word(stereotype.profile)}::{word(stereotype.name) or '_'}"
        written.append(f"<<{phrase(qualified, ', '.join(tags))}>>")
    language = getattr(element, "language", "")
    features = {
        "language": "" if language.lower() in _C_LIKE else language,
        "unsupported": element.unsupported or fault,
    }
    own = [f"{feature}={word(value)}" for feature, value in features.items() if value]
    own += [] if name is None else [f"name={word(name) or '[]'}"]
    return " ".join([*written, *([f"<<{', '.join(own)}>>"] if own else [])])


def _tag_values(values: Iterable[uml.Value], names: Names) -> str:
    written = [names.value(value) if value.element else word(value.text) for value in values]
    return written[0] if len(written) == 1 and written[0] else f"[{', '.join(filter(None, written))}]"


def body_text(element: uml.Constraint | uml.OpaqueBehavior, names: Names) -> str:
    name = None if element.body.strip() else element.name
    return phrase(marks(element, names, name=name), code(element.body))


@dataclass
class Labels:
    """Of one behaviour's diagram."""

    names: Names
    owner: uml.Class | None
    faults: list[str] = field(default_factory=list)  # what the text cannot say of the behaviour

    def guard(self, guard: uml.Constraint | None) -> str:
        return f"[{body_text(guard, self.names)}]" if guard else ""

    def behavior(self, behavior: uml.Behavior) -> str:
        if isinstance(behavior, uml.OpaqueBehavior):
            return body_text(behavior, self.names)
        return self.names.reference(behavior, self.owner)

    def dependencies(self, client: uml.Element) -> Iterator[str]:
        for dependency in self.names.dependencies.get(client, ()):
            yield phrase("..>", marks(dependency, self.names), self.names.aliases[dependency.supplier])

    def triggers(self, triggers: Iterable[uml.Trigger], is_marked: bool = False) -> str:
        """`is_marked` is for places where a bare word would not be read as a trigger."""
        return ", ".join(_trigger(trigger, self.owner, self.names, is_marked) for trigger in triggers)


def _trigger(trigger: uml.Trigger, owner: uml.Class | None, names: Names, is_marked: bool) -> str:
    kind = ""
    if trigger.kind == "any":
        written = "all"
    elif trigger.kind in ("time", "change"):
        keyword = "when" if trigger.kind == "change" else "at" if trigger.name.startswith("at(") else "after"
        written = f"{keyword}({code(trigger.expression)})"
    elif trigger.kind == "call" and trigger.operation:
        written = names.feature(trigger.operation, owner)
        if written != event(trigger.operation.name):
            written = names.feature(trigger.operation, None)
    else:
        written = names.aliases[trigger.signal] if trigger.signal else event(trigger.name)
        if trigger.kind == "call" or written in names.operations or trigger.name in names.operations:
            kind = trigger.kind
    written += "".join(f" via {names.feature(port, owner)}" for port in trigger.ports)
    if kind or is_marked or trigger.stereotypes or trigger.unsupported:
        return f"{marks(trigger, names, phrase('trigger', kind and f'kind={kind}'))} {written}"
    return written


def chosen_name(arrow: uml.Transition | uml.ActivityEdge) -> str:
    """Its name, unless a tool made it up, as `Transition3`, or a transition's only repeats its label."""
    has_label = isinstance(arrow, uml.Transition) and (arrow.guard or arrow.effect)
    is_made_up = re.fullmatch(r"(?:Transition|ControlFlow|ObjectFlow)\d*", arrow.name)
    return "" if is_made_up or (has_label and re.search(r"[/\[]", arrow.name)) else arrow.name


def plain_starts(arrows: Sequence[A]) -> dict[uml.Element, A]:
    """The initial nodes that `[*]` can stand for, each with its only arrow."""
    uses = Counter(end for arrow in arrows for end in (arrow.source, arrow.target))
    return {
        arrow.source: arrow
        for arrow in arrows
        if getattr(arrow.source, "kind", "") == "initial"
        and uses[arrow.source] == 1
        and not (arrow.source.stereotypes or arrow.source.unsupported)
    }
