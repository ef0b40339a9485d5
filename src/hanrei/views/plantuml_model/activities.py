"""Activities, as boxes and arrows: PlantUML's activity syntax only holds flows that nest."""

from collections import defaultdict
from collections.abc import Iterator

from hanrei.metamodels import uml
from hanrei.views.plantuml_model.labels import Labels, chosen_name, marks, plain_starts
from hanrei.views.plantuml_model.names import Aliases, Keys, Names
from hanrei.views.plantuml_model.spelling import arrow_line, code, item, phrase, quoted, word

# For each kind: the stereotype that gives PlantUML's shape, and one that is shown in words.
_CONTROL = {
    "initial": ("start", ""),
    "activityFinal": ("end", ""),
    "flowFinal": ("", "flowFinal"),
    "decision": ("choice", ""),
    "merge": ("choice", "merge"),
    "fork": ("fork", ""),
    "join": ("join", ""),
}
_OBJECTS = {"buffer": "object", "dataStore": "datastore", "input": "inputPin", "output": "outputPin"}


def activity_lines(activity: uml.Behavior, labels: Labels) -> Iterator[str]:
    if not isinstance(activity, uml.Activity):
        yield from (
            f"state {quoted(activity.name)} as code",
            "[*] --> code",
            f"code : body / {code(getattr(activity, 'body', ''))}",
            "code --> [*]",
        )
        return
    names, aliases = labels.names, Aliases(box for node in activity.nodes for box in (node, *_pins(node)))
    descriptions: list[str] = []
    grouped = {node for group in activity.interruptibleRegions for node in group.nodes}
    grouped.update(node for group in activity.partitions for node in group.nodes)
    dot = next((node for node in plain_starts(list(activity.edges)) if node not in grouped), None)
    for node in activity.nodes:
        if node is dot:
            continue
        for box in (node, *_pins(node)):
            declaration, lines = _node(box, aliases, labels)
            yield f"{'' if box is node else '  '}state {declaration}{' {' if _pins(box) else ''}"
            lines += labels.dependencies(box)
            descriptions += [f"{aliases[box]} : {line}" for line in lines if line]
        if _pins(node):
            yield "}"
    yield from descriptions
    keys = Keys()
    for partition in activity.partitions:
        subject = _subject(partition.represents, names)
        label = phrase(marks(partition, names), keys.new(partition.name), "=", subject)
        yield from (f"{aliases[node]} : partition / {label}" for node in partition.nodes if node in aliases)
    interrupted: dict[uml.ActivityEdge, list[str]] = defaultdict(list)
    for region in activity.interruptibleRegions:
        key, inside = keys.new(region.name), [node for node in region.nodes if node in aliases]
        for node in inside:
            yield f"{aliases[node]} : interruptible / {phrase(marks(region, names), key)}"
        for edge in region.interruptingEdges if inside else ():
            interrupted[edge].append(key)
    for edge in activity.edges:
        if edge.source not in aliases or edge.target not in aliases:
            labels.faults.append(edge.unsupported or "a flow has an end outside its activity")
            continue
        keyword = f"interrupt region=[{', '.join(interrupted[edge])}]" if edge in interrupted else ""
        label = phrase(marks(edge, names, keyword), word(chosen_name(edge)), labels.guard(edge.guard))
        yield arrow_line("[*]" if edge.source is dot else aliases[edge.source], aliases[edge.target], label)


def _pins(node: uml.ActivityNode) -> list[uml.ObjectNode]:
    return list(node.pins) if isinstance(node, uml.Action) else []


def _subject(element: uml.Element | None, names: Names) -> str:
    if element and element in names.keys:
        return names.feature(element, None)
    return names.aliases[element] if element and element in names.aliases else ""


def _node(node: uml.ActivityNode, aliases: Aliases, labels: Labels) -> tuple[str, list[str]]:
    """What follows `state`, and the lines inside the box."""
    names = labels.names
    if isinstance(node, uml.ControlNode):
        shape, keyword = _CONTROL[node.kind]
        return phrase(aliases.declared(node), shape and f"<<{shape}>>"), [marks(node, names, keyword)]
    if isinstance(node, uml.ObjectNode):
        keyword, optional = _OBJECTS[node.kind], "optional" if node.isOptional else ""
        if isinstance(node.eContainer(), uml.Action):
            return f"{aliases.declared(node)} <<{keyword}>>", [marks(node, names, optional)]
        return aliases.declared(node), [marks(node, names, keyword, optional)]
    keyword, shown = _action(node, labels)
    if keyword:
        name = None if shown == node.name else node.name
        return f'"{shown or " "}" as {aliases[node]}', [marks(node, names, keyword, name=name)]
    has_lines = "\n" in node.name.strip()
    declared = f'"{code(node.name)}" as {aliases[node]}' if has_lines else aliases.declared(node)
    body = code(node.body) if isinstance(node, uml.OpaqueAction) else ""
    fault = "" if isinstance(node, uml.OpaqueAction) else "this action does not say what it invokes"
    return declared, [marks(node, names, fault=fault), body and f"body / {body}"]


def _action(node: uml.ActivityNode, labels: Labels) -> tuple[str, str]:
    if isinstance(node, uml.AcceptEventAction):
        return "acceptEvent", labels.triggers(node.triggers)
    if isinstance(node, uml.CallBehaviorAction) and node.behavior:
        return "procedure", labels.names.reference(node.behavior, labels.owner)
    if isinstance(node, uml.SendSignalAction) and node.signal:
        return "sendSignal", _invocation(labels.names.aliases[node.signal], node)
    if isinstance(node, uml.CallOperationAction) and node.operation:
        return "procedure", _invocation(labels.names.feature(node.operation, None), node)
    return "", ""


def _invocation(name: str, action: uml.InvocationAction) -> str:
    arguments = ", ".join(map(item, action.arguments))
    return phrase(f"{name}({arguments})", action.target and f"to {code(action.target)}")
