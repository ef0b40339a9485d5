"""Properties that a model suggests: states are reachable, waits end, and requests are answered."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hanrei.checks.accepting.naming import is_drawn
from hanrei.design import Design
from hanrei.languages.properties import CONSTANTS
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import containers
from hanrei.steps.expressions import Const
from hanrei.steps.statements import Label
from hanrei.transforms.forward.data.reactions import ControlLocation
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.forward.lowering import Actor
from hanrei.transforms.forward.machines.machine import Machine


class Suggestion(NamedTuple):
    name: str
    text: str


class Message(NamedTuple):
    sender: str
    receiver: str
    event: str


class Subject(NamedTuple):
    """One object, or all those of a class."""

    actor: Actor
    title: str
    spelling: str
    class_name: str = ""

    def suggest(self, name: str, text: str, is_goal: bool = False) -> Suggestion:
        """One object of a class must be able to reach a goal; anything else must hold of them all."""
        lead, quantifier = ("reachable ", "some") if is_goal else ("", "all")
        binder = f"{quantifier} {self.spelling} in {quoted(self.class_name)}: " if self.class_name else ""
        return Suggestion(f"{self.title}-{name}", lead + binder + text)


def quoted(name: str) -> str:
    is_plain = name.isidentifier() if name.isascii() else name.isalnum() and name[0].isalpha()
    return name if is_plain and name not in CONSTANTS else f'"{name}"' if "`" in name else f"`{name}`"


def reachable_states(design: Design) -> Iterator[Suggestion]:
    for subject in _subjects(design):
        behavior = subject.actor.behavior
        for place in _states(subject.actor):
            if not _is_initial(place):
                goal = f"{subject.spelling}.state = {quoted(place.name)}"
                yield subject.suggest(f"reaches-{place.name}", goal, is_goal=True)
        if not isinstance(behavior.finished, Const):
            yield subject.suggest("can-finish", f"{subject.spelling}.finished", is_goal=True)


def ending_waits(design: Design) -> Iterator[Suggestion]:
    """A state that is left only from outside, or that an object rests in, may well last for ever."""
    for subject in _subjects(design):
        actor = subject.actor
        outside = {event.name for event in actor.inflow.outside}
        for place in _states(actor):
            awaited = {trigger.name.strip() for trigger in place.triggers}
            is_awaiting = bool(awaited - outside) or (place.has_way_on and not awaited)
            rests = any(entry.endswith(f".{place.name}") for entry in design.project.rest)
            if is_awaiting and not rests and not _is_initial(place):
                state, name = f"{subject.spelling}.state", quoted(place.name)
                yield subject.suggest(f"leaves-{place.name}", f"{state} = {name} leads to {state} != {name}")


def answered_requests(design: Design) -> Iterator[Suggestion]:
    """A call; or a signal that is no answer itself, after which its sender waits for its receiver."""
    drawn = {name for name, actor in design.lowered.actors.items() if is_drawn(actor.object.behavior)}
    sendings = [
        each
        for scope in design.systems
        for each in design.assembly(scope).labels
        if each.kind in (Kind.SEND, Kind.CALL) and len({each.owner, each.peer} & drawn) == 2
        if not getattr(each.element.element, "rule", "")
    ]
    sent = {Message(each.owner, each.peer, each.text) for each in sendings}
    answers: dict[Message, dict[Message, None]] = defaultdict(dict)
    for sending in sendings:
        request = Message(sending.owner, sending.peer, sending.text)
        awaited = [Message(sending.peer, sending.owner, name) for name in _awaited_after(sending)]
        for answer in [request] if sending.kind == Kind.CALL else filter(sent.__contains__, awaited):
            answers[request][answer] = None
    for request in _requests(answers):
        sender, receiver, event = map(quoted, request)
        receipts = (f"{quoted(end.receiver)} receives {quoted(end.event)}" for end in answers[request])
        name = f"{request.receiver}-answers-{request.event}-from-{request.sender}"
        yield Suggestion(name, f"{sender} sends {event} to {receiver} leads to {' || '.join(receipts)}")


def _requests(answers: dict[Message, dict[Message, None]]) -> list[Message]:
    """In a dialogue, requests and answers take turns."""
    askers, known = defaultdict(list), dict[Message, bool]()
    for request, found in answers.items():
        for answer in found:
            askers[answer].append(request)

    def is_request(message: Message) -> bool:
        if message not in known:
            known[message] = False  # while it is being looked into
            known[message] = not any(map(is_request, askers[message]))
        return known[message]

    return list(filter(is_request, answers))


def _awaited_after(sending: Label) -> list[str]:
    holders = containers(sending.element.element)
    holder = next((outer for outer in holders if isinstance(outer, uml.Transition | uml.State)), None)
    state = holder.target if isinstance(holder, uml.Transition) else holder
    region = state and state.eContainer()
    if not isinstance(region, uml.Region) or _starts_in(region, state):
        return []
    leaving = (each for each in region.transitions if each.source is state)
    return [trigger.name.strip() for each in leaving for trigger in each.triggers]


def _starts_in(region: uml.Region, state: object) -> bool:
    sources = (transition.source for transition in region.transitions if transition.target is state)
    return any(getattr(source, "kind", "") == "initial" for source in sources)


def _is_initial(place: ControlLocation) -> bool:
    is_first = _starts_in(place.element.eContainer(), place.element)
    return is_first and (place.parent is None or _is_initial(place.parent))


def _states(actor: Actor) -> list[ControlLocation]:
    groups = actor.behavior.locations.values() if isinstance(actor.behavior, Machine) else ()
    places = (place for group in groups for place in group.values())
    return [each for each in places if each.element.name.strip() and not each.element.rule]


def _subjects(design: Design) -> Iterator[Subject]:
    population, done = design.lowered.world.population, set()
    actors = [actor for scope in design.systems for actor in design.assembly(scope).actors.values()]
    for actor in (each for each in actors if is_drawn(each.object.behavior)):
        own = actor.object
        peers = population.instances_of(own.classifier) if own.classifier else []
        if len(peers) < 2 or own not in peers or any(each.behavior is not own.behavior for each in peers):
            yield Subject(actor, own.name, quoted(own.name))
        elif own.classifier not in done:
            done.add(own.classifier)
            yield Subject(actor, own.class_name, "x", own.class_name)
