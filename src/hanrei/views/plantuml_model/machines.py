"""State machines.

Regions are written as <<region>> states, since PlantUML lets no transition cross a `--`.
"""

from collections.abc import Iterator

from hanrei.metamodels import uml
from hanrei.views.plantuml_model.labels import (
    behavior_text,
    constraint_text,
    dependency_texts,
    guard_text,
    triggers_text,
)
from hanrei.views.plantuml_model.names import Aliases, Names
from hanrei.views.plantuml_model.spelling import marks, phrase, quoted

_KEYWORDS = {"initial": "start", "shallowHistory": "history", "deepHistory": "history*"}
# PlantUML has a shape for the others.
_SHOWN_IN_WORDS = ("junction", "terminate", "shallowHistory", "deepHistory")


def machine_lines(
    machine: uml.StateMachine, owner: uml.Class | None, names: Names, faults: list[str]
) -> Iterator[str]:
    boxes: list[tuple[uml.Element, int]] = []
    transitions: list[uml.Transition] = []
    pending: list[tuple[uml.Element, int]] = [(machine, -1)]
    while pending:
        element, depth = pending.pop()
        boxes.append((element, depth))
        pending += [(child, depth + 1) for child in reversed(_inside(element))]
        for region in element.regions if isinstance(element, uml.State | uml.StateMachine) else ():
            transitions += region.transitions
    aliases = Aliases(element for element, _ in boxes[1:])
    for (element, depth), (_, next_depth) in zip(boxes[1:], [*boxes[2:], (machine, 0)], strict=False):
        yield "  " * depth + phrase(
            "state", _declaration(element, aliases), "{" if next_depth > depth else ""
        )
        yield from ("  " * level + "}" for level in range(depth - 1, next_depth - 1, -1))
    for element, _ in boxes[1:]:
        yield from (f"{aliases[element]} : {line}" for line in _descriptions(element, owner, names) if line)
    for transition in transitions:
        if transition.source in aliases and transition.target in aliases:
            yield _transition(transition, aliases, owner, names)
        else:
            faults.append(transition.unsupported or "a transition has an end outside its machine")


def _inside(element: uml.Element) -> list[uml.Element]:
    if isinstance(element, uml.Region):
        return list(element.vertices)
    if isinstance(element, uml.State) and element.submachine:
        return list(element.connections)
    if not isinstance(element, uml.State | uml.StateMachine):
        return []
    regions = list(element.regions)
    is_plain = len(regions) == 1 and not regions[0].stereotypes and not regions[0].unsupported
    return [*element.connectionPoints, *(regions[0].vertices if is_plain else regions)]


def _declaration(element: uml.Element, aliases: Aliases) -> str:
    if isinstance(element, uml.ConnectionPointReference) and (point := element.point):
        namesakes = [
            each
            for each in point.eContainer().connectionPoints
            if (each.name, each.kind) == (point.name, point.kind)
        ]
        number = f"@@{namesakes.index(point) + 1}" if len(namesakes) > 1 else ""
        return f'{quoted(point.name)[:-1]}{number}" as {aliases[element]} <<{point.kind}>>'
    keyword = ""
    if isinstance(element, uml.Pseudostate) and element.kind not in _SHOWN_IN_WORDS:
        keyword = _KEYWORDS.get(element.kind, element.kind)
    elif isinstance(element, uml.FinalState | uml.Region):
        keyword = "end" if isinstance(element, uml.FinalState) else "region"
    return phrase(aliases.declared(element), keyword and f"<<{keyword}>>")


def _descriptions(element: uml.Element, owner: uml.Class | None, names: Names) -> Iterator[str]:
    if not isinstance(element, uml.State):
        is_in_words = isinstance(element, uml.Pseudostate) and element.kind in _SHOWN_IN_WORDS
        kind = getattr(element, "kind", "") if is_in_words else ""
        yield marks(element, names, _KEYWORDS.get(kind, kind))
        return
    has_both = element.submachine and any(region.vertices for region in element.regions)
    fault = "a submachine state cannot have regions of its own" if has_both else ""
    yield marks(element, names, "rest" if element.isRest else "", fault=fault)
    if element.submachine:
        yield f"include / {names.reference(element.submachine, owner)}"
    for keyword, behavior in (("entry", element.entry), ("do", element.doActivity), ("exit", element.exit)):
        if behavior:
            yield f"{keyword} / {behavior_text(behavior, owner, names)}"
    if element.deferred:
        yield f"{triggers_text(element.deferred, owner, names)} / defer"
    if element.invariant:
        yield f"{{{constraint_text(element.invariant, names)}}}"
    yield from dependency_texts(element, names)


def _transition(transition: uml.Transition, aliases: Aliases, owner: uml.Class | None, names: Names) -> str:
    source, target = aliases[transition.source], aliases[transition.target]
    is_from_state = isinstance(transition.source, uml.State)
    is_inside = (
        transition.kind == "internal" and source == target and is_from_state and bool(transition.triggers)
    )
    kind = "" if is_inside or transition.kind == "external" else transition.kind
    effect = behavior_text(transition.effect, owner, names) if transition.effect else ""
    label = phrase(
        marks(transition, names, kind, name=transition.name or None),
        triggers_text(transition.triggers, owner, names, is_marked=not is_from_state),
        guard_text(transition.guard, names),
        "/" if effect or is_inside else "",
        effect,
    )
    return f"{source} : {label}" if is_inside else phrase(source, "-->", target, label and f": {label}")
