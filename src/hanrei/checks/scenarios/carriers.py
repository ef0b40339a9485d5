"""The objects that a domain puts into links. To the designer, a message goes straight to the far end."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hanrei.languages import syntax as s
from hanrei.metamodels import uml
from hanrei.steps.statements import Label
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.world import World


class Link(NamedTuple):
    source: str
    target: str


class Carriers:
    def __init__(self, world: World) -> None:
        self._world, named = world, world.population.named
        self.links = {
            each.name: Link(slot.eContainer().name, target.name)
            for each in world.population.objects
            if isinstance(slot := each.element.origin, uml.Slot)
            and (target := slot.values[0].element)
            and each in named[slot.eContainer().name].links.get(slot.feature.name, ())
        }

    def as_drawn(self, told: Label) -> list[Label]:
        """A message is sent once, to the far end, and that is where it is received or lost."""
        if told.owner not in self.links:
            return [replace(told, peer=self.links[told.peer].target) if told.peer in self.links else told]
        target = self.links[told.owner].target
        if told.kind == Kind.FIRE:
            return [label(Kind.LOST, target, name) for name in self._dropped(told.element.element)]
        return [replace(told, owner=target)] if told.kind == Kind.LOST else []

    def _dropped(self, transition: uml.Transition) -> Iterator[str]:
        """The designer's signals that it takes and does not send on."""
        effect = transition.effect
        body = self._world.texts.effect(effect) if isinstance(effect, uml.OpaqueBehavior) else ()
        sent = {each.signal for each in s.nodes(body) if isinstance(each, s.Send)}
        for trigger in transition.triggers:
            if trigger.signal and trigger.signal.rule != "common" and trigger.name not in sent:
                yield trigger.name
