"""A copy of a generic run, with the designer's and the common element behind each lifeline and message."""

from typing import Any

from hanrei.mappings.domain import members
from hanrei.mappings.forward.generic import Generic
from hanrei.mappings.reverse.display import Display, DisplayRules
from hanrei.mappings.reverse.merging import Timeline
from hanrei.mappings.reverse.values import Values
from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import copy


class TracedRun:
    def __init__(self, run: i.Interaction, generic: Generic) -> None:
        self.run, self.generic = copy(run), generic
        self.values, self.timeline = Values(generic), Timeline(self.run)
        self.rules = DisplayRules(self.values)
        known = self.values.objects
        self.objects = {head: known[head.name] for head in self.run.lifelines if head.name in known}
        self.lifelines = {drawn: lifeline for lifeline, drawn in self.objects.items()}
        self.hidden: set[i.Lifeline] = set()
        self.generic_names = {message: message.name for message in self.run.messages}
        self._arguments = {message: list(message.arguments) for message in self.run.messages}

    def classifier(self, lifeline: i.Lifeline) -> uml.Class | None:
        instance = self.generic.of(self.objects[lifeline]) if lifeline in self.objects else None
        return instance.classifier if isinstance(instance, uml.Instance) else None

    def commons(self, lifeline: i.Lifeline) -> list[str]:
        return self.generic.commons_in(self.classifier(lifeline))

    def common_events(self, message: i.Message) -> list[tuple[str, str]]:
        """The common operations, triggers or signal that a message is; for a reply, that its call is."""
        name, commons = self.generic_names[message.answers or message], self.generic.book.commons
        owners = self.commons(message.sender if message.answers else message.receiver)
        found = [(owner, name) for owner in owners if name in members(commons[owner])["message"]]
        return found + ([(name, "")] if isinstance(commons.get(name), uml.Signal) else [])

    def about(self, kind: str, message: i.Message, subject: i.Lifeline) -> Display:
        arguments = [self.values.read(each) for each in self._arguments[message]]
        if isinstance(source := message.element, uml.Behavior):  # It stands for its transition or state.
            source = holder if isinstance(holder := source.eContainer(), uml.Transition | uml.State) else None
        return self.rules.display(
            kind,
            self.objects.get(subject),
            self.common_events(message),
            self.drawn(source),
            sender=self.objects.get(message.sender),
            receiver=self.objects.get(message.receiver),
            message=self.generic_names[message],
            arguments=arguments,
        )

    def drawn(self, element: Any) -> uml.Element | None:
        if not isinstance(element, uml.Element):
            return None
        return self.generic.drawn.get(element) or element.origin
