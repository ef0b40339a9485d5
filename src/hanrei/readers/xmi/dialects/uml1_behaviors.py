"""UML 1's state machines, which have no regions, and its activity graphs, which are state machines."""

from hanrei.readers.xmi.dialects import regrouping
from hanrei.readers.xmi.tree import Document, Node

GRAPHS = ("StateMachine", "ActivityGraph", "ActivityModel")
STATES = {"SimpleState", "CompositeState", "SubmachineState", "State"}
ACTIONS = {"ActionState", "CallState", "SubactivityState", "ActivityState", "ObjectFlowState"}
CONTROL_NODES = {
    **{"initial": "InitialNode", "final": "ActivityFinalNode", "fork": "ForkNode", "join": "JoinNode"},
    **dict.fromkeys(("branch", "choice", "junction"), "DecisionNode"),
}
# Enterprise Architect says in tagged values what a symbol really is.
EA_NODES = {"MergeNode": "MergeNode", "Decision": "DecisionNode", "Synchronization": "ForkNode"}
EA_FLOW_FINAL = "102"
EA_KINDS = {
    **{"3": "initial", "4": "final", "5": "shallowHistory", "10": "junction", "11": "choice"},
    **{"12": "terminate", "13": "entryPoint", "14": "exitPoint", "15": "deepHistory"},
}


def translate(document: Document) -> None:
    for event in document.nodes("TimeEvent"):
        event.attributes["isRelative"] = "true"
    for graph in document.nodes(*GRAPHS):
        context = graph.target("context")
        if context and context.type in ("Class", "Component", "Actor") and graph not in context.ancestors():
            context.adopt(graph, "ownedBehavior")
        elif graph.role != "packagedElement":
            document.packages[0].adopt(graph, "packagedElement")
        types = {each.type for each in graph.walk() if not each.is_reference}
        has_states = "SimpleState" in types and not types & ACTIONS
        if graph.type == "StateMachine" or has_states:
            _translate_machine(graph)
        else:
            _translate_activity(graph)
    regrouping.sort_bars(document)


def _code(action: Node) -> str:
    if action.type == "ActionSequence":
        codes = [_code(each).strip() for each in action.owned("action")]
        return ";\n".join(code.rstrip(";") for code in codes if code)
    script = action.child("script")
    if script and script.text("body").strip():
        return script.text("body")
    target = action.child("target")
    receiver = target.text("body").strip() if target else ""
    if signal := action.target("signal"):
        return f"send {signal.name}" + (f" to {receiver}" if receiver else "")
    if operation := action.target("operation"):
        return f"{receiver}.{operation.name}()".lstrip(".")
    return "" if action.name == "anon" else action.name


def _translate_actions(owner: Node, *roles: str) -> None:
    for action in owner.owned(*roles):
        action.attributes = {"body": (code := _code(action))}
        action.type = "OpaqueBehavior"
        if not code.strip():
            action.remove()


def _translate_machine(machine: Node) -> None:
    machine.type = "StateMachine"
    transitions = machine.owned("transitions")
    joined = {end for transition in transitions for end in regrouping.ends_of(transition)}
    _find_concurrency(transitions)
    top = machine.target("top")
    if top and not top.is_reference:
        _nest_by_owner(top)
        _make_regions(top, machine, joined)
        top.remove()
    region = regrouping.region_of(machine)
    for vertex in [each for each in machine.walk() if each.role == "subvertex"]:
        _translate_vertex(vertex, joined)
        for transition in vertex.owned("internalTransition"):
            transition.attributes["kind"] = "internal"
            regrouping.connect(transition, vertex, vertex)
            transitions.append(transition)
    for transition in transitions:
        region.adopt(transition, "transition")
        _translate_actions(transition, "effect")
        _translate_guard(transition)


def _find_concurrency(transitions: list[Node]) -> None:
    """Early editors could not mark a state as concurrent, which only a fork into its parts then shows."""
    entered: dict[tuple[Node, Node], set[Node]] = {}
    for transition in transitions:
        ends = regrouping.ends_of(transition)
        if len(ends) == 2 and ends[0].text("kind") == "fork":
            for part in ends[1].ancestors():
                if part.type == "CompositeState" and part.parent and part.parent.role == "subvertex":
                    entered.setdefault((ends[0], part.parent), set()).add(part)
    for (_, state), parts in entered.items():
        if len(parts) > 1 and not state.flag("isConcurrent"):
            state.attributes["isConcurrent"] = "true"
            state.guess("concurrent-state", "a fork enters several of its parts, so they are read as regions")


