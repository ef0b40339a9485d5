"""Rules speak of objects and links. Parts, connectors and the project file's tables are turned into them."""

from __future__ import annotations

from collections.abc import Callable

from hanrei.errors import refusal
from hanrei.mappings.elements import contents, copy, name_behaviors
from hanrei.metamodels import uml
from hanrei.readers.project import Project
from hanrei.transforms.forward.data.texts import Texts, one_line
from hanrei.transforms.forward.structure.features import attributes_of
from hanrei.transforms.forward.structure.objects import Object, Population
from hanrei.transforms.forward.structure.wiring import Address, Wiring

IsOurs = Callable[[uml.Stereotype], bool]


def make_objects(model: uml.Model, project: Project, is_ours: IsOurs) -> None:
    """Afterwards the project's objects, links and formal texts are all in the model."""
    population = Population(model, project)
    for each in population.behaviors.classes:
        is_marked = (
            any(map(is_ours, each.stereotypes)) and not each.isAbstract and not population.instances_of(each)
        )
        if is_marked and not any(each in other.generals for other in population.behaviors.classes):
            population.add(each.name, each, each)
    wiring = Wiring(population, Texts(model, population.behaviors, project).assigned)
    _write_formal_texts(model, project)
    name_behaviors(model)
    instances = {
        each: _instance(model, each, is_ours)
        for each in population.objects
        if each.classifier and not isinstance(each.element, uml.Behavior)
    }
    for owner, instance in instances.items():
        for role, others in (owner.parts | owner.links).items():
            if linked := [instances[each] for each in others if each in instances]:
                _link(instance, role, linked)
    for connector in contents(model, uml.Connector):
        if marks := list(filter(is_ours, connector.stereotypes)):
            _connector_to_links(connector, marks, wiring, instances)
    model.guesses.extend(
        uml.Guess(kind=each.kind, name=each.element, text=each.text, file=each.file, line=each.line)
        for each in population.assumptions.all
    )


def _write_formal_texts(model: uml.Model, project: Project) -> None:
    formal = {one_line(informal): text for informal, text in project.formal.items()}
    for each in model.eAllContents() if formal else ():
        if isinstance(each, uml.OpaqueBehavior | uml.OpaqueAction | uml.Constraint):
            each.body = formal.get(one_line(each.body.strip() or each.name), each.body)
        elif isinstance(each, uml.Trigger) and each.kind == "change":
            each.expression = formal.get(one_line(each.expression or each.name), each.expression)


def _instance(model: uml.Model, each: Object, is_ours: IsOurs) -> uml.Instance:
    drawn = each.element
    if isinstance(drawn, uml.Instance):
        drawn.name = each.name
        return drawn
    assert each.classifier is not None
    made = uml.Instance(
        name=each.name, classifier=each.classifier, origin=drawn, file=drawn.file, line=drawn.line
    )
    if isinstance(drawn, uml.Property):
        made.stereotypes.extend([copy(mark) for mark in drawn.stereotypes if is_ours(mark)])
    model.instances.append(made)
    return made


def _link(instance: uml.Instance, role: str, others: list[uml.Instance]) -> uml.Slot:
    feature = attributes_of(instance.classifier).get(role)
    if feature is None:
        feature = uml.Property(name=role, type=others[0].classifier, lower=0, upper=len(others))
        instance.classifier.attributes.append(feature)
    feature.name = role
    slot = next((each for each in instance.slots if each.feature is feature), None)
    if slot is None:
        instance.slots.append(slot := uml.Slot(feature=feature, file=instance.file, line=instance.line))
    slot.values.clear()
    slot.values.extend([uml.Value(element=each) for each in others])
    return slot


def _connector_to_links(
    connector: uml.Connector,
    marks: list[uml.Stereotype],
    wiring: Wiring,
    instances: dict[Object, uml.Instance],
) -> None:
    """A link in each direction takes the connector's place, and a port becomes that link's role."""
    slots = []
    for near, far in (connector.ends, connector.ends[::-1]) if len(connector.ends) == 2 else ():
        for owner in (each for each in instances if each.element is (near.partWithPort or near.role)):
            beyond = far.partWithPort or far.role
            if isinstance(near.role, uml.Port):
                slots.append(_port_to_link(connector, Address(owner, near.role), wiring, instances))
                continue
            for role, others in owner.links.items():
                if any(each.element is beyond and each.parent is owner.parent for each in others):
                    slots.append(_link(instances[owner], role, [instances[each] for each in others]))
    if not slots or any(isinstance(end.role, uml.Port) and not end.partWithPort for end in connector.ends):
        raise refusal(connector, f"«{marks[0].name}» must join two parts, or a port of each")
    for slot in slots:
        slot.file, slot.line = connector.file, connector.line
        slot.stereotypes.extend([copy(each) for each in marks])
    connector.eContainer().connectors.remove(connector)


def _port_to_link(
    connector: uml.Connector, address: Address, wiring: Wiring, instances: dict[Object, uml.Instance]
) -> uml.Slot:
    owner, port = address
    assert port is not None and owner.classifier is not None
    destinations, names = wiring.destinations(owner, port), [each.name for each in connector.stereotypes]
    if len(destinations) != 1:
        raise refusal(connector, f"its port '{port.name}' must lead to exactly one object")
    if port.eContainer() is not None:
        wires = [
            end.eContainer()
            for end in contents(instances[owner].eContainer(), uml.ConnectorEnd)
            if end.role is port
        ]
        if any([each.name for each in wire.stereotypes] != names for wire in wires):
            raise refusal(connector, f"every connector at a port '{port.name}' needs the same stereotype")
        _forget_port(owner.classifier, port, connector)
    slot = _link(instances[owner], port.name, [instances[destinations[0].object]])
    slot.feature.type = None
    return slot


def _forget_port(owner: uml.Class, port: uml.Port, connector: uml.Connector) -> None:
    """This keeps the meaning as long as no trigger tells the port's signals from those of another port."""
    triggers = contents(owner, uml.Trigger)
    own = [each for each in triggers if port in each.ports]
    for trigger in own:
        if any(each.name == trigger.name and list(each.ports) != [port] for each in triggers):
            raise refusal(
                connector, f"{owner.name} takes '{trigger.name}' from several ports; rename one signal"
            )
    for trigger in own:
        trigger.ports.clear()
    port.eContainer().attributes.remove(port)
