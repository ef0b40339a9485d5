"""Triggers, guards and effects."""

import re
from dataclasses import dataclass
from typing import Protocol

from hanrei.errors import InputError, suggestion
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import all_attributes
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.catalog import Catalog
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.members import declare_parameters, match_parameters
from hanrei.readers.plantuml.spellings import Spellings
from hanrei.runtime.text_files import look_alike

_TIME_OR_CHANGE = re.compile(r"(after|at|when)(?:\s*(\(.*)|\s+(\S.*))", re.DOTALL)
_PARAMETER = re.compile(rf"(?:\w+\s+)?{text.IDENTIFIER}\s*(?::.+)?")
_ALTERNATIVES = re.compile(r"\sor\s|\|\|?")
_FULL_WIDTH = "［／，"  # as a Japanese keyboard types them


class Library(Protocol):
    """The file's other behaviour diagrams."""

    spellings: Spellings

    def shared(self, raw: str, user: uml.Class | None) -> uml.Behavior | None: ...
    def copy(self, raw: str, user: uml.Class | None, line: TextLine) -> uml.Behavior | None: ...
    def names(self) -> list[str]: ...


@dataclass(frozen=True)
class LabelScope:
    """Where a label's names are looked up."""

    catalog: Catalog
    library: Library
    owner: uml.Class | None


def split_label(raw: str, line: TextLine) -> tuple[str, str | None, str | None]:
    """The three parts of `triggers [guard] / effect`."""
    at = text.find(raw, "[/")
    triggers, rest = raw[:at].strip(), raw[at:]
    if not triggers.isascii() and (wide := text.find(triggers, _FULL_WIDTH)) < len(triggers):
        raise _full_width(triggers[wide], line)
    guard = None
    if rest.startswith("["):
        parts = text.bracketed(rest)
        if parts is None:
            raise line.error("the [ of this guard is never closed")
        guard, rest = parts
    if rest and not rest.startswith("/"):
        raise line.error(f"cannot read {rest!r} after the guard; a label is `event [guard] / effect`")
    if triggers.count("(") > triggers.count(")"):
        raise line.error("this ( is never closed")
    return triggers, guard, rest[1:].strip() if rest else None


def _full_width(sign: str, line: TextLine) -> InputError:
    """It would become part of an event's name, and what it was meant to begin would be lost."""
    return line.error(f"cannot read this label{look_alike(sign)}, or else put the event's name in quotes")


def read_guard(raw: str | None, line: TextLine, context: LabelScope) -> uml.Constraint | None:
    if not raw:
        return None
    applied, body = marks.leading(raw, line)
    return context.catalog.decorate(uml.Constraint(body=text.code(body), **line.place), applied)


def read_effect(raw: str | None, line: TextLine, context: LabelScope) -> uml.Behavior | None:
    """The diagram of that name, or else the text as it stands."""
    if not raw:
        return None
    applied, body = marks.leading(raw, line)
    behavior = context.library.copy(body, context.owner, line)
    behavior = behavior or uml.OpaqueBehavior(body=text.code(body), **line.place)
    return context.catalog.decorate(behavior, applied)


def read_triggers(raw: str, line: TextLine, context: LabelScope) -> list[uml.Trigger]:
    events: list[str] = []
    for event in text.split(raw):
        alternatives = [each.strip() for each in _ALTERNATIVES.split(event)]
        rows = event.split("\n")
        if len(rows) > 1 and all(_is_known_event(row, context) for row in rows):
            alternatives = rows
        events += alternatives if all(map(text.is_identifier, alternatives)) else [event]
    return [_trigger(event, line, context) for event in events]


def _is_known_event(raw: str, context: LabelScope) -> bool:
    return context.catalog.has_signal(raw) or bool(context.catalog.feature(context.owner, raw, uml.Operation))


def _trigger(raw: str, line: TextLine, context: LabelScope) -> uml.Trigger:
    applied, raw = marks.leading(raw, line, of_trigger=True)
    kind = mark.tag("kind") if (mark := marks.take(applied, "trigger")) else ""
    trigger = uml.Trigger(**line.place)
    raw = _take_ports(trigger, raw, line, context)
    name, wide, _ = raw.partition("（")
    if wide and (name.strip() in ("after", "at", "when") or _is_known_event(name, context)):
        raise _full_width(wide, line)
    found = _TIME_OR_CHANGE.fullmatch(raw)
    if raw == "all":
        trigger.kind, trigger.name = "any", "all"
    elif found and (found[2] or found[1] != "at" or found[3][0].isdigit()):
        written = found[2] or found[3]
        inside = text.enclosed(written, "(")
        trigger.kind = "change" if found[1] == "when" else "time"
        trigger.expression = text.code(written if inside is None else inside)
        trigger.name = f"{found[1]}({trigger.expression})"
    else:
        _name_event(trigger, kind, raw, line, context)
    return context.catalog.decorate(trigger, applied)


def _take_ports(trigger: uml.Trigger, raw: str, line: TextLine, context: LabelScope) -> str:
    """Reads `event via port` and `port.event`. In a class with no ports they are part of the event's name."""
    catalog, owner = context.catalog, context.owner
    prefix, dot, event = raw.partition(".")
    if dot and (port := catalog.feature(owner, prefix, uml.Port)):
        trigger.ports.append(port)
        raw = event
    event, *port_names = re.split(r"(?<!\s)\s+via\s+", raw)
    for port_name in port_names:
        if port := catalog.feature(owner, port_name, uml.Port):
            trigger.ports.append(port)
        elif owner and (known := [each.name for each in all_attributes(owner) if isinstance(each, uml.Port)]):
            raise line.error(f"'{owner.name}' has no port '{port_name}'{suggestion(port_name, known)}")
        else:
            return raw
    return event


def _name_event(trigger: uml.Trigger, kind: str, raw: str, line: TextLine, context: LabelScope) -> None:
    catalog = context.catalog
    at = text.find(raw, "(")
    name, inside = raw[:at].strip(), text.enclosed(raw[at:], "(")
    parameters = text.split(inside or "")
    operation = None if kind == "signal" else catalog.feature(context.owner, name, uml.Operation)
    if at < len(raw) and (inside is None or not name or not all(map(_PARAMETER.fullmatch, parameters))):
        if operation or catalog.has_signal(name):
            raise line.error(f"only parameter names may follow '{name}'; test their values in a guard")
        name, parameters = raw, []  # such as `press(1)`, which is all name
    if operation:
        trigger.kind, trigger.name, trigger.operation = "call", operation.name, operation
        match_parameters(operation.name, list(operation.parameters), parameters, line, catalog)
    elif kind == "call":
        trigger.kind, trigger.name = "call", text.name(name)
    else:
        signal = catalog.signal(name, line)
        trigger.name, trigger.signal = signal.name, signal
        declare_parameters(signal, parameters, line, catalog)
