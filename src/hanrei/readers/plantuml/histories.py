"""`S[H]` is the history of a whole state. UML has one in each region, so a fork leads to them all."""

from collections.abc import Sequence

from hanrei.metamodels import uml
from hanrei.metamodels.traversal import containers, copy


def regions_meant(
    regions: Sequence[uml.Region], other_end: uml.Element, branches: Sequence[uml.Element]
) -> Sequence[uml.Region]:
    """The regions whose history an arrow means: that of its other end, or those that a fork leaves out."""
    regions = [r for r in regions if any(isinstance(vertex, uml.State) for vertex in r.vertices)] or regions
    if getattr(other_end, "kind", "") in ("fork", "join"):  # a bar is in no region, wherever it is drawn
        return [r for r in regions if not any(r in containers(end) for end in branches)] or regions
    return [region for region in regions if region in containers(other_end)] or regions


def history_in(region: uml.Region, mention: uml.Pseudostate) -> uml.Vertex:
    """A region has at most one of each kind (UML 2.5.1, 14.2.3.7), whatever its name."""
    for vertex in region.vertices:
        if isinstance(vertex, uml.Pseudostate) and vertex.kind == mention.kind:
            return vertex
    region.vertices.append(added := copy(mention))
    return added


def way_to(histories: list[uml.Vertex], mention: uml.Pseudostate, source: uml.Element) -> uml.Vertex:
    """Where an arrow must end in order to reach them all. A fork that it leaves gets further branches."""
    file, line, state = mention.file, mention.line, histories[0].eContainer().eContainer()
    if isinstance(source, uml.Pseudostate) and source.kind == "fork":
        fork, end = source, histories.pop()
    else:
        name = mention.name or state.name + ("[H*]" if mention.kind == "deepHistory" else "[H]")
        end = fork = uml.Pseudostate(name=name, kind="fork", file=file, line=line)
        state.eContainer().vertices.append(fork)
    branches = [uml.Transition(source=fork, target=history, file=file, line=line) for history in histories]
    state.eContainer().transitions.extend(branches)
    return end
