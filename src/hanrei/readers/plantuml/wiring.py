"""Joins the nodes of an activity in the order in which they are written."""

from dataclasses import dataclass, replace

from hanrei.metamodels import uml
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.labels import LabelScope, read_guard
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import Mark


@dataclass(frozen=True)
class LooseEnd:
    """An edge that still lacks its target."""

    source: uml.ActivityNode
    guard: str = ""
    name: str = ""
    marks: tuple[Mark, ...] = ()
    interrupts: uml.InterruptibleRegion | None = None
    escaped: frozenset[uml.InterruptibleRegion] = frozenset()  # the regions that this flow has interrupted
    line: TextLine | None = None  # where the guard or label is written


class FlowWiring:
    def __init__(self, activity: uml.Activity, context: LabelScope) -> None:
        self.activity, self.context = activity, context
        self.ends: list[LooseEnd] = []
        self.sources: set[uml.ActivityNode] = set()  # those with an outgoing edge
        self.lane: uml.Partition | None = None
        self.regions: list[uml.InterruptibleRegion] = []
        self.is_hidden = False  # a hidden arrow: the next node is meant to have no incoming edge

    def add(self, node: uml.ActivityNode, line: TextLine) -> None:
        """Several loose ends are alternatives, so they pass a merge unless the node is a join or an end."""
        kind = node.kind if isinstance(node, uml.ControlNode) else ""
        if len(self.ends) > 1 and kind not in ("merge", "join", "flowFinal", "activityFinal"):
            self.control("merge", line)
        if not self.activity.nodes and kind != "initial" and not self.is_hidden:
            self.control("initial", line)
        if not self.ends and isinstance(node, uml.Action) and not isinstance(node, uml.AcceptEventAction):
            sentence = "Nothing leads to this action, so it starts when the activity does."
            self.context.catalog.guess(node, "start", sentence, line)
        self.activity.nodes.append(node)
        escaped = frozenset(region for end in self.ends for region in end.escaped)
        for group in (self.lane, *self.regions):
            if group and group not in escaped:
                group.nodes.append(node)
        self.connect(node, line)
        self.ends, self.is_hidden = [LooseEnd(node, escaped=escaped)], False

    def control(self, kind: uml.ControlNodeKind, line: TextLine, name: str = "") -> LooseEnd:
        self.add(uml.ControlNode(kind=kind, name=name, **line.place), line)
        return self.ends[0]

    def finish(self, kind: uml.ControlNodeKind, line: TextLine) -> None:
        if self.ends:
            self.control(kind, line)
        self.ends = []

    def connect(self, target: uml.ActivityNode, line: TextLine) -> None:
        for end in self.take():
            at = end.line or line
            self.sources.add(end.source)
            edge = uml.ActivityEdge(source=end.source, target=target, name=end.name, **at.place)
            edge.guard = read_guard(end.guard, at, self.context)
            self.activity.edges.append(self.context.catalog.decorate(edge, list(end.marks)))
            if end.interrupts:
                end.interrupts.interruptingEdges.append(edge)

    def take(self) -> list[LooseEnd]:
        ends, self.ends = self.ends, []
        return ends

    def label(self, raw: str, line: TextLine) -> None:
        """Reads `-> label;`, which concerns the next edge."""
        if len(self.ends) > 1:
            self.control("merge", line)
        if not self.ends:
            return
        applied, raw = marks.around(raw, line)
        end = self.ends[0]
        if marks.take(applied, "interrupt", "interrupting"):
            inside = [region for region in self.regions if region not in end.escaped]
            if not inside:
                raise line.error('an <<interrupt>> must lie in a partition "<<interruptible>> name" { ... }')
            end = replace(end, interrupts=inside[-1], escaped=end.escaped | {inside[-1]})
        if (guard := text.enclosed(raw, "[")) is None:
            end = replace(end, name=text.name(raw))
        elif end.guard and guard != end.guard:
            raise line.error(f"this flow already has the guard [{text.code(end.guard)}]")
        else:
            end = replace(end, guard=guard)
        self.ends = [replace(end, marks=(*end.marks, *applied), line=line)]
