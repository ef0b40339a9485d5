"""Edits of a designer's actions, states and transitions."""

import re

from hanrei.languages import syntax
from hanrei.languages.actions import parse_expression, parse_statements
from hanrei.languages.informal import parse_effect
from hanrei.mappings.elements import behavior_of, code_of, contents, has_threads, lists_holding, remove_node
from hanrei.mappings.evaluation import EvaluationError, quoted
from hanrei.mappings.forward.generic import Generic
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import enclosing
from hanrei.transforms.forward.data.texts import written
from hanrei.transforms.forward.structure.features import operation_of

TIME_OR_CHANGE = re.compile(r"(after|when)\s*\((.*)\)", re.DOTALL)


class BehaviorEditor:
    def __init__(self, generic: Generic) -> None:
        self.generic = generic
        self._last: dict[uml.Element, uml.ActivityNode] = {}

    def add_code(self, verb: str, drawn: uml.Element, code: str) -> None:
        """`do` replaces what an element does; `before` and `after` add to it."""
        element = self.generic.of(drawn)
        if verb == "do":
            self._note_what_is_replaced(drawn, code)
        if isinstance(element, uml.ActivityNode):
            action = self.generic.mark(uml.OpaqueAction(name=drawn.name, body=code.strip() or ";"))
            edits = {"do": self._replace, "before": self._insert_before, "after": self._insert_after}
            edits[verb](drawn, action)
        elif isinstance(element, uml.FinalState):
            for each in contents(enclosing(element, uml.Behavior), uml.Transition):
                if each.target is element:
                    self._join(each, "effect", "after", code)
        elif isinstance(element, uml.State):
            self._join(element, "exit" if verb == "after" else "entry", verb, code)
        elif isinstance(element, uml.Operation):
            self._join(element, "method", verb, code)
            assert element.method is not None
            element.eContainer().behaviors.append(element.method)
        else:
            self._join(element, "effect", verb, code)

    def _note_what_is_replaced(self, drawn: uml.Element, code: str) -> None:
        roles = (getattr(drawn, role, None) for role in ("effect", "entry", "method"))
        own = drawn if isinstance(drawn, uml.Action) else next(filter(None, roles), None)
        if own and _does_something(own) and not (code_of(own) and code_of(own).strip() in code):
            text = "the domain replaces what it does itself; to keep that, draw it apart"
            guess = uml.Guess(subject=drawn, kind="replaced by the domain", text=text)
            self.generic.model.guesses.append(guess)

    def hold_back(self, drawn: uml.Action, condition: str) -> str:
        """Makes an action wait, and returns what the scheduler must ask for that."""
        generic, flag = self.generic, f"waitsAt{self.generic.design.numbers[drawn]}"
        owner = generic.class_of(drawn)
        activity = behavior_of(owner)
        if generic.of(drawn).eContainer() is not activity or has_threads(activity):
            raise EvaluationError("an action can wait only in its class's own activity, and with no fork")
        generic.declare(owner, flag, False)
        self.add_code("before", drawn, f"{flag} = true;")
        if isinstance(action := generic.of(drawn), uml.OpaqueAction) and action.rule:
            action.body = f"{flag} = false; {action.body}"
        else:
            self.add_code("before", drawn, f"{flag} = false;")
        return f"!{flag} || ({condition})"

    def guard(self, drawn: uml.Transition, condition: str) -> None:
        element = self.generic.of(drawn)
        if (own := written(element.guard) if element.guard else "") == "else":
            raise EvaluationError("its guard is 'else', which cannot be combined with the domain's")
        if own and parse_expression(own) is None:  # as one unknown name, it leaves the domain's part readable
            own = quoted(" ".join(own.replace("`", "'").split()))
        body = f"({own}) && ({condition})" if own else condition
        element.guard = self.generic.mark(uml.Constraint(body=body))

    def trigger(self, drawn: uml.Element, event: str) -> None:
        transition = self.generic.of(drawn)
        assert isinstance(transition, uml.Transition)
        transition.triggers.clear()
        transition.triggers.extend(self._triggers(drawn, event))

    def defer(self, drawn: uml.State, event: str) -> None:
        self.generic.of(drawn).deferred.extend(self._triggers(drawn, event))

    def transition(self, drawn: uml.State, event: str, guard: str, effect: str, target: object) -> None:
        if not isinstance(target, uml.Vertex | None):
            raise EvaluationError("the target of a transition must be a state")
        source = self.generic.of(drawn)
        made = uml.Transition(source=source, target=self.generic.of(target or drawn))
        made.kind = "external" if target else "internal"
        made.triggers.extend(self._triggers(drawn, event))
        made.guard = uml.Constraint(body=guard) if guard else None
        made.effect = uml.OpaqueBehavior(body=effect) if effect else None
        source.eContainer().transitions.append(self.generic.mark(made))

    def _triggers(self, drawn: uml.Element, event: str) -> list[uml.Trigger]:
        if not (name := event.strip(" `")):
            return []
        generic, trigger = self.generic, uml.Trigger(name=name, kind="signal")
        owner = generic.design.class_of(drawn)
        if found := TIME_OR_CHANGE.fullmatch(name):
            trigger.kind, trigger.expression = "time" if found[1] == "after" else "change", found[2]
        elif owner and (operation := operation_of(generic.of(owner), name)):
            trigger.kind, trigger.operation = "call", operation
        else:
            signals = contents(generic.model, uml.Signal)
            trigger.signal = next((signal for signal in signals if signal.name == name), None)
        return [generic.mark(trigger)]

    def _join(self, holder: uml.Element, role: str, verb: str, code: str) -> None:
        own, added = getattr(holder, role), self.generic.mark(uml.OpaqueBehavior(body=code))
        if own is None or verb == "do":
            setattr(holder, role, added)
            return
        statements = parse_statements(code_of(own)) if isinstance(own, uml.OpaqueBehavior) else None
        jumps = verb == "after" and any(isinstance(node, syntax.Jump) for node in syntax.nodes(statements))
        if statements is not None and not jumps:
            texts = [text.strip() for text in (code_of(own), code)][:: 1 if verb == "after" else -1]
            own.body = "\n".join(text if text.endswith((";", "}")) else f"{text}\n;" for text in texts)
            return
        # Informal text could swallow code that is put after it, so each gets an action of its own.
        first: uml.ActivityNode
        first = uml.OpaqueAction(name=own.name, body=code_of(own), file=own.file, line=own.line)
        if not isinstance(own, uml.OpaqueBehavior):
            self.generic.class_of(self.generic.drawn[holder]).behaviors.append(own)
            first = uml.CallBehaviorAction(name=own.name, behavior=own)
        self.generic.drawn[first] = self.generic.drawn.get(own, own)
        nodes = [first, uml.OpaqueAction(body=code)][:: 1 if verb == "after" else -1]
        edge = uml.ActivityEdge(source=nodes[0], target=nodes[1])
        setattr(holder, role, self.generic.mark(uml.Activity(nodes=nodes, edges=[edge])))

    def _replace(self, drawn: uml.Element, action: uml.OpaqueAction) -> None:
        old = self.generic.of(drawn)
        assert isinstance(old, uml.Action)
        activity = self._add_beside(old, action)
        action.pins.extend(list(old.pins))
        for edge in activity.edges:
            edge.source, edge.target = (action if end is old else end for end in (edge.source, edge.target))
        for arrow in self.generic.model.dependencies:
            arrow.client = action if arrow.client is old else arrow.client
            arrow.supplier = action if arrow.supplier is old else arrow.supplier
        remove_node(old)
        self.generic.replace(drawn, action)

    def _insert_before(self, drawn: uml.Element, action: uml.OpaqueAction) -> None:
        node = self.generic.of(drawn)
        assert isinstance(node, uml.ActivityNode)
        activity = self._add_beside(node, action)
        entrance: uml.ActivityNode = action
        if isinstance(node, uml.Action):
            action.pins.extend([pin for pin in node.pins if pin.kind == "input"])
        incoming = [edge for edge in activity.edges if edge.target is node]
        if isinstance(node, uml.ControlNode) and len(incoming) > 1:  # an action would wait for them all
            entrance = self.generic.mark(uml.ControlNode(kind="merge"))
            self._add_beside(node, entrance)
            self._connect(activity, entrance, action)
        for edge in incoming:
            edge.target = entrance
        self._connect(activity, action, node)

    def _insert_after(self, drawn: uml.Element, action: uml.OpaqueAction) -> None:
        node = self._last.get(drawn) or self.generic.of(drawn)
        assert isinstance(node, uml.Action)
        activity = self._add_beside(node, action)
        action.pins.extend([pin for pin in node.pins if pin.kind == "output"])
        for edge in activity.edges:
            if edge.source is node:
                edge.source = action
        self._connect(activity, node, action)
        self._last[drawn] = action

    def _add_beside(self, node: uml.ActivityNode, made: uml.ActivityNode) -> uml.Activity:
        activity: uml.Activity = node.eContainer()
        for nodes in lists_holding(node):
            nodes.append(made)
        return activity

    def _connect(self, activity: uml.Activity, source: uml.ActivityNode, target: uml.ActivityNode) -> None:
        activity.edges.append(self.generic.mark(uml.ActivityEdge(source=source, target=target)))


def _does_something(element: uml.Element) -> bool:
    """A name such as `printer` or `get(printer)` only repeats the stereotype."""
    if isinstance(element, uml.CallBehaviorAction):
        return bool(contents(element.behavior, uml.Element))
    if not isinstance(element, uml.OpaqueAction | uml.OpaqueBehavior):
        return True
    stereotypes = {stereotype.name.lower() for stereotype in element.stereotypes}
    return any(
        isinstance(each, syntax.Assignment | syntax.Send)
        or (isinstance(each, syntax.Informal) and bool(each.assigned))
        or (isinstance(each, syntax.Call) and syntax.last_name(each).lower() not in stereotypes)
        for each in syntax.nodes(parse_effect(code_of(element)))
    )
