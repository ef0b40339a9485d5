"""Activity diagrams in PlantUML's `:action;` syntax."""

import re
from dataclasses import dataclass, field, replace

from hanrei.metamodels import uml
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.actions import SHAPES, read_node, represented
from hanrei.readers.plantuml.conditions import branch_guards, case_guard
from hanrei.readers.plantuml.flow_syntax import FlowStatement, parse_statements
from hanrei.readers.plantuml.labels import LabelScope
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import Mark
from hanrei.readers.plantuml.wiring import FlowWiring, LooseEnd

MAX_DEPTH = 200


@dataclass
class Block:
    """An if, loop, switch, fork or partition that is still open."""

    keyword: str
    line: TextLine
    head: LooseEnd | None = None  # out of its decision or fork
    condition: str = ""
    label: str = ""
    loop: uml.ActivityNode | None = None  # the merge that a loop returns to
    backward: FlowStatement | None = None
    ends: list[LooseEnd] = field(default_factory=list)  # of the branches read so far, or of breaks


class FlowReader:
    def __init__(self, activity: uml.Activity, context: LabelScope) -> None:
        self.activity, self.context = activity, context
        self.wiring = FlowWiring(activity, context)
        self.blocks: list[Block] = []
        self.lanes: dict[str, uml.Partition] = {}
        self.labels: dict[str, uml.ActivityNode] = {}
        self.jumps: list[tuple[str, list[LooseEnd], TextLine]] = []

    def read(self, lines: list[TextLine]) -> None:
        for statement in parse_statements(lines):
            self._read(statement)
            if len(self.blocks) > MAX_DEPTH:
                raise statement.line.error(f"blocks are nested more than {MAX_DEPTH} deep")
        if self.blocks:
            raise self.blocks[-1].line.error(f"this {self.blocks[-1].keyword} is never ended")
        self._end(lines[-1])
        for name, ends, line in self.jumps:
            if name not in self.labels:
                raise line.error(f"nothing goes on from '{name}'")
            self.wiring.ends = ends
            self.wiring.connect(self.labels[name], line)

    def _read(self, statement: FlowStatement) -> None:
        getattr(self, f"_{statement.kind}")(statement.line, *statement.parts)

    def _innermost(self, keyword: str, line: TextLine) -> Block:
        if not self.blocks or self.blocks[-1].keyword != keyword:
            last = self.blocks[-1] if self.blocks else None
            still_open = f"; the {last.keyword} of line {last.line.number} is still open" if last else ""
            raise line.error(f"there is no {keyword} for this line to belong to{still_open}")
        return self.blocks[-1]

    def _close(self, keyword: str, line: TextLine) -> Block:
        self._innermost(keyword, line)
        return self.blocks.pop()

    def _action(self, line: TextLine, raw: str, shape: str, stereotypes: str) -> None:
        applied = [Mark(SHAPES[shape], line)] if shape in SHAPES else []
        applied += marks.leading(stereotypes, line)[0]
        node = read_node(raw, applied, line, self.context)
        if isinstance(node, uml.ObjectNode) and node.kind == "input":
            self.wiring.is_hidden = not self.activity.nodes  # a parameter is where the flow starts
        self.wiring.add(node, line)

    def _start(self, line: TextLine) -> None:
        self._end(line)
        self.wiring.control("initial", line)

    def _stop(self, line: TextLine) -> None:
        self.wiring.finish("activityFinal", line)

    def _end(self, line: TextLine) -> None:
        ends = self.wiring.ends
        self.wiring.ends = [end for end in ends if not isinstance(end.source, uml.ObjectNode)]
        self.wiring.finish("flowFinal", line)

    def _arrow(self, line: TextLine, style: str, label: str) -> None:
        if "hidden" not in style:
            self.wiring.label(label, line)
            return
        is_first_in_split = self.blocks and self.wiring.ends == [self.blocks[-1].head]
        if is_first_in_split and self.blocks[-1].keyword == "split":
            self.wiring.take()
        self._end(line)
        self.wiring.is_hidden = True

    def _decide(self, block: Block, second_label: str, line: TextLine) -> None:
        """Goes on along the first branch, and leaves the second in the block's head."""
        decision = self.wiring.control("decision", line, text.name(block.condition))
        guards = branch_guards(block.condition, block.label, second_label)
        first, block.head = (replace(decision, guard=guard, line=line) for guard in guards)
        self.wiring.ends = [first]

    def _if(self, line: TextLine, condition: str, value: str, label: str, second_label: str) -> None:
        self.blocks.append(Block("if", line, condition=condition, label=value or label))
        self._decide(self.blocks[-1], second_label, line)

    def _else(self, line: TextLine, label: str) -> None:
        block = self._innermost("if", line)
        if block.head is None:
            raise line.error("this if already has an else")
        block.ends += self.wiring.take()
        self.wiring.ends, block.head = [block.head], None

    def _elseif(
        self, line: TextLine, earlier_label: str, condition: str, value: str, label: str, second_label: str
    ) -> None:
        self._else(line, earlier_label)
        block = self.blocks[-1]
        block.condition, block.label = condition, value or label
        self._decide(block, second_label, line)

    def _endif(self, line: TextLine) -> None:
        block = self._close("if", line)
        self.wiring.ends = block.ends + self.wiring.ends + ([block.head] if block.head else [])

    def _switch(self, line: TextLine, subject: str) -> None:
        head = self.wiring.control("decision", line, text.name(subject))
        self.blocks.append(Block("switch", line, head, subject))
        self.wiring.take()

    def _case(self, line: TextLine, label: str) -> None:
        block = self._innermost("switch", line)
        assert block.head
        block.ends += self.wiring.take()
        self.wiring.ends = [replace(block.head, guard=case_guard(block.condition, label), line=line)]

    def _endswitch(self, line: TextLine) -> None:
        self.wiring.ends = self._close("switch", line).ends + self.wiring.ends

    def _while(self, line: TextLine, condition: str, label: str, second_label: str) -> None:
        loop = self.wiring.control("merge", line).source
        self.blocks.append(Block("while", line, condition=condition, label=label, loop=loop))
        self._decide(self.blocks[-1], second_label, line)

    def _endwhile(self, line: TextLine, label: str) -> None:
        self._loop_back(self._close("while", line), line)

    def _repeat(self, line: TextLine, raw: str, shape: str, stereotypes: str) -> None:
        self.blocks.append(Block("repeat", line, loop=self.wiring.control("merge", line).source))
        if shape:
            self._action(line, raw, shape, stereotypes)

    def _repeat_while(self, line: TextLine, condition: str, again: str, leave: str) -> None:
        block = self._close("repeat", line)
        block.condition, block.label = condition, again
        self._decide(block, leave, line)
        self._loop_back(block, line)

    def _loop_back(self, block: Block, line: TextLine) -> None:
        assert block.loop and block.head
        if block.backward:
            self._read(block.backward)
        self.wiring.connect(block.loop, line)
        self.wiring.ends = [block.head, *block.ends]

    def _loop(self, line: TextLine) -> Block:
        for block in reversed(self.blocks):
            if block.loop:
                return block
        raise line.error("this line is not inside a while or a repeat")

    def _backward(self, line: TextLine, *action: str) -> None:
        self._loop(line).backward = FlowStatement("action", line, list(action))

    def _break(self, line: TextLine) -> None:
        self._loop(line).ends += self.wiring.take()

    def _fork(self, line: TextLine, keyword: str) -> None:
        self.blocks.append(Block(keyword.lower(), line, self.wiring.control("fork", line)))

    def _again(self, line: TextLine, keyword: str) -> None:
        block = self._innermost(keyword.lower(), line)
        assert block.head
        if len(self.wiring.ends) > 1:
            self.wiring.control("merge", line)
        block.ends += self.wiring.take()
        self.wiring.ends = [block.head]

    def _join(self, line: TextLine, keyword: str, other_order: str, rule: str) -> None:
        word = (keyword or other_order).lower()
        self._again(line, "fork" if word == "merge" else word)
        block = self.blocks.pop()
        assert block.head
        if rule not in ("", "and", "or"):
            raise line.error("a join is {and} or {or}")
        if block.head.source not in self.wiring.sources and block.head not in block.ends:
            self.wiring.ends = [block.head]  # every branch began with a hidden arrow
            self._end(line)
        # A flow that has interrupted the others cannot wait for them.
        interrupting = [end for end in block.ends if end.escaped != block.head.escaped]
        self.wiring.ends = [end for end in block.ends if end.escaped == block.head.escaped]
        if len(self.wiring.ends) > 1 and word != "merge" and rule != "or":
            self.wiring.control("join", line)
        self.wiring.ends += interrupting

    def _lane(self, line: TextLine, alias: str, title: str) -> None:
        if alias not in self.lanes:
            applied, shown = marks.around(title or alias, line)
            subject = represented(shown, self.context)
            lane = uml.Partition(name=text.name(shown), represents=subject, **line.place)
            self.lanes[alias] = self.context.catalog.decorate(lane, applied)
            self.activity.partitions.append(lane)
        self.wiring.lane = self.lanes[alias]

    def _group(self, line: TextLine, heading: str) -> None:
        applied, name = marks.around(re.sub(r'"|#\w+', "", heading), line)
        is_region = marks.take(applied, "interruptible")
        self.blocks.append(Block("partition", line, label="interruptible" if is_region else ""))
        if is_region:
            region = uml.InterruptibleRegion(name=text.name(name), **line.place)
            self.activity.interruptibleRegions.append(self.context.catalog.decorate(region, applied))
            self.wiring.regions.append(region)
        elif applied:
            raise line.error(f"<<{applied[0].name}>> has no meaning on a partition; <<interruptible>> has")

    def _end_group(self, line: TextLine) -> None:
        if self._close("partition", line).label:
            region = self.wiring.regions.pop()
            self.wiring.ends = [replace(end, escaped=end.escaped - {region}) for end in self.wiring.ends]

    def _label(self, line: TextLine, name: str) -> None:
        if name in self.labels:
            raise line.error(f"'{name}' already goes on from line {self.labels[name].line}")
        self.labels[name] = self.wiring.control("merge", line).source

    def _goto(self, line: TextLine, name: str) -> None:
        self.jumps.append((name, self.wiring.take(), line))
