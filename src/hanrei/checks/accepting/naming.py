"""Names for elements that tell them from their namesakes, and that do not depend on ids or lines."""

from collections import Counter
from functools import lru_cache

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe, name_of
from hanrei.metamodels.traversal import all_contents
from hanrei.steps.graphs import grouped, reachable


def is_drawn(behavior: uml.Behavior | None) -> bool:
    """Whether it is a designer's, or a domain's with a designer's behaviour inside."""
    parts = (behavior, *all_contents(behavior)) if behavior else ()
    return any(not each.rule for each in parts if isinstance(each, uml.Behavior | uml.State))


def outermost(element: uml.Element) -> uml.Element:
    """The class, or behaviour with no class, that it is part of."""
    while element.eContainer() is not None and not isinstance(element.eContainer(), uml.Model):
        element = element.eContainer()
    return element


def numbered_title(element: uml.Element) -> str:
    """The second of a title in a class is 'title #2'."""
    return _numbered_titles(outermost(element))[element]


@lru_cache(maxsize=256)
def _numbered_titles(top: uml.Element) -> dict[uml.Element, str]:
    titles, seen = {}, Counter[str]()
    elements = [top, *all_contents(top)]
    flows = (_flow_order(each) for each in elements if isinstance(each, uml.Activity))
    ranks = {node: rank for nodes in flows for rank, node in enumerate(nodes)}
    for element in sorted(elements, key=lambda element: ranks.get(element, 0)):
        titles[element] = numbered(text := title(element), seen[text])
        seen[text] += not element.rule
    return titles


def title(element: uml.Element) -> str:
    """Such as "transition Idle -> Busy on start [ready]"."""
    owner = element.eContainer()
    if isinstance(owner, uml.Transition):
        return describe(element, title(owner))
    triggers = element.triggers if isinstance(element, uml.Transition) else []
    events = ", ".join(sorted(trigger.name for trigger in triggers if trigger.name))
    guard = getattr(element, "guard", None)
    condition = " ".join((guard.body or guard.name).split()) if guard else ""
    return describe(element) + (events and f" on {events}") + (condition and f" [{condition}]")


def place_name(element: uml.Element) -> str:
    """Of a state or an activity's node. The second of a name along the flow is 'name #2'."""
    owner, name = element.eContainer(), name_of(element)
    if isinstance(owner, uml.Activity):
        elements = _flow_order(owner)
    elif isinstance(owner, uml.Region):
        regions = sorted(owner.eContainer().regions, key=lambda region: region.name)
        elements = [vertex for region in regions for vertex in region.vertices]
    else:
        return f"{name} of {place_name(owner)}" if isinstance(owner, uml.Action) else name
    namesakes = [each for each in elements if name_of(each) == name]
    return numbered(name, namesakes.index(element))


def numbered(name: str, earlier: int) -> str:
    return f"{name} #{earlier + 1}" if earlier else name


def unused_name(stem: str, taken: set[str]) -> str:
    """The first of 'stem', 'stem-2' and so on that is not yet taken. It is then."""
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}"
    taken.add(name)
    return name


def _flow_order(activity: uml.Activity) -> list[uml.Element]:
    """Its nodes, breadth first from the starts. Those that no flow leads to from a start go last."""
    outgoing: dict[uml.Element, list[uml.ActivityEdge]] = grouped(activity.edges, lambda edge: edge.source)
    targets = {edge.target for edge in activity.edges}
    starts = sorted((node for node in activity.nodes if node not in targets), key=name_of)
    reached = reachable(starts, lambda node: sorted((e.target for e in outgoing.get(node, ())), key=name_of))
    order: dict[uml.Element, int] = {node: rank for rank, node in enumerate(reached)}
    return sorted(activity.nodes, key=lambda each: order.get(each, len(order)))
