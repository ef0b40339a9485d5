"""Which events come from outside, which are sent once at the start, and which never come."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from hanrei.metamodels import uml
from hanrei.transforms.forward.control.program import Program
from hanrei.transforms.forward.data.mailboxes import Event, event_of
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.structure.wiring import Address
from hanrei.transforms.forward.world import World

ANY_OTHER = Event("any", "(any event)")


@dataclass
class Inflow:
    outside: list[Event] = field(default_factory=list)
    never_sent: dict[str, uml.Trigger] = field(default_factory=dict)


def check_event_names(world: World) -> None:
    project = world.project
    known = {
        name
        for owner, box in world.mailboxes.items()
        for event in box.accepted
        for name in (event, f"{owner.name}.{event}")
    }
    known |= {name for name, signal in world.types.signals.items() if signal.generals}
    for name in [*(project.events or ()), *project.once]:
        if name not in known:
            raise project.unknown_name("environment", "accepted event", name, known)


def _listed(world: World, owner: Object, names: list[str]) -> list[Event]:
    mailbox = world.mailboxes[owner]
    events = [mailbox.event("signal", name.removeprefix(f"{owner.name}."), None) for name in names]
    return [
        replace(event, kind=mailbox.accepted[name].kind, port=_port(mailbox.triggers, name))
        for event in events
        for name in [name for name in event.names if name in mailbox.accepted][:1]
    ]


def _port(triggers: list[uml.Trigger], name: str) -> uml.Port | None:
    return next(
        (trigger.ports[0] for trigger in triggers if trigger.name.strip() == name and trigger.ports), None
    )


def send_once(world: World, owner: Object) -> Program:
    mailbox, thread = world.mailboxes[owner], world.conducts[owner].threads[0]
    events = _listed(world, owner, world.project.once)
    return tuple(
        x for event in events for x in mailbox.post(replace(event, kind="signal"), [], "", thread, None)[0]
    )


def inflow(world: World, owner: Object) -> Inflow:
    mailbox, wiring, result = world.mailboxes[owner], world.attributes.wiring, Inflow()
    sent = {(name, port) for event in mailbox.codes for name in event.names for port in (event.port, None)}
    if world.project.events is not None:
        result.outside = _listed(world, owner, world.project.events)
    is_open = world.project.events is None and not (owner.behavior and owner.behavior.isClosed)
    offered = {name for event in result.outside for name in event.names}
    for trigger in (each for each in mailbox.triggers if not isinstance(each.eContainer(), uml.State)):
        name = trigger.name.strip()
        ports: list[uml.Port | None] = [*trigger.ports] or [None]
        if trigger.kind == "any":
            result.outside += [ANY_OTHER] if is_open and not mailbox.codes else []
        elif not any((name, port) in sent for port in ports) and name not in offered:
            free = [
                port
                for port in ports
                if port is None or not _is_wired(world, wiring.destinations(owner, port), name)
            ]
            if is_open and free:
                result.outside.append(replace(event_of(trigger), port=free[0]))
            elif not (owner.behavior and owner.behavior.isClosed):
                result.never_sent.setdefault(name, trigger)
    result.outside = list(dict.fromkeys(result.outside))
    return result


def _is_wired(world: World, far_ends: list[Address], name: str) -> bool:
    """The port leads to a behaviour that would have to send the event, and whose text never mentions it."""
    behaviors = [address.object.behavior for address in far_ends]
    return bool(behaviors) and all(each and not world.texts.mentions(each, name) for each in behaviors)
