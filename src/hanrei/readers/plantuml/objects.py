"""Objects, their slots, and links as slots."""

import re

from hanrei.metamodels import uml
from hanrei.metamodels.describe import default_role
from hanrei.metamodels.traversal import lineage
from hanrei.readers import text
from hanrei.readers.plantuml import marks
from hanrei.readers.plantuml.catalog import Catalog
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import Mark
from hanrei.readers.plantuml.relations import Relation

_LITERALS = {"Integer": r"-?\d+", "Boolean": "true|false", "String": text.QUOTED, "Real": r"-?\d+\.\d+"}


def declare_object(alias: str, shown: str, applied: list[Mark], line: TextLine, catalog: Catalog) -> None:
    name, class_name = text.cut(shown, ":")
    name = name or alias.strip('": ')
    earlier = catalog.instances.get(text.key(alias))
    if earlier and (alias == shown or earlier.name == text.name(name)):
        if class_name and catalog.class_named(class_name) is not earlier.classifier:
            raise line.error(f"'{earlier.name}' is declared with another class on line {earlier.line}")
        catalog.decorate(earlier, applied)
        return
    if class_name:
        classifier = catalog.classifier(class_name, line)
    elif as_stereotype := next((mark for mark in applied if catalog.class_named(mark.name)), None):
        classifier = catalog.classifier(as_stereotype.name, line)
        applied.remove(as_stereotype)
    else:
        classifier = catalog.classifier(name, line)
    if not isinstance(classifier, uml.Class):
        raise line.error(f"'{classifier.name}' is not a class, so it cannot have objects")
    instance = uml.Instance(name=text.name(name), classifier=classifier, **line.place)
    catalog.model.instances.append(catalog.decorate(instance, applied))
    catalog.instances[text.key(alias)] = instance
    if text.key(name) not in catalog.classifiers:
        catalog.instances.setdefault(text.key(name), instance)


def read_slot(instance: uml.Instance, line: TextLine, catalog: Catalog) -> None:
    applied, raw = marks.leading(line.text, line)
    if not raw:
        catalog.decorate(instance, applied)
        return
    if "=" not in raw:
        raise line.not_understood("as a slot, `attribute = value`")
    name, value = text.cut(raw.rstrip(";"), "=")
    name = name if "::" in name else text.cut(name, ":")[0]
    owner, values = instance.classifier, text.items(value)
    if owner in catalog.undeclared and not catalog.feature(owner, name, uml.Property) and values:
        size = len(values)
        attribute = uml.Property(name=text.name(name), lower=size, upper=size, **line.place)
        attribute.type = _type_of(values[0], line, catalog)
        catalog.add_feature(owner, text.key(name), attribute)
    attribute = catalog.attribute(owner, name, line)
    slot = catalog.decorate(_slot(instance, attribute, line, catalog), applied)
    slot.values.extend(catalog.value(each, line, attribute.type) for each in values)


def _type_of(value: str, line: TextLine, catalog: Catalog) -> uml.Classifier | None:
    if instance := catalog.instances.get(text.key(value)):
        return instance.classifier
    names = (name for name, pattern in _LITERALS.items() if re.fullmatch(pattern, value))
    return next((catalog.type_named(name, line) for name in names), None)


def _slot(instance: uml.Instance, attribute: uml.Property, line: TextLine, catalog: Catalog) -> uml.Slot:
    if (instance, attribute) not in catalog.slots:
        instance.slots.append(slot := uml.Slot(feature=attribute, **line.place))
        catalog.slots[instance, attribute] = slot
    return catalog.slots[instance, attribute]


def read_link(relation: Relation, catalog: Catalog) -> None:
    """Fills the attributes that can hold the other object. If neither class has one, the link declares it."""
    line = relation.line
    ways = []
    for start, end, role in relation.navigable():
        holder, held = catalog.instances[text.key(start.name)], catalog.instances[text.key(end.name)]
        label = role or (relation.label if text.is_identifier(relation.label) else "")
        attribute = _holding_attribute(holder, held, label, bool(end.role), line, catalog)
        ways.append((holder, held, role, attribute))
    is_declared = any(attribute and attribute not in catalog.links for *_, attribute in ways)
    for holder, held, role, attribute in ways:
        if attribute is None:
            if is_declared and not role:
                continue
            role = role or default_role(held.classifier.name)
            attribute = uml.Property(name=text.name(role), type=held.classifier, lower=0, **line.place)
            catalog.links.add(attribute)
            catalog.add_feature(holder.classifier, text.key(role), attribute)
        slot = catalog.decorate(_slot(holder, attribute, line, catalog), relation.marks)
        if slot not in catalog.contents:
            catalog.contents[slot] = {value.text for value in slot.values}
        if catalog.contents[slot].isdisjoint((held, held.name)):
            catalog.contents[slot].add(held)
            slot.values.append(uml.Value(element=held, **line.place))
        if attribute in catalog.links:
            attribute.upper = max(attribute.upper, len(slot.values))
        elif 0 <= attribute.upper < len(slot.values):
            raise line.error(f"'{holder.name}.{attribute.name}' holds at most {attribute.upper}")


def _holding_attribute(
    holder: uml.Instance, held: uml.Instance, label: str, is_role: bool, line: TextLine, catalog: Catalog
) -> uml.Property | None:
    owner = holder.classifier
    named = catalog.feature(owner, label or default_role(held.classifier.name), uml.Property)
    if named and (label or named in catalog.links):
        return named
    fitting = catalog.of_types(owner, lineage(held.classifier))
    if is_role and fitting:
        return catalog.attribute(owner, label, line)
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    for slot in holder.slots:
        if held in catalog.contents.get(slot, ()):
            return slot.feature
    names = " or ".join(each.name for each in fitting)
    raise line.error(f"'{holder.name}' could hold '{held.name}' as {names}; name the role at that end")
