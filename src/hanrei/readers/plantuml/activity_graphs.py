"""Activities of any shape, drawn with the boxes and arrows of the state syntax and titled <<activity>>."""

import re

from hanrei.metamodels import uml
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.actions import read_node, represented
from hanrei.readers.plantuml.graph import Arrow, Box, BoxGraph
from hanrei.readers.plantuml.labels import LabelScope, read_guard, split_label
from hanrei.readers.plantuml.lines import TextLine

_CONTROL: dict[str, uml.ControlNodeKind] = {
    **{kind.lower(): kind for kind in uml.CONTROL_NODE_KINDS if kind != "activityFinal"},
    **{"start": "initial", "end": "activityFinal", "final": "activityFinal", "choice": "decision"},
}


class ActivityGraphReader:
    def __init__(self, activity: uml.Activity, graph: BoxGraph, context: LabelScope) -> None:
        self.activity, self.graph, self.context = activity, graph, context
        self.nodes: dict[Box, uml.ActivityNode] = {}
        self.partitions: dict[str, uml.Partition] = {}
        self.regions: dict[str, uml.InterruptibleRegion] = {}

    def read(self) -> None:
        for box in self.graph.boxes:
            self.nodes[box] = self._node(box)
        for box, node in self.nodes.items():
            owner = self.nodes[box.area.owner] if box.area.owner else None
            if owner is None:
                self.activity.nodes.append(node)
            elif isinstance(owner, uml.Action) and isinstance(node, uml.ObjectNode):
                owner.pins.append(node)
            else:
                raise box.line.error("in an activity only pins lie inside a box, and only inside an action")
            for line in box.descriptions:
                self._describe(node, line)
        for arrow in self.graph.arrows:
            self._edge(arrow)

    def _node(self, box: Box) -> uml.ActivityNode:
        if kind := marks.choose(box.marks, _CONTROL):
            node = uml.ControlNode(kind=kind, name=text.name(box.shown), **box.line.place)
            return self.context.catalog.decorate(node, box.marks)
        return read_node(box.shown, box.marks, box.line, self.context)

    def _describe(self, node: uml.ActivityNode, line: TextLine) -> None:
        catalog = self.context.catalog
        found = re.fullmatch(r"(body|partition|interruptible)\s*/(.*)", line.text, re.DOTALL)
        keyword = found[1] if found else ""
        applied, raw = marks.leading(found[2] if found else "", line)
        if line.text.startswith("..>"):
            catalog.depend(node, line.text[3:], line)
        elif keyword == "body" and isinstance(node, uml.OpaqueAction):
            catalog.decorate(node, applied).body = text.code(raw)
        elif keyword == "partition":
            name, subject = text.cut(raw, "=")
            if text.key(name) not in self.partitions:
                element = catalog.element(subject, line) if subject else None
                if "=" not in raw:
                    element = represented(name, self.context)
                partition = uml.Partition(name=text.name(name), represents=element, **line.place)
                self.partitions[text.key(name)] = catalog.decorate(partition, applied)
                self.activity.partitions.append(partition)
            self.partitions[text.key(name)].nodes.append(node)
        elif keyword == "interruptible":
            if text.key(raw) not in self.regions:
                region = uml.InterruptibleRegion(name=text.name(raw), **line.place)
                self.regions[text.key(raw)] = catalog.decorate(region, applied)
                self.activity.interruptibleRegions.append(region)
            self.regions[text.key(raw)].nodes.append(node)
        else:
            raise line.not_understood(
                "as `body / code`, `partition / name`, `interruptible / name` or `..> object`"
            )

    def _edge(self, arrow: Arrow) -> None:
        line = arrow.label
        applied, label = marks.leading(line.text, line)
        name, guard, effect = split_label(label, line)
        if effect is not None:
            raise line.error("a flow has no effect; put it in an action")
        source, target = self.nodes[arrow.source], self.nodes[arrow.target]
        edge = uml.ActivityEdge(name=text.name(name), source=source, target=target, **line.place)
        edge.guard = read_guard(guard, line, self.context)
        if mark := marks.take(applied, "interrupt", "interrupting"):
            named = [text.key(raw) for raw in mark.tags.get("region", ())]
            left = [
                region
                for key, region in self.regions.items()
                if (key in named if named else source in region.nodes and target not in region.nodes)
            ]
            if not left:
                raise line.error("this <<interrupt>> leaves no interruptible region")
            for region in left:
                region.interruptingEdges.append(edge)
        self.activity.edges.append(self.context.catalog.decorate(edge, applied))
