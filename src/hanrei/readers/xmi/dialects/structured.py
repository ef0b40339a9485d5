"""Structured, sequence, loop and conditional nodes, as calls of activities made from their contents.

That is exact while nothing crosses a node's border. Any other such node is left to be refused.
"""

from hanrei.readers.xmi.dialects.regrouping import connect, ends_of
from hanrei.readers.xmi.tree import Node
from hanrei.steps.graphs import grouped

NODE_ROLES = ("node", "ownedNode", "structuredNode", "containedNode", "executableNode", "group")
GROUPS = ("ActivityPartition", "InterruptibleActivityRegion")
RULE = "structured node"


def normalise(structured: list[Node]) -> None:
    for activity, nodes in grouped(structured, lambda node: node.enclosing("Activity")).items():
        if activity:
            _expand_all(activity, nodes)


def _expand_all(activity: Node, structured: list[Node]) -> None:
    contents = activity.walk()
    in_groups = {node for group in contents if group.type in GROUPS for node in group.targets("node")}
    in_groups |= {node for node in contents if node.has("inPartition") or node.has("inInterruptibleRegion")}
    edges: dict[Node, list[Node]] = {}
    for edge in contents:
        for end in ends_of(edge) if edge.role in ("edge", "containedEdge") else ():
            edges.setdefault(end, []).append(edge)
    for node in structured:  # The outermost first.
        parts = _parts(node)
        members = [each for part in parts for each in part]
        is_sorted = len(set(members)) == len(members) and set(node.owned(*NODE_ROLES)) <= set(members)
        is_movable = is_sorted and in_groups.isdisjoint(members)
        if is_movable and _is_plain(node) and all(_is_closed(part, edges) for part in parts):
            _Expansion(activity, node, edges).expand(parts)


def _parts(node: Node) -> list[list[Node]]:
    if node.type == "LoopNode":
        return [node.targets(role) for role in ("setupPart", "test", "bodyPart")]
    if node.type == "ConditionalNode":
        return [clause.targets(role) for clause in node.owned("clause") for role in ("test", "body")]
    members = node.owned(*NODE_ROLES)
    return [[each] for each in members] if node.type == "SequenceNode" else [members]


def _is_plain(node: Node) -> bool:
    has_pins = any(child.type.endswith("Pin") for child in node.children)
    clauses = node.owned("clause")
    is_ordered = any(clause.has("predecessorClause") or clause.has("successorClause") for clause in clauses)
    has_extras = node.flag("mustIsolate") or node.has("variable") or node.has("handler")
    return not (has_pins or is_ordered or has_extras)


def _is_closed(part: list[Node], edges: dict[Node, list[Node]]) -> bool:
    inside = {node for member in part for node in member.walk()}
    ends = (end for node in inside for edge in edges.get(node, ()) for end in ends_of(edge))
    return not any(member.is_reference for member in part) and all(end in inside for end in ends)


class _Expansion:
    def __init__(self, activity: Node, node: Node, edges: dict[Node, list[Node]]) -> None:
        self._holder, self._node, self._edges = activity, node, edges

    def expand(self, parts: list[list[Node]]) -> None:
        node = self._node
        if node.type == "StructuredActivityNode":
            called = self._activity(parts[0])
        else:
            called = self._activity([])
            start = called.add("node", "InitialNode")
            end = called.add("node", "ActivityFinalNode")
            if node.type == "LoopNode":
                self._loop(start, end, *parts)
            elif node.type == "ConditionalNode":
                self._branches(start, end, parts[::2], parts[1::2])
            else:
                self._chain(start, *(self._call(start, part) for part in parts), end)
        node.type, node.role = "CallBehaviorAction", "node"
        node.point("behavior", called)

    def _activity(self, members: list[Node]) -> Node:
        activity = self._holder.add("ownedBehavior", "Activity", self._node.line, name=self._node.name)
        activity.settle("rule", RULE)
        for member in members:
            activity.adopt(member, "node")
            for edge in [edge for each in member.walk() for edge in self._edges.get(each, ())]:
                activity.adopt(edge, "edge")
        return activity

    def _beside(self, sibling: Node, type: str, role: str = "node") -> Node:
        return (sibling.parent or self._holder).add(role, type, self._node.line)

    def _call(self, sibling: Node, members: list[Node]) -> Node:
        call = self._beside(sibling, "CallBehaviorAction" if members else "MergeNode")
        if members:
            call.point("behavior", self._activity(members))
        return call

    def _chain(self, *nodes: Node, guard: str = "") -> None:
        for source, target in zip(nodes, nodes[1:], strict=False):
            edge = self._beside(source, "ControlFlow", "edge")
            connect(edge, source, target)
            if guard and source is nodes[0]:
                edge.add("guard", "OpaqueExpression", body=guard)

    def _test(self, sibling: Node, members: list[Node]) -> tuple[Node, str]:
        """A node that runs a test, and its condition. Only a test that is one expression can be evaluated."""
        value = members[0].child("value") if len(members) == 1 else None
        default = "false" if value and value.type == "LiteralBoolean" else ""
        text = (value.text("body") or value.text("value") or default) if value else ""
        if text.strip() and members[0].type == "ValueSpecificationAction":
            members[0].remove()
            return self._call(sibling, []), text if text.strip() == "else" else f"({text})"
        names = ", ".join(each.name for each in members if each.name)
        return self._call(sibling, members), f"the test holds: {names or self._node.name}?"

    def _loop(self, start: Node, end: Node, setup: list[Node], test: list[Node], body: list[Node]) -> None:
        again, decision = self._beside(start, "MergeNode"), self._beside(start, "DecisionNode")
        (tester, condition), runner = self._test(start, test), self._call(start, body)
        self._chain(start, self._call(start, setup), again)
        if self._node.flag("isTestedFirst"):
            self._chain(again, tester, decision)
            self._chain(decision, runner, again, guard=condition)
        else:
            self._chain(again, runner, tester, decision)
            self._chain(decision, again, guard=condition)
        self._chain(decision, end, guard="else")

    def _branches(self, start: Node, end: Node, tests: list[list[Node]], bodies: list[list[Node]]) -> None:
        tested = [self._test(start, test) for test in tests]
        decision = self._beside(start, "DecisionNode")
        self._chain(start, *(tester for tester, _ in tested), decision)
        for (_, condition), body in zip(tested, bodies, strict=True):
            self._chain(decision, self._call(start, body), end, guard=condition)
        if all(condition.strip() != "else" for _, condition in tested):
            self._chain(decision, end, guard="else")
