"""Stereotypes, triggers, guards and effects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
        tags = ", ".join(
            f"{word(tag.name) or '_'}={_tag_values(tag.values, names)}" for tag in stereotype.tags
        )
        written.append(f"<<{word(stereotype.profile)}::{word(stereotype.name) or '_'} {tags}".rstrip() + ">>")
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


def constraint_text(constraint: uml.Constraint, names: Names) -> str:
    name = None if constraint.body.strip() else constraint.name
    return phrase(marks(constraint, names, name=name), code(constraint.body))


def guard_text(guard: uml.Constraint | None, names: Names) -> str:
    return f"[{constraint_text(guard, names)}]" if guard else ""


def behavior_text(behavior: uml.Behavior, owner: uml.Class | None, names: Names) -> str:
    if isinstance(behavior, uml.OpaqueBehavior):
        return phrase(
            marks(behavior, names, name=None if behavior.body.strip() else behavior.name), code(behavior.body)
        )
    return names.reference(behavior, owner)


def triggers_text(
    triggers: Iterable[uml.Trigger], owner: uml.Class | None, names: Names, is_marked: bool = False
) -> str:
    """`is_marked` is for places where a bare word would not be read as a trigger."""
    return ", ".join(_trigger(trigger, owner, names, is_marked) for trigger in triggers)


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


def dependency_texts(client: uml.Element, names: Names) -> Iterator[str]:
    for dependency in names.dependencies.get(client, ()):
        yield phrase("..>", marks(dependency, names), names.aliases[dependency.supplier])


def chosen_name(arrow: uml.Transition | uml.ActivityEdge) -> str:
    """Its name, unless a tool made it up, as `Transition3`, or a transition's only repeats its label."""
    is_label = (
        isinstance(arrow, uml.Transition)
        and re.search(r"[/\[]", arrow.name)
        and (arrow.guard or arrow.effect)
    )
    return (
        ""
        if is_label or re.fullmatch(r"(?:Transition|ControlFlow|ObjectFlow)\d*", arrow.name)
        else arrow.name
    )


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
