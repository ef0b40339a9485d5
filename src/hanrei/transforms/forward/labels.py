"""What the steps of a lowered design report, for queries and for the way back."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from hanrei.steps.statements import BOUND, WIDTH, Label

if TYPE_CHECKING:
    from hanrei.transforms.forward.data.values import Type


class Kind(StrEnum):
    # Messages. The text is the event's name, and the peer the other party: "" for the environment.
    SEND = "send"  # a signal; the values are its arguments
    CALL = "call"
    RECEIVE = "receive"  # from a queue
    LOST = "lost"  # the owner is the receiver, and the value the state that it is in
    OUTSIDE = "outside"  # received straight from the environment
    REPLY = "reply"
    INVOKE = "invoke"  # a call that is not queued
    RETURN = "return"  # the end of an INVOKE

    FIRE = "fire"  # a transition
    ENTER = "enter"  # a state
    TIME = "time"  # a time or change event
    ACTION = "action"
    VALUE = "value"  # an attribute is assigned
    CHANGE = "change"  # the owner does something that makes a difference
    ASSUME = "assume"
    SPENT = "spent"  # a completion is discarded
    ASSERTION = "assertion"  # one fails; the run goes on

    # These end a run.
    OVERFLOW = "overflow"
    RANGE = "range"
    WIDTH = WIDTH
    LIMIT = BOUND
    ENDLESS = "endless"


@dataclass(frozen=True)
class Detail:
    element: Any = None
    types: tuple[Type, ...] = ()  # of the values emitted
    queue: str = ""
    note: str = ""


def label(
    kind: Kind,
    owner: str,
    text: str = "",
    peer: str = "",
    element: Any = None,
    types: tuple[Type, ...] = (),
    queue: str = "",
    note: str = "",
) -> Label:
    return Label(kind, owner, text, peer, Detail(element, types, queue, note))
