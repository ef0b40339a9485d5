"""Umbrello, whose state machines and activities exist only as the widgets of its diagrams."""

from hanrei.readers.xmi.dialects.regrouping import connect, region_of, sort_bars
from hanrei.readers.xmi.limits import past_limit
from hanrei.readers.xmi.parsing import Xml, line_of
from hanrei.readers.xmi.tree import Document, Node

# The numbers are those of the enumerations in Umbrello's source.
DIAGRAMS = {"5": "StateMachine", "6": "Activity"}
STATES = {"1": "State", "2": "FinalState", "9": "State"}
COMBINED_STATE = "9"
MAX_COMBINED_STATES = 250  # Every state is compared with each.
PSEUDOSTATES = {
    **{"0": "initial", "3": "fork", "4": "join", "5": "junction"},
    **{"6": "deepHistory", "7": "shallowHistory", "8": "choice"},
}
NODES = {
    "activity": {"0": "InitialNode", "2": "ActivityFinalNode", "3": "FlowFinalNode", "4": "DecisionNode"},
    "signal": {"0": "SendSignalAction", "1": "AcceptEventAction", "2": "AcceptEventAction"},
    "objectnode": {**dict.fromkeys(("0", "2", "3"), "CentralBufferNode"), "1": "DataStoreNode"},
}
TIME_SIGNAL = "2"
NAME_TEXT = ("703", "708")
STATE_BEHAVIORS = {"entry": "entry", "exit": "exit", "do": "doActivity"}


def normalise(document: Document) -> None:
    for diagram in document.xml.iter("diagram"):
        kind = DIAGRAMS.get(diagram.get("type", ""))
        widgets = diagram.findall("widgets/*")
        if kind and widgets:
            behavior = _add(document.packages[0], "packagedElement", kind, diagram, diagram.get("name", ""))
            read_widgets = _read_states if kind == "StateMachine" else _read_nodes
            _read_arrows(behavior, diagram, read_widgets(behavior, widgets))
    sort_bars(document)


def _id(widget: Xml) -> str:
    return next((str(value) for name, value in widget.items() if str(name).endswith(("xmi.id", "}id"))), "")


def _add(parent: Node, role: str, type: str, widget: Xml, name: str) -> Node:
    node = parent.add(role, type, line_of(widget), name=name)
    node.id = _id(widget)
    return node


def _box(widget: Xml) -> tuple[float, float, float, float]:
    try:
        numbers = (widget.get(key, "0").replace(",", ".") for key in ("x", "y", "width", "height"))
        x, y, width, height = map(float, numbers)
    except ValueError:
        return 0, 0, 0, 0
    return x, y, x + width, y + height


def _read_states(machine: Node, widgets: list[Xml]) -> dict[Xml, Node]:
    """Only its place on the diagram says that a state is inside another."""
    nodes: dict[Xml, Node] = {}
    frames: list[tuple[tuple[float, float, float, float], Node]] = []
    states = [each for each in widgets if each.tag == "statewidget"]
    states.sort(key=lambda each: _box(each)[0] if each.get("statetype") == COMBINED_STATE else 1e9)
    for widget in states:
        kind, (left, top, right, bottom) = widget.get("statetype", "1"), _box(widget)
        around = [
            node
            for box, node in frames
            if box[0] <= left <= right <= box[2] and box[1] <= top <= bottom <= box[3]
        ]
        region = region_of(around[-1] if around else machine)
        name = widget.get("statename", "") if STATES.get(kind) == "State" else ""
        nodes[widget] = node = _add(region, "subvertex", STATES.get(kind, "Pseudostate"), widget, name)
        if kind not in STATES:
            node.attributes["kind"] = PSEUDOSTATES.get(kind, kind)
        if kind == COMBINED_STATE:
            frames.append((_box(widget), node))
            if len(frames) > MAX_COMBINED_STATES:
                cause = f"a diagram has more than {MAX_COMBINED_STATES} combined states"
                raise past_limit(cause, machine.document.path, node.line)
        for activity in widget.iterfind("Activities/Activity"):
            _read_compartment_line(node, region, activity.get("name", ""))
    return nodes


def _read_compartment_line(state: Node, region: Node, text: str) -> None:
    label, slash, code = text.partition("/")
    if not slash or label.strip().lower() in STATE_BEHAVIORS:
        role = STATE_BEHAVIORS[label.strip().lower()] if slash else "doActivity"
        state.add(role, "OpaqueBehavior", body=(code if slash else text).strip())
    else:
        connect(region.add("transition", "Transition", name=text, kind="internal"), state, state)


def _read_nodes(activity: Node, widgets: list[Xml]) -> dict[Xml, Node]:
    nodes = {}
    for widget in widgets:
        family = str(widget.tag).removesuffix("widget")
        kind, name = widget.get(f"{family}type", ""), widget.get(f"{family}name", "")
        if family == "forkjoin":
            nodes[widget] = _add(activity, "node", "ForkNode", widget, "")
        elif family in NODES:
            metaclass = NODES[family].get(kind, "OpaqueAction")
            nodes[widget] = node = _add(activity, "node", metaclass, widget, name)
            if family == "signal" and kind == TIME_SIGNAL:
                node.add("trigger", "TimeEvent", name=name, isRelative="true")
    by_id: dict[str | None, Node] = {node.id: node for node in reversed(nodes.values())}
    for widget in widgets:  # An arrow at a pin is read as an arrow at its action.
        if widget.tag == "pinwidget" and (owner := by_id.get(widget.get("widgetaid"))):
            nodes[widget] = owner
    return nodes


def _read_arrows(behavior: Node, diagram: Xml, nodes: dict[Xml, Node]) -> None:
    by_id = {id: node for widget, node in nodes.items() for id in (_id(widget), widget.get("localid")) if id}
    for widget in diagram.iterfind("associations/assocwidget"):
        source, target = (by_id.get(widget.get(key, "")) for key in ("widgetaid", "widgetbid"))
        if source and target:  # Otherwise it anchors a note.
            captions = widget.iter("floatingtext")
            texts = [caption.get("text", "") for caption in captions if caption.get("role") in NAME_TEXT]
            if behavior.type == "Activity":
                arrow = _add(behavior, "edge", "ControlFlow", widget, "".join(texts))
            else:
                arrow = _add(region_of(behavior), "transition", "Transition", widget, "".join(texts))
            connect(arrow, source, target)
