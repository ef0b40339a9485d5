"""`S[H]` is the history of a whole state. UML has one in each region, so a fork leads to them all."""

from collections.abc import Sequence

from hanrei.metamodels import uml
from hanrei.metamodels.traversal import containers, copy


def history(mention: uml.Pseudostate, regions: Sequence[uml.Region], other_end: uml.Element) -> uml.Vertex:
    """The vertex at which an arrow ends. If its other end lies in one of the regions, that one is meant."""
    regions = [r for r in regions if any(isinstance(vertex, uml.State) for vertex in r.vertices)] or regions
    meant = [region for region in regions if region in containers(other_end)] or regions
    histories = [_history_in(region, mention) for region in meant]
    if len(histories) == 1:
        return histories[0]
    file, line, state = mention.file, mention.line, regions[0].eContainer()
    name = mention.name or state.name + ("[H*]" if mention.kind == "deepHistory" else "[H]")
    fork, home = uml.Pseudostate(name=name, kind="fork", file=file, line=line), state.eContainer()
    home.vertices.append(fork)
    home.transitions.extend([uml.Transition(source=fork, target=h, file=file, line=line) for h in histories])
    return fork


def _history_in(region: uml.Region, mention: uml.Pseudostate) -> uml.Vertex:
    """A region has at most one of each kind (UML 2.5.1, 14.2.3.7), whatever its name."""
    for vertex in region.vertices:
        if isinstance(vertex, uml.Pseudostate) and vertex.kind == mention.kind:
            return vertex
    region.vertices.append(added := copy(mention))
    return added
