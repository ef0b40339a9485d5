"""The text of an action or object node."""

import re
from typing import Literal

from hanrei.errors import suggestion
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.labels import LabelScope, read_triggers
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import Mark
from hanrei.readers.plantuml.spellings import Spellings

SHAPES = {">": "sendSignal", "<": "acceptEvent", "|": "procedure", "]": "object"}
_KINDS: dict[str, uml.ObjectNodeKind | Literal["send", "accept", "time", "call"]] = {
    **dict.fromkeys(("sendsignal", "output"), "send"),
    **dict.fromkeys(("acceptevent", "input"), "accept"),
    **dict.fromkeys(("object", "centralbuffer"), "buffer"),
    "timeevent": "time",
    "procedure": "call",
    "datastore": "dataStore",
    "inputpin": "input",
    "outputpin": "output",
}
_DEPENDENCY = re.compile(r"(?:^|\s)(?:\.\.|--)>")
_TARGET = re.compile(r"(?:^|(?<!\s)\s+)(?:to|via|on)\s+")


def read_node(raw: str, outer: list[Mark], line: TextLine, context: LabelScope) -> uml.ActivityNode:
    raw, *suppliers = _DEPENDENCY.split(raw)
    inner, raw = marks.around(raw, line)
    applied = outer + inner
    kind = marks.choose(applied, _KINDS)
    node: uml.ActivityNode
    if kind == "send":
        node = _send(raw, line, context)
    elif kind in ("accept", "time"):
        events = f"after({raw})" if kind == "time" and not re.match(r"(?:after|at)\b", raw) else raw
        node = uml.AcceptEventAction(triggers=read_triggers(events, line, context))
    elif kind == "call":
        node = _call(raw, line, context)
    elif kind:
        node = uml.ObjectNode(kind=kind, isOptional=bool(marks.take(applied, "optional")))
    else:
        node = uml.OpaqueAction()
    # An action's name may be code, in which line breaks and quotes count.
    is_code = isinstance(node, uml.OpaqueAction) and re.search(r'[="(;/]|<U', raw)
    node.name, node.file, node.line = text.code(raw) if is_code else text.name(raw), line.file, line.number
    for supplier in suppliers:
        context.catalog.depend(node, supplier, line)
    return context.catalog.decorate(node, applied)


def _invocation(action: uml.InvocationAction, raw: str, line: TextLine) -> str:
    """Gives the action its arguments and target, and returns the name of what it invokes."""
    at = text.find(raw, "(")
    if at < len(raw) and not _TARGET.search(raw, 1, at):
        name, (arguments, rest) = raw[:at].strip(), text.bracketed(raw[at:]) or ("", raw[at:])
        stray, *target = _TARGET.split(rest, maxsplit=1)
    else:
        arguments = stray = ""
        name, *target = _TARGET.split(raw, maxsplit=1)
    if stray or not name:
        raise line.not_understood("as `name(arguments) to target`")
    action.arguments.extend([text.code(argument).strip() for argument in text.split(arguments)])
    action.target = text.code("".join(target))
    return name


def _send(raw: str, line: TextLine, context: LabelScope) -> uml.SendSignalAction:
    action = uml.SendSignalAction()
    action.signal = context.catalog.signal(_invocation(action, re.sub(r"^send\s+", "", raw), line), line)
    return action


def _call(raw: str, line: TextLine, context: LabelScope) -> uml.Action:
    catalog, library = context.catalog, context.library
    if behavior := library.shared(raw, context.owner):
        return uml.CallBehaviorAction(behavior=behavior)
    action = uml.CallOperationAction()
    reference, _, name = _invocation(action, raw, line).rpartition(".")
    action.target = action.target or text.code(reference)
    receiver: uml.Classifier | None = context.owner
    for step in action.target.split(".") if action.target else ():
        if step not in ("self", "this"):
            attribute = catalog.feature(receiver, step.partition("[")[0], uml.Property)
            receiver = attribute.type if attribute else None
    if operation := catalog.feature(receiver, name, uml.Operation):
        action.target = action.target or "self"
        action.operation = operation
        return action
    if behavior := library.shared(raw.removesuffix("()"), context.owner):
        return uml.CallBehaviorAction(behavior=behavior)
    classes = [owner for owner in lineage(receiver) if isinstance(owner, uml.Class)]
    key, known = text.key(name), [each.name for owner in classes for each in owner.operations]
    if reference or action.arguments or library.spellings.meant_by(key) or Spellings(known).meant_by(key):
        hint = suggestion(key, [*library.names(), *known])
        raise line.error(f"there is no activity or operation '{key}'{hint}")
    label = uml.OpaqueAction()
    sentence = f"No diagram or operation is named '{text.name(raw)}', so it is only a label."
    catalog.guess(label, "call", sentence, line)
    return label


def represented(raw: str, context: LabelScope) -> uml.Element | None:
    """What a swimlane stands for: an attribute of the owner, an object or a class."""
    catalog = context.catalog
    name = raw if "::" in raw else text.cut(raw, ":")[0] or text.cut(raw, ":")[1]
    attribute = catalog.feature(context.owner, name, uml.Property)
    return attribute or catalog.instances.get(text.key(name)) or catalog.class_named(name)