def _nest_by_owner(top: Node) -> None:
    """Enterprise Architect lists all states side by side."""
    for vertex in top.owned("subvertex"):
        owner = top.document.ids.get(vertex.text("ea:owner"))
        if owner and owner.type in STATES and vertex not in (owner, *owner.ancestors()):
            owner.adopt(vertex)


def _make_regions(state: Node, owner: Node, joined: set[Node]) -> None:
    """The children of a concurrent state are its regions."""
    children = state.owned("subvertex")
    is_concurrent = state.flag("isConcurrent") and all(each.type == "CompositeState" for each in children)
    for child in children:
        if not is_concurrent or (owner is not state and len(children) == 1):
            regrouping.region_of(owner).adopt(child)
        elif child in joined or child.flag("isConcurrent") or child.owned("entry", "exit", "doActivity"):
            # It is more than a region, so it stays a state inside one.
            region = owner.add("region", "Region")
            initial = region.add("subvertex", "Pseudostate")
            regrouping.connect(region.add("transition", "Transition"), initial, region.adopt(child))
        else:
            child.type = "Region"
            owner.adopt(child, "region")


def _translate_vertex(vertex: Node, joined: set[Node]) -> None:
    if vertex.type == "Pseudostate":
        kind = EA_KINDS.get(vertex.text("ea:ea_ntype")) or vertex.text("kind")
        vertex.attributes["kind"] = "choice" if kind == "branch" else kind
        vertex.type = "FinalState" if kind == "final" else vertex.type
    elif vertex.type in STATES:
        vertex.type = "State"
        _make_regions(vertex, vertex, joined)
        _translate_actions(vertex, "entry", "exit", "doActivity")
        vertex.point("deferrableTrigger", *vertex.targets("deferrableEvent"))


def _translate_guard(arrow: Node) -> None:
    guard = arrow.target("guard")
    if guard and (expression := guard.child("expression")):
        expression.role = "specification"


def _translate_activity(activity: Node) -> None:
    activity.type = "Activity"
    top = activity.target("top")
    nodes = [node for node in top.walk() if node.role == "subvertex" and not node.is_reference] if top else []
    for partition in activity.owned("partition"):
        partition.type = "ActivityPartition"
        partition.point("node", *partition.targets("contents"))
    for node in nodes:
        _translate_node(node)
        activity.adopt(node, "group" if node.type == "ActivityPartition" else "node")
    for node in nodes:
        if (owner := activity.document.ids.get(node.text("ea:owner"))) and owner.type == "ActivityPartition":
            node.point("inPartition", owner)
    edges = activity.owned("transitions")
    sources = {edge.target("source") for edge in edges}
    for edge in edges:
        edge.role, edge.type = "edge", "ControlFlow"
        _translate_guard(edge)
        _translate_actions(edge, "effect")
        if edge.has("effect") or any(trigger.name.strip() for trigger in edge.targets("trigger")):
            edge.settle("unsupported", "a flow with a trigger or an effect is not supported")
        for end in regrouping.ends_of(edge):
            _adopt_stray(end, activity, is_output=end in sources)


def _translate_node(node: Node) -> None:
    real_type = node.text("ea:ea_stype")
    if real_type == "ActivityPartition":
        node.type = real_type
    elif node.text("ea:ea_ntype") == EA_FLOW_FINAL:
        node.type = "FlowFinalNode"
    elif node.type == "Pseudostate":
        node.type = EA_NODES.get(real_type) or CONTROL_NODES.get(node.text("kind") or "initial", node.type)
    elif node.type == "FinalState":
        node.type = "ActivityFinalNode"
    elif node.type == "ObjectFlowState":
        node.type = "CentralBufferNode"
    elif called := node.target("submachine"):
        node.type = "CallBehaviorAction"
        node.point("behavior", called)
    elif node.type in ACTIONS | STATES and not node.has("subvertex"):
        node.type = "OpaqueAction"
        code = "\n".join(map(_code, node.owned("entry")))
        node.attributes["body"] = "" if code == node.name else code
        node.clear("entry")
        node.attributes["name"] = node.name or code


def _adopt_stray(end: Node, activity: Node, is_output: bool) -> None:
    """Enterprise Architect stores pins and objects as the roles of a collaboration."""
    if end.type != "ClassifierRole":
        return
    action = end.document.ids.get(end.text("ea:owner"))
    if end.text("ea:ea_stype") == "ActionPin" and action:
        end.type = "OutputPin" if is_output else "InputPin"
        action.adopt(end, "output" if is_output else "input")
    else:
        end.type = "CentralBufferNode"
        activity.adopt(end, "node")
