"""Writes a design as PlantUML text and a project file."""

import json

from generated.design import (
    TALLY,
    TIME,
    Activity,
    Assert,
    Assign,
    Call,
    If,
    Invoke,
    Repeat,
    Return,
    Send,
    Use,
)
from generated.formulas import spelt

NODE_STEREOTYPES = {"accept": "acceptEvent", "decision": "choice"}


def code(statements):
    return " ".join(map(_statement, statements)).removesuffix(";")


def _statement(statement):
    match statement:
        case Assign(target, value):
            return f"{target} = {value};"
        case Send(signal, receiver, argument):
            return f"send {signal}({argument or ''}) to {receiver};"
        case Call(operation, receiver, argument, result):
            return f"{result} = {receiver}.{operation}({argument});"
        case Invoke(method):
            return f"{method}();"
        case Use(behavior):
            return behavior
        case Return(value):
            return f"return {value};"
        case Assert(condition):
            return f"assert({condition});"
        case If(condition, then, otherwise):
            return f"if ({condition}) {_block(then)}" + (f" else {_block(otherwise)}" if otherwise else "")
        case Repeat(times, body):
            return f"for (int i = 0; i < {times}; i++) {_block(body)}"


def _block(statements):
    return "{ " + " ".join(map(_statement, statements)) + " }"


class Printer:
    """`order` arranges each list whose order has no meaning. `transitions` has each one by its line."""

    def __init__(self, design, order=list):
        self.design, self.order = design, order
        diagrams = [self._structure(), *map(self._behavior, design.classes)]
        lines = [line for diagram in order(diagrams) for line in diagram]
        self.transitions = {number: line[1] for number, line in enumerate(lines, 1) if type(line) is tuple}
        self.text = "".join(f"{line[0] if type(line) is tuple else line}\n" for line in lines)

    def _structure(self):
        yield "@startuml"
        for cls in self.order(self.design.classes):
            yield f"class {cls.name} {{"
            for name, attribute in self.order(cls.attributes.items()):
                is_linked = attribute.type != "Integer" and attribute.value is not None
                yield f"  {name} : {attribute.type}" + (
                    "" if is_linked else f" = {json.dumps(attribute.value)}"
                )
            yield from (f"  {name}(v : Integer) : Integer" for name in cls.operations)
            for name, body in cls.methods.items():
                yield f"  {name}()" + ("" if isinstance(body, Activity) else f" {_block(body)}")
            yield "}"
        for instance in self.order(self.design.objects):
            yield f'object "{instance.name} : {instance.type.name}" as {instance.name}'
        yield from self.order(
            f"{instance.name} --> {value} : {name}"
            if isinstance(value, str)
            else f"{instance.name} : {name} = {value}"
            for instance in self.design.objects
            for name, value in instance.slots.items()
        )
        yield "@enduml"

    def _behavior(self, cls):
        if cls.machine:
            yield from self._machine(cls, cls.name, cls.machine)
        for state in cls.states:
            if state.submachine:
                yield from self._machine(cls, f"{cls.name}.{state.submachine}", state.regions[0])
        named = {f"{cls.name}.{name}": body for name, body in (cls.methods | cls.behaviors).items()}
        for title, body in {cls.name: cls.activity, **named}.items():
            if isinstance(body, Activity):
                yield from ("@startuml", f"title {title} <<activity>>")
                yield from self._activity(cls, body)
                yield "@enduml"

    def _machine(self, cls, title, top):
        own = [t for t in cls.transitions if _diagram(t) is top.state and t.source.kind != "initial"]
        details = [
            line for state in cls.states if _submachine(state) is top.state for line in _details(state)
        ]
        yield f"@startuml {title}"
        yield from self._region(cls, top, "")
        yield from self.order([*(self._arrow(cls, transition) for transition in own), *details])
        yield "@enduml"

    def _region(self, cls, region, indent):
        for vertex in self.order(region.vertices):
            if vertex.kind == "initial":
                continue
            stereotype = "rest" if vertex.is_rest else vertex.kind
            head = f"{indent}state {vertex.name}" + ("" if stereotype == "state" else f" <<{stereotype}>>")
            if vertex.submachine:
                yield from (head, f"{indent}{vertex.name} : include / {vertex.submachine}")
                continue
            yield head + (" {" if vertex.regions else "")
            for inner in self.order(vertex.regions):
                if len(vertex.regions) == 1:
                    yield from self._region(cls, inner, indent + "  ")
                else:
                    yield f"{indent}  state {inner.name} <<region>> {{"
                    yield from self._region(cls, inner, indent + "    ")
                    yield f"{indent}  }}"
            if vertex.regions:
                yield f"{indent}}}"
        for initial in region.of_kind("initial"):
            line, transition = self._arrow(cls, initial.outgoing[0])
            yield indent + line, transition

    def _trigger(self, cls, event, delay=1):
        if event == TIME:
            return f"after({delay} s)"  # equal delays in one state would be one event
        if event in self.design.parameters and event not in cls.operations:
            return "{}({} : {})".format(event, *self.design.parameters[event])
        return event

    def _arrow(self, cls, transition):
        parts = (
            transition.kind == "local" and "<<local>>",
            self._trigger(cls, transition.trigger, transition.source.outgoing.index(transition) + 1),
            transition.guard and f"[{transition.guard}]",
            (transition.effect or transition.kind == "internal") and f"/ {code(transition.effect)}",
        )
        label = " ".join(filter(None, parts))
        source, target = (_end(vertex, transition) for vertex in (transition.source, transition.target))
        ends = source if transition.kind == "internal" else f"{source} --> {target}"
        return (f"{ends} : {label}" if label else ends), transition

    def _activity(self, cls, activity):
        def end(node):
            return "[*]" if node.kind in ("initial", "final") else node.name

        for node in self.order(activity.nodes):
            if node.kind == "accept":
                yield f'state "{self._trigger(cls, node.trigger)}" as {node.name} <<acceptEvent>>'
            elif node.kind == "action":
                pins = [f"  state {pin.name} <<{pin.kind}>>" for pin in node.pins]
                yield from (f"state {node.name} {{", *pins, "}") if pins else [f"state {node.name}"]
                yield f"{node.name} : body / {code(node.effect)}"
            elif node.kind == "sendSignal":
                yield f'state "{code(node.effect).removeprefix("send ")}" as {node.name} <<sendSignal>>'
            elif node.kind == "procedure":
                yield f'state "{node.callee}" as {node.name} <<procedure>>'
            elif end(node) == node.name:
                yield f"state {node.name} <<{NODE_STEREOTYPES.get(node.kind, node.kind)}>>"
            if node.is_interruptible:
                yield f"{node.name} : interruptible / Zone"
        for flow in self.order(activity.flows):
            label = " : <<interrupt>>" if flow.interrupts else f" : [{flow.guard}]" if flow.guard else ""
            yield f"{end(flow.source)} --> {end(flow.target)}{label}"


