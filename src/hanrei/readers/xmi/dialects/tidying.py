"""Ways of storing a model that several tools share, and that differ from UML's in form only."""

from itertools import product

from hanrei.readers.xmi.dialects.regrouping import ends_of, machine_of, region_of
from hanrei.readers.xmi.tree import Node, arrows_by
from hanrei.runtime.text_files import as_seen
from hanrei.steps.graphs import grouped

TEXTS = ("name", "body", "value", "symbol", "specification")


def respell(nodes: list[Node]) -> None:
    """Names must match those in the project file, however an accent is encoded."""
    for node in nodes:
        node.content = as_seen(node.content)
        for key in TEXTS:
            if key in node.attributes:
                node.attributes[key] = as_seen(node.attributes[key])


def normalise(nodes: list[Node]) -> None:
    transitions = [node for node in nodes if node.type in ("Transition", "ProtocolTransition")]
    for node in nodes:
        if node.role == "subvertex" and node.parent and node.parent.role != "region":
            region_of(node.parent).adopt(node)
    for transition in transitions:
        if transition.parent and transition.parent.role != "region":
            _place(transition)
    vertices = (node for node in nodes if node.role == "subvertex")
    if points := [vertex for vertex in vertices if vertex.text("kind") in ("entryPoint", "exitPoint")]:
        _attach_points(points, transitions)
    states = (node for node in nodes if node.type == "State" and node.has("submachine"))
    if users := grouped(states, lambda state: (machine_of(state), state.target("submachine"))):
        _refer_to_points(transitions, users)
    for transition in transitions:
        _read_deferral(transition)
    for owner in dict.fromkeys(node.parent for node in nodes if node.role == "region" and node.parent):
        _drop_empty_regions(owner)


def _place(transition: Node) -> None:
    """A transition that is stored outside any region goes to that of its source or target."""
    regions = (each for end in ends_of(transition) for each in end.ancestors() if each.role == "region")
    if region := next(regions, None):
        region.adopt(transition, "transition")


def _attach_points(points: list[Node], transitions: list[Node]) -> None:
    """An entry or exit point that is stored among the states belongs on a border."""
    arrows = {role: arrows_by(role, transitions) for role in ("source", "target")}
    for point in points:
        region = point.parent
        if region is None or region.parent is None:
            continue
        near, far = ("source", "target") if point.text("kind") == "entryPoint" else ("target", "source")
        # It may have been dropped beside the state whose inside it leads to.
        inside = filter(None, (arrow.target(far) for arrow in arrows[near].get(point, ())))
        beside = {next((each for each in end.ancestors() if each.parent is region), None) for end in inside}
        neighbour = beside.pop() if len(beside) == 1 and point in arrows[far] else None
        (neighbour or region.parent).adopt(point, "connectionPoint")


def _refer_to_points(
    transitions: list[Node], users: dict[tuple[Node | None, Node | None], list[Node]]
) -> None:
    """An arrow may end on a submachine's own entry or exit point, where UML wants a reference to it."""
    ends = (("target", "entry"), ("source", "exit"))
    known = {
        (states[0], kind, each.target(kind)): each
        for states in users.values()
        for each in reversed(states[0].owned("connection"))
        for _, kind in ends
    }
    for transition, (role, kind) in product(transitions, ends):
        point = transition.target(role)
        if point and point.role == "connectionPoint":
            states = users.get((machine_of(transition), point.parent), [])
            if len(states) == 1:
                if (key := (states[0], kind, point)) not in known:
                    known[key] = states[0].add("connection", "ConnectionPointReference", name=point.name)
                known[key].point(kind, point)
                transition.point(role, known[key])


def _read_deferral(transition: Node) -> None:
    """`event / defer` is UML's notation for a deferred event, and all that some tools offer."""
    effect = transition.child("effect")
    if effect is None or (effect.text("body") or effect.name).strip() != "defer":
        return
    state = transition.target("source")
    if state and state is transition.target("target") and not transition.has("guard"):
        for trigger in [child for child in transition.children if child.role == "trigger"]:
            state.adopt(trigger, "deferrableTrigger")
        transition.remove()


def _drop_empty_regions(owner: Node) -> None:
    """A region with no states is an unused compartment, or holds only internal transitions."""
    regions = owner.owned("region")
    heir = next((region for region in regions if region.has("subvertex")), None)
    if heir is None and owner.type == "State":
        heir = next((above for above in owner.ancestors() if above.role == "region"), None)
    for region in regions:
        if heir and not (region.has("subvertex") or region.has("extendedRegion")):
            for transition in region.owned("transition"):
                heir.adopt(transition)
            region.remove()
