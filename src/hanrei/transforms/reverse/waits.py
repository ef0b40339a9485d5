"""Who waits for whom, at the end of a run."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import name_of
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.reverse.replay import Replay

LOOK_AHEAD = 500  # steps to let pass after the end of a run, and then to watch


@dataclass
class _Wait:
    text: str
    awaited: list[str] = field(default_factory=list)
    message: i.Message | None = None
    events: list[str] = field(default_factory=list)
    is_suspended: bool = False
    is_looping: bool = False


def _either(words: list[str]) -> str:
    return " or ".join(words if len(words) <= 4 else [*words[:3], "..."])


class Waits:
    def __init__(self, replay: Replay, names: list[str]) -> None:
        self.replay, self.actors = replay, replay.assembly.actors
        self._waits = {name: self._wait(name) for name in names}

    @property
    def awaited_events(self) -> list[str]:
        return [event for wait in self._waits.values() for event in wait.events]

    def resting_places(self, name: str) -> list[str]:
        """The states that, declared as `rest`, would put the object at rest."""
        has_queued = any(self.replay.queued[queue.name] for queue in self.actors[name].queues)
        if self._waits[name].is_suspended or self._waits[name].is_looping or has_queued:
            return []
        return [place.name for place in self.replay.innermost(name) if place.element.name.strip()][:1]

    def circle(self) -> list[str]:
        """Objects of which each waits for the next, the first again at the end.

        One in which each waits for its likeliest partner goes before any other.
        """
        graph = {
            # To wait for an event that the object itself may send later is no circle.
            name: [
                each for each in wait.awaited if each in self._waits and (each != name or wait.is_suspended)
            ]
            for name, wait in self._waits.items()
        }
        for edges in ({name: awaited[:1] for name, awaited in graph.items()}, graph):
            try:
                TopologicalSorter(edges).prepare()
            except CycleError as error:
                circle = list(reversed(error.args[1][1:]))
                first = circle.index(min(circle, key=self._rank))
                return [*circle[first:], *circle[: first + 1]]
        return []

    def _rank(self, name: str) -> tuple[bool, int]:
        return not self._waits[name].is_suspended, list(self._waits).index(name)

    def record(self, names: list[str]) -> None:
        circle = self.circle()
        for name in dict.fromkeys(names):
            wait = self._waits[name]
            awaited = circle[circle.index(name) + 1] if name in circle else next(iter(wait.awaited), None)
            lifeline, other = self.replay.lifeline(name), self.replay.lifeline(awaited) if awaited else None
            self.replay.interaction.waits.append(
                i.Wait(lifeline=lifeline, message=wait.message, awaited=other, text=wait.text)
            )

    def _wait(self, name: str) -> _Wait:
        """An object that fires transitions for ever does not wait, unless it is for their triggers."""
        wait, fired = self._suspension(name) or self._expectation(name), self._recurring[name]
        completes = any(isinstance(arrow.source, uml.State) and not arrow.triggers for arrow in fired)
        if not fired or (wait.events and not completes):
            return wait
        arrows = ", ".join(
            dict.fromkeys(f"{name_of(arrow.source)} -> {name_of(arrow.target)}" for arrow in fired)
        )
        return _Wait(
            f"fires {arrows} again and again, and never gets beyond {self._where(name)}", is_looping=True
        )

    @cached_property
    def _recurring(self) -> dict[str, list[uml.Transition]]:
        """By object, the transitions that still fire late in a fair continuation of the run."""
        interpreter, state, uses = self.replay.interpreter, self.replay.state, Counter[int]()
        fired: dict[str, list[uml.Transition]] = defaultdict(list)
        for number in range(2 * LOOK_AHEAD):
            offers = sorted(interpreter.enabled(state), key=uses.__getitem__)
            moves = (move for step in offers for move in interpreter.replay([step], state))
            if (move := next((move for move in moves if move.state), None)) is None or move.state is None:
                break
            state = move.state
            uses[move.step.id] += 1
            for label, _ in move.events if number >= LOOK_AHEAD else ():
                if label.kind == Kind.FIRE:
                    fired[label.owner].append(label.element.element)
        return fired

    def _suspension(self, name: str) -> _Wait | None:
        actor = self.actors[name]
        for thread in actor.behavior.threads:
            pause = actor.pauses.get((thread.paused_at.name, self.replay.value(thread.paused_at.name)))
            if pause is None:
                continue
            if not (number := self.replay.value(thread.awaits.name)):
                return _Wait(pause.reason, [pause.awaited] if pause.awaited else [], is_suspended=True)
            callee = thread.callees[number - 1]
            calls = [call for call in self.replay.open_calls if call.receiver.name == callee]
            call = next(
                (each for each in calls if each.element is pause.element and each.sender.name == name),
                calls[0],
            )
            return _Wait(
                f"waits for its call {call.name} to {callee}{self._fate(call)}",
                [callee],
                call,
                is_suspended=True,
            )
        return None

    def _fate(self, call: i.Message) -> str:
        callee = self.actors[call.receiver.name]
        if not any(call in self.replay.queued[queue.name] for queue in callee.queues):
            return ", which has begun to handle it"
        if not self.replay.holds(callee.behavior.threads[0].is_idle):
            return ", which is suspended itself"
        return f", which does not accept it in {self._where(call.receiver.name)}"

    def _where(self, name: str) -> str:
        return ", ".join(place.name for place in self.replay.innermost(name))

    @cached_property
    def _latest(self) -> dict[tuple[str, str], tuple[int, i.Message]]:
        """The last message from each object to each other, with its place among all."""
        messages = enumerate(self.replay.interaction.messages)
        return {(each.sender.name, each.receiver.name): (place, each) for place, each in messages}

    def _senders(self, name: str, events: list[str]) -> list[str]:
        """Of those that may send an event, it waits for the one that it last asked or served."""

        def recency(other: str) -> int:
            return self._latest.get((name, other), (-1, None))[0]

        posted = self.replay.assembly.world.mailboxes[self.actors[name].object].posted
        found: list[str] = []
        for wanted in events:
            able = sorted(
                {s for (_, event), each in posted.items() if wanted in event.names for s in each if s}
            )
            latest = max(able, key=recency, default="")
            found += [latest] if recency(latest) >= 0 else able
        return sorted(dict.fromkeys(found), key=recency, reverse=True)

    def _dealings(self, name: str, other: str) -> str:
        if (name, other) not in self._latest or other not in self.actors:
            return ""
        _, message = self._latest[name, other]
        if any(message in self.replay.queued[queue.name] for queue in self.actors[other].queues):
            return f", which has yet to take its {message.name}"
        if message.sort == "reply":
            return f", whose {message.name} it has served"
        return f", to which it last sent {message.name}"

    def _expectation(self, name: str) -> _Wait:
        places, where = self.replay.locations(name), self._where(name)
        events = list(
            dict.fromkeys(t.name for place in places for t in place.triggers if t.kind in ("signal", "call"))
        )
        if events:
            senders = self._senders(name, events)
            origin = f" from {_either(senders)}" if senders else ""
            origin += self._dealings(name, senders[0]) if len(senders) == 1 else ""
            return _Wait(f"waits in {where} for {_either(events)}{origin}", senders, events=events)
        if any(isinstance(place.element, uml.ActivityNode) for place in places):
            is_decision = any(getattr(place.element, "kind", "") == "decision" for place in places)
            return _Wait(
                f"waits at {where}"
                + (", where no guard holds" if is_decision else " for a flow that does not come")
            )
        if not places:
            return _Wait("waits at a join for a branch that does not come")
        if not self.replay.holds(self.actors[name].may_run):
            return _Wait(f"stays in {where}, since the scheduler does not let it run")
        steps = map(
            self.replay.interpreter.steps.__getitem__, self.replay.interpreter.enabled(self.replay.state)
        )
        if any(step.owner == name and step.kind != "discard" for step in steps):
            return _Wait(f"stays in {where}, since nothing that it can do leads anywhere else")
        if any(place.has_way_on for place in places):
            return _Wait(f"stays in {where}, where no transition is enabled")
        return _Wait(f"stays in {where}, which no transition leaves")
