"""The messages that a lowered design's steps report."""

from collections.abc import Collection
from typing import NamedTuple

from hanrei.errors import suggestion
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.metamodels.traversal import lineage
from hanrei.steps import expressions as e
from hanrei.steps.statements import Emit, Label
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.values import SHOWN_AS_UNKNOWN, Value
from hanrei.transforms.forward.world import World

ENVIRONMENT = ""


class Route(NamedTuple):
    sender: str
    receiver: str
    name: str
    is_reply: bool = False


def route_of(label: Label) -> Route | None:
    """Of a label that tells of a message's sending."""
    match label.kind:
        case Kind.SEND | Kind.CALL | Kind.INVOKE:
            return Route(label.owner, label.peer, label.text)
        case Kind.OUTSIDE:
            return Route(ENVIRONMENT, label.owner, label.text)
        case Kind.REPLY | Kind.RETURN:
            return Route(label.owner, label.peer, label.text, True)
    return None


def names_of(world: World, event: str) -> list[str]:
    """A signal also goes by the names of its ancestors."""
    return [each.name for each in lineage(world.types.signals.get(event))] or [event]


def event_names(assembly: Assembly) -> set[str]:
    """Those that the design's objects send, accept or offer. An observer's own triggers add none."""
    world = assembly.world
    names = {label.text for label in assembly.labels if route_of(label)}
    names |= {name for mailbox in world.mailboxes.values() for name in mailbox.accepted}
    names |= {each.name for owner in world.population.behaviors.classes for each in owner.operations}
    return {ancestor for name in names for ancestor in names_of(world, name)}


def check_event_name(element: uml.Element, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise refusal(element, f"the design has no signal or operation '{name}'{suggestion(name, known)}")


def arguments_of(emit: Emit) -> list[Value]:
    values = []
    for shown, kind in zip(emit.values, emit.label.element.types, strict=True):
        match shown:
            case e.Op("?:", (unknown, e.Const(mark), known)) if mark == SHOWN_AS_UNKNOWN:
                values.append(Value(known, kind, unknown))
            case _:
                values.append(Value(shown, kind, e.TRUE if shown == e.Const(SHOWN_AS_UNKNOWN) else e.FALSE))
    return values
