"""Turns connectors, ports and arrows that carry a link's stereotype into links between objects."""

from collections.abc import Callable
from dataclasses import dataclass

from hanrei.mappings.elements import contents
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.metamodels.traversal import copy
from hanrei.transforms.forward.structure.features import attributes_of
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.structure.wiring import Wiring


def link(instance: uml.Instance, role: str, others: list[uml.Instance]) -> uml.Slot:
    feature = attributes_of(instance.classifier).get(role)
    if feature is None:
        feature = uml.Property(name=role, type=others[0].classifier, lower=0, upper=len(others))
        instance.classifier.attributes.append(feature)
    feature.name = role
    slot = next((slot for slot in instance.slots if slot.feature is feature), None)
    if slot is None:
        instance.slots.append(slot := uml.Slot(feature=feature, file=instance.file, line=instance.line))
    slot.values.clear()
    slot.values.extend([uml.Value(element=other) for other in others])
    return slot


@dataclass
class LinkMaker:
    model: uml.Model
    wiring: Wiring
    instances: dict[Object, uml.Instance]
    is_for_links: Callable[[uml.Stereotype], bool]

    def make(self) -> None:
        connectors = contents(self.model, uml.Connector)
        marked = [each for each in connectors if any(self._marks(each, end) for end in each.ends)]
        kept = {end.role: each for each in connectors if each not in marked for end in each.ends}
        for connector in marked:
            for port in (end.role for end in connector.ends if isinstance(end.role, uml.Port)):
                if port in kept:
                    cause = f"every connector at a port '{port.name}' must be a link, or none"
                    raise refusal(kept[port], cause)
            self._from_connector(connector)
        for connector in connectors:
            # One between parts is in the slots by now, and would otherwise lead round what a rule puts in.
            if connector in marked or not any(isinstance(end.role, uml.Port) for end in connector.ends):
                connector.eContainer().connectors.remove(connector)
        for arrow in self.model.dependencies:
            self._from_arrow(arrow)
        self._refuse_loose_ends()

    def _marks(self, connector: uml.Connector, end: uml.ConnectorEnd) -> list[uml.Stereotype]:
        """Those of a port are for what is sent through it."""
        on_port = end.role.stereotypes if isinstance(end.role, uml.Port) else []
        return list(filter(self.is_for_links, (*on_port, *connector.stereotypes)))

    def _from_connector(self, connector: uml.Connector) -> None:
        ends = list(connector.ends)
        if len(ends) != 2 or any(isinstance(end.role, uml.Port) and not end.partWithPort for end in ends):
            raise refusal(connector, "as a link it must join two parts, or a port of each")
        for near, far in (ends, ends[::-1]):
            part = near.partWithPort or near.role
            for owner in (one for one in self.instances if one.element is part):
                for role, others in self._roles(connector, owner, near, far):
                    slot = link(self.instances[owner], role, [self.instances[other] for other in others])
                    slot.file, slot.line = connector.file, connector.line
                    slot.stereotypes.extend([copy(mark) for mark in self._marks(connector, near)])

    def _roles(
        self, connector: uml.Connector, owner: Object, near: uml.ConnectorEnd, far: uml.ConnectorEnd
    ) -> list[tuple[str, list[Object]]]:
        if not isinstance(port := near.role, uml.Port):
            beyond = far.partWithPort or far.role
            links = owner.links.items()
            return [(role, others) for role, others in links if beyond in [each.element for each in others]]
        destinations = self.wiring.destinations(owner, port)
        if len(destinations) != 1:
            raise refusal(connector, f"its port '{port.name}' must lead to exactly one object")
        if port.eContainer() is not None:
            _port_to_attribute(port, connector)
        return [(port.name, [destinations[0].object])]

    def _from_arrow(self, arrow: uml.Dependency) -> None:
        if not (marks := list(filter(self.is_for_links, arrow.stereotypes))):
            return
        slots = [
            slot
            for instance in self.model.instances
            if arrow.client in (instance, instance.classifier)
            for slot in instance.slots
            for target in (value.element for value in slot.values)
            if isinstance(target, uml.Instance) and arrow.supplier in (target, target.classifier)
        ]
        if not slots:
            raise refusal(arrow, f"«{marks[0].name}» needs a link between the objects; draw one instead")
        for slot in slots:
            slot.stereotypes.extend([copy(each) for each in marks])

    def _refuse_loose_ends(self) -> None:
        for instance in self.model.instances:
            linked = {slot.feature for slot in instance.slots if slot.values and slot.values[0].element}
            attributes = attributes_of(instance.classifier).values()
            for feature in (attribute for attribute in attributes if attribute not in linked):
                for mark in filter(self.is_for_links, feature.stereotypes):
                    cause = f"it is a «{mark.name}», but in '{instance.name}' it leads to no object"
                    raise refusal(feature, cause)


def _port_to_attribute(port: uml.Port, connector: uml.Connector) -> None:
    """This keeps the meaning as long as no trigger tells the port's signals from those of another port."""
    owner = port.eContainer()
    triggers = [trigger for trigger in contents(owner.eContainer(), uml.Trigger) if port in trigger.ports]
    for trigger in triggers:
        namesakes = [own for own in contents(owner, uml.Trigger) if own.name == trigger.name and own.ports]
        if any(list(each.ports) != [port] for each in (trigger, *namesakes)):
            cause = f"{owner.name} takes '{trigger.name}' from several ports; rename one signal"
            raise refusal(connector, cause)
    for trigger in triggers:
        trigger.ports.clear()
    owner.attributes.remove(port)
    owner.attributes.append(uml.Property(name=port.name, lower=0, upper=1, file=port.file, line=port.line))
