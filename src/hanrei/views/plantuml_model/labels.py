"""Triggers, guards and effects."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from hanrei.metamodels import uml
from hanrei.views.plantuml_model.names import Names
from hanrei.views.plantuml_model.spelling import code, event, marks, phrase

A = TypeVar("A", uml.Transition, uml.ActivityEdge)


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
