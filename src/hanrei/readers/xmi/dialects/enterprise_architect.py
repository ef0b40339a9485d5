"""Enterprise Architect's behaviours. What it keeps only in its extension is in ea_extension."""

from hanrei.readers.xmi.dialects import ea_extension, regrouping
from hanrei.readers.xmi.tree import Document, Node


def normalise(document: Document) -> None:
    document.is_excerpt = True
    for node in [node for package in document.packages for node in package.walk()]:
        if node.id and node.role in ("effect", "entry", "exit", "doActivity"):
            node.attributes.pop("idref", None)
    ea_extension.normalise(document)
    for node in document.nodes():
        if node.role in ("entry", "exit", "doActivity") and node.owned("ownedOperation"):
            _unwrap(node)
        elif node.type.endswith("Action") and (effect := node.child("effect")):
            node.attributes.setdefault("body", effect.text("body"))
    _name_events(document)
    stand_ins: dict[Node, Node] = {}
    for transition in document.nodes("Transition"):
        _correct_transition(transition, stand_ins)
    regrouping.regroup_activities(document, {})
    regrouping.sort_bars(document)


def _unwrap(behavior: Node) -> None:
    """Entry, exit and do are operations, whose code is a body condition or else the name."""
    state, operations = behavior.parent, behavior.owned("ownedOperation")
    behavior.remove()
    for operation in operations:
        condition = operation.child("bodyCondition")
        code = condition.child("specification") if condition else None
        operation.attributes["body"] = code.text("body") if code else ""
        operation.type = "OpaqueBehavior"
        if state:
            state.adopt(operation, behavior.role)


def _name_events(document: Document) -> None:
    """The trigger's name identifies the event. Its signal, which many may share, only gives it parameters."""
    sent = {send.target("signal") for send in document.nodes("SendSignalAction")}
    signals = {signal.name: signal for signal in document.nodes("Signal")}
    for trigger in document.nodes("Trigger"):
        event, name = trigger.target("event"), trigger.name.strip()
        if event is None or event.is_reference:
            trigger.clear("event")
            continue
        for role in ("signal", "operation"):
            if (referent := event.target(role)) and referent.is_reference:
                event.clear(role)
        event.attributes["isRelative"] = "true"
        signal = event.target("signal")
        if event.type in ("Event", "SignalEvent") and not name and not signal:
            trigger.clear("event")
        elif event.type == "Event":
            event.type = "SignalEvent"
        elif signal and name and signal not in sent:
            if name not in signals:
                signals[name] = document.packages[0].add("packagedElement", "Signal", trigger.line, name=name)
                signals[name].add("generalization").point("general", signal)
            event.point("signal", signals[name])


def _correct_transition(transition: Node, stand_ins: dict[Node, Node]) -> None:
    holders = [stand_ins.get(end, end).parent for end in regrouping.ends_of(transition)]
    region = next((each for each in (*holders, transition.parent) if each and each.role == "region"), None)
    for role in ("source", "target"):
        end = transition.target(role)
        if end and end.type == "StateMachine" and region:
            stand_ins[end] = stand_ins.get(end) or _submachine_state(end, region)
            transition.point(role, stand_ins[end])
    source, target = transition.target("source"), transition.target("target")
    if source and source.type == "Pseudostate":
        triggers = transition.targets("trigger")
        transition.point("trigger", *(trigger for trigger in triggers if trigger.name.strip()))
    if transition.text("kind") == "local":  # It is written for every transition that is not internal.
        transition.attributes["kind"] = "external"
        if source and target and source.has("region") and source in (target, *target.ancestors()):
            text = "it is marked local, as this tool marks every transition, and is read as external"
            transition.guess("transition-kind", text)


def _submachine_state(machine: Node, region: Node) -> Node:
    """A whole machine can be placed on a diagram and used as a state."""
    state = region.add("subvertex", "State", machine.line, name=machine.name)
    if any(each.role == "subvertex" for each in machine.walk()):
        state.point("submachine", machine)
    return state
