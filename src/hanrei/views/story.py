"""An interaction as plain rows, which the diagram draws and the terminal tells."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from hanrei.metamodels import interaction as model
from hanrei.metamodels.describe import with_arguments

Fate = Literal["received", "lost", "queued", "never taken"]


@dataclass(frozen=True)
class Transfer:
    """One end of a message. Lifelines are given by their position."""

    end: Literal["send", "receive", "loss"]
    sender: int
    receiver: int
    sort: model.MessageSort
    text: str
    # Of a send: "received" and "lost" mean at once, so that one arrow shows both ends.
    fate: Fate = "never taken"
    joined: bool = False  # a receipt or loss that its send's arrow shows already
    waited: bool = False  # a receipt or loss of a message that lay in the queue
    blocks: bool = False  # the sender still waits for it at the end
    reason: str = ""


@dataclass(frozen=True)
class Change:
    lifeline: int
    before: str
    after: str


@dataclass(frozen=True)
class Remark:
    lifeline: int
    kind: model.NoteKind
    text: str


Row = Transfer | Change | Remark


@dataclass(frozen=True)
class Beat:
    """One step."""

    lifeline: int
    event: str
    rows: tuple[Row, ...]


def states_of(invariant: model.StateInvariant | None) -> str:
    return ", ".join(invariant.states) if invariant else ""


@lru_cache(maxsize=8)
def beats_of(interaction: model.Interaction) -> list[Beat]:
    """Of a finished interaction; several views ask for the same."""
    reader = _RowMaker(interaction)
    steps = interaction.steps
    rows = [reader.read(step, number == interaction.loopStart) for number, step in enumerate(steps)]
    steps_with_rows = zip(steps, rows, strict=True)
    return [Beat(reader.position[step.lifeline], step.event, tuple(own)) for step, own in steps_with_rows]


@dataclass(frozen=True)
class _Sent:
    rows: list[Row]
    index: int
    moment: int
    receiver_did: int


class _RowMaker:
    def __init__(self, interaction: model.Interaction) -> None:
        self.position = {lifeline: number for number, lifeline in enumerate(interaction.lifelines)}
        self._states = [states_of(lifeline.initial) for lifeline in interaction.lifelines]
        self._blocking = {wait.message for wait in interaction.waits}
        self._sent: dict[model.Message, _Sent] = {}
        self._done: Counter[int] = Counter()  # occurrences so far on each lifeline
        self._moment = 0

    def read(self, step: model.Step, starts_loop: bool) -> list[Row]:
        # No arrow joins two ends across the start of the loop.
        self._moment += bool(step.occurrences) + starts_loop
        rows: list[Row] = []
        for occurrence in step.occurrences:
            lifeline = self.position[occurrence.lifeline]
            if isinstance(occurrence, model.StateInvariant):
                rows.append(Change(lifeline, self._states[lifeline], states_of(occurrence)))
                self._states[lifeline] = states_of(occurrence)
            elif isinstance(occurrence, model.Note):
                rows.append(Remark(lifeline, occurrence.kind, occurrence.text))
            elif isinstance(occurrence, model.Send):
                rows.append(self._send(occurrence.message, rows))
            else:
                assert isinstance(occurrence, model.Receive | model.Loss)
                rows.append(self._take(occurrence))
            self._done[lifeline] += 1
        return rows

    def _transfer(self, end: Literal["send", "receive", "loss"], message: model.Message) -> Transfer:
        text = with_arguments(message.name, message.arguments)
        sender, receiver = self.position[message.sender], self.position[message.receiver]
        return Transfer(end, sender, receiver, message.sort, text, blocks=message in self._blocking)

    def _send(self, message: model.Message, rows: list[Row]) -> Transfer:
        send = self._transfer("send", message)
        receiver_did = self._done[send.receiver] + (send.sender == send.receiver)
        self._sent[message] = _Sent(rows, len(rows), self._moment, receiver_did)
        return send

    def _take(self, occurrence: model.Receive | model.Loss) -> Transfer:
        if isinstance(occurrence, model.Loss):
            taken = replace(self._transfer("loss", occurrence.message), reason=occurrence.reason)
        else:
            taken = self._transfer("receive", occurrence.message)
        if not (sent := self._sent.pop(occurrence.message, None)):
            return taken
        send = sent.rows[sent.index]
        assert isinstance(send, Transfer)
        at_once = self._moment - sent.moment <= 1 and self._done[taken.receiver] == sent.receiver_did
        fate: Fate = "queued" if not at_once else "lost" if taken.end == "loss" else "received"
        sent.rows[sent.index] = replace(send, fate=fate, reason=taken.reason if at_once else "")
        return replace(taken, joined=at_once, waited=not at_once)