def _submachine(vertex):
    """The submachine state that holds it, if any."""
    return next((state for state in vertex.lineage[1:] if state.submachine), None)


def _diagram(transition):
    """The submachine state that holds both its ends, if any."""
    holder = _submachine(transition.source)
    return holder if holder is _submachine(transition.target) else None


def _end(vertex, transition):
    if vertex.kind == "initial":
        return "[*]"
    holder = _submachine(vertex)
    return vertex.name if holder is _diagram(transition) else f"{holder.name}.{vertex.name}"


def _details(state):
    for name in ("entry", "exit", "do"):
        if behavior := getattr(state, name):
            yield f"{state.name} : {name} / {code(behavior)}"
    yield from (f"{state.name} : {event} / defer" for event in state.defers)
    if state.invariant:
        yield f"{state.name} : {{{state.invariant}}}"


def project_file(design, more_tables):
    ranges = {
        f"{cls.name}.{name}": attribute.range
        for cls in design.classes
        for name, attribute in cls.attributes.items()
        if attribute.range
    }
    for event, values in design.outside.items():
        if event in design.parameters:
            ranges[f"{event}.{design.parameters[event][0]}"] = min(values), max(values)
    fairness = dict(design.fairness)
    if design.assumption:
        fairness["assume"] = [spelt(design.assumption)]
    if design.strong:
        name, transition = design.strong
        fairness["strong"] = [f"{name}.{transition.source.name} -> {transition.target.name}"]
    tables = {
        "semantics": design.semantics,
        "environment": {"events": list(design.outside), "backlog": design.backlog},
        "ranges": ranges,
        "fairness": fairness,
        f"variables.{TALLY}": design.tally,
        "properties": {name: spelt(formula) for name, formula in design.properties.items()},
        **more_tables,
    }
    return "".join(
        f"[{name}]\n" + "".join(f'"{key}" = {json.dumps(value)}\n' for key, value in table.items())
        for name, table in tables.items()
        if table
    )
