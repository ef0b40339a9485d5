"""Names for elements that tell them from their namesakes, and that do not depend on ids or lines."""

from __future__ import annotations

from collections import defaultdict

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe, name_of


def title(element: uml.Element) -> str:
    """Such as "transition Idle -> Busy on start [ready]"."""
    owner = element.eContainer()
    if isinstance(owner, uml.Transition):
        return describe(element).replace(describe(owner), title(owner))
    events = ", ".join(sorted(filter(None, (each.name for each in _triggers(element)))))
    guard = getattr(element, "guard", None)
    condition = " ".join((guard.body or guard.name).split()) if guard else ""
    return describe(element) + (events and f" on {events}") + (condition and f" [{condition}]")


def _triggers(element: uml.Element) -> list[uml.Trigger]:
    return element.triggers if isinstance(element, uml.Transition) else []


def place_name(element: uml.Element) -> str:
    """Of a state or an activity's node. The second of a name along the flow is 'name #2'."""
    owner, name = element.eContainer(), name_of(element)
    if isinstance(owner, uml.Activity):
        elements, edges = list[uml.Element](owner.nodes), [(e.source, e.target) for e in owner.edges]
    elif isinstance(owner, uml.Region):
        regions = sorted(owner.eContainer().regions, key=lambda region: region.name)
        elements, edges = [vertex for region in regions for vertex in region.vertices], []
    else:
        return f"{name} of {place_name(owner)}" if isinstance(owner, uml.Action) else name
    namesakes = [each for each in elements if name_of(each) == name]
    if len(namesakes) > 1 and edges:
        order = _along_the_flow(elements, edges)
        namesakes.sort(key=lambda each: order.get(each, len(order)))
    return numbered(name, namesakes.index(element))


def numbered(name: str, earlier: int) -> str:
    return f"{name} #{earlier + 1}" if earlier else name


def _along_the_flow(
    nodes: list[uml.Element], edges: list[tuple[uml.ActivityNode, uml.ActivityNode]]
) -> dict[uml.Element, int]:
    successors: dict[uml.Element, list[uml.Element]] = defaultdict(list)
    for source, target in edges:
        successors[source].append(target)
    targets = {target for _, target in edges}
    queue = sorted((node for node in nodes if node not in targets), key=name_of)
    order: dict[uml.Element, int] = {}
    for node in queue:
        if node not in order:
            order[node] = len(order)
            queue += sorted(successors[node], key=name_of)
    return order
