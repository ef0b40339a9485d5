"""Reads `event [guard] / effect` where it was typed as a name, since the diagram looks the same."""

import re

from hanrei.readers.xmi.dialects.regrouping import machine_of
from hanrei.readers.xmi.tree import Node
from hanrei.steps.graphs import grouped

LABEL = re.compile(
    r"(?P<events>(?:[^\[/(]|\((?:[^()]|\([^()]*\))*\))*)"
    r"(?:\[(?P<guard>(?:[^\[\]]|\[[^\[\]]*\])*)\]\s*)?(?:/(?P<effect>.*))?",
    re.DOTALL,
)
EVENT = re.compile(r"(?:[^,(]|\((?:[^()]|\([^()]*\))*\))+")
COMPARISON = re.compile(r"[\w.]+\s*(==|!=|<=?|>=?)[^<>]+")
# The names that editors give, and those that only say what an arrow joins.
NO_MEANING = re.compile(
    r"((control|object) ?flow|transition|trans|tr|edge|flow|t)[ _]?\d*"
    r"|transition_.*|.*_to_.*|.*->.*|completion|",
    re.IGNORECASE | re.DOTALL,
)


def normalise(nodes: list[Node]) -> None:
    for node in nodes:
        if node.role == "edge" and node.name:
            _read_edge(node)
    for transitions in grouped((node for node in nodes if node.role == "transition"), machine_of).values():
        if named := [each for each in transitions if not _is_mere_name(each)]:
            # Whoever fills in triggers or effects uses a bare name as a name.
            names_are_events = not any(_has_trigger(each) or each.has("effect") for each in transitions)
            for transition in named:
                _read_transition(transition, names_are_events)


def _is_mere_name(arrow: Node) -> bool:
    name = arrow.name.strip()
    if not name or re.search(r"[\[/]", name):
        return not name
    if NO_MEANING.fullmatch(name):
        return True
    ends = [re.escape(end.name) for role in ("source", "target") if (end := arrow.target(role)) and end.name]
    return len(ends) == 2 and bool(re.fullmatch("[ _-]*((2|to)[ _-]*)?".join(ends), name, re.IGNORECASE))


def _has_trigger(transition: Node) -> bool:
    for trigger in transition.targets("trigger"):
        event = trigger.target("event")
        if trigger.name.strip() or trigger.is_reference:
            return True
        if event and (event.name or event.is_reference or event.type not in ("SignalEvent", "CallEvent")):
            return True
        if event and (event.has("signal") or event.has("operation")):
            return True
    return False


def _has_guard(arrow: Node) -> bool:
    guard = arrow.target("guard") or arrow.child("ownedRule")
    if guard is None:
        return False
    parts = guard.walk()
    texts = [part.text(role).strip() for part in parts for role in ("body", "value", "specification")]
    if arrow.role == "edge" and "true" in texts:  # an editor's placeholder
        return False
    return any(texts) or guard.is_reference or any(part.type == "LiteralBoolean" for part in parts)


def _read_transition(transition: Node, names_are_events: bool) -> None:
    label = LABEL.fullmatch(transition.name.strip())
    if label is None:
        return
    source = transition.target("source")
    is_label = label["guard"] is not None or label["effect"] is not None
    taken = []
    events = [event.strip() for event in EVENT.findall(label["events"]) if event.strip()]
    waits = source is not None and source.type == "State"
    if events and waits and (is_label or names_are_events) and not _has_trigger(transition):
        transition.clear("trigger")
        for event in events:
            transition.add("trigger", "Trigger", name=event)
        taken.append("trigger")
    if (guard := (label["guard"] or "").strip()) and not _has_guard(transition):
        transition.clear("guard")
        transition.add("guard", "OpaqueExpression", body=guard)
        taken.append("guard")
    if (effect := (label["effect"] or "").strip()) and not transition.has("effect"):
        transition.add("effect", "OpaqueBehavior", body=effect)
        taken.append("effect")
    if taken:
        text = f"its name '{transition.name}' is read as its {' and '.join(taken)}"
        transition.guess("label-in-name", text)


def _read_edge(edge: Node) -> None:
    name, source = edge.name.strip(), edge.target("source")
    bracketed = re.fullmatch(r"\[(.*)\]", name, re.DOTALL)
    is_branch = source is not None and source.type == "DecisionNode" and not _is_mere_name(edge)
    if (bracketed or is_branch or COMPARISON.fullmatch(name)) and not _has_guard(edge):
        edge.clear("guard")
        edge.add("guard", "OpaqueExpression", body=bracketed[1] if bracketed else name)
        edge.guess("label-in-name", f"its name '{name}' is read as its guard")
