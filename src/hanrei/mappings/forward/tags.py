"""Reads tagged values, from wherever a designer may put them, as the types that the notation gives."""

import re
from difflib import get_close_matches
from typing import Any

from hanrei.errors import suggestion
from hanrei.mappings.elements import contents, remove_node
from hanrei.mappings.forward.design import StereotypedDesign
from hanrei.metamodels import notation, uml
from hanrei.transforms.forward.structure.features import attributes_of


def plain_value(tag: notation.TagDefinition, text: str) -> Any:
    """Raises ValueError with what was expected."""
    text = text.strip().strip('"')
    if tag.type == "Integer" and not re.fullmatch(r"-?\d{1,9}", text):
        raise ValueError("a whole number")
    if tag.type == "Boolean" and text.lower() not in ("true", "false"):
        raise ValueError("true or false")
    if tag.type == "Enumeration" and text not in tag.literals:
        raise ValueError(" or ".join(tag.literals))
    return int(text) if tag.type == "Integer" else text.lower() == "true" if tag.type == "Boolean" else text


class TagReader:
    def __init__(self, design: StereotypedDesign) -> None:
        self.design, self.model = design, design.model
        self.named = {each.name: each for each in self.model.instances}
        self.arrows: dict[uml.Element, list[tuple[uml.Element, uml.ActivityEdge | None]]] = {}
        self.linked = {slot.feature for each in self.model.instances for slot in each.slots}
        self.read_flows: list[uml.ActivityEdge] = []
        for arrow in self.model.dependencies:
            self.arrows.setdefault(arrow.client, []).append((arrow.supplier, None))
        for edge in contents(self.model, uml.ActivityEdge):
            for end, other in ((edge.source, edge.target), (edge.target, edge.source)):
                if isinstance(other, uml.ObjectNode) and not _is_pin(other):
                    self.arrows.setdefault(_node_of(end), []).append((other, edge))

    def read(
        self, element: uml.Element, applied: dict[str, list[uml.Stereotype]]
    ) -> dict[str, dict[str, Any]]:
        definitions = self.design.book.stereotypes
        known = [tag.name for name in applied for tag in definitions[name].tags]
        for each in (each for name in applied for each in applied[name]):
            for tag in each.tags:
                # A team's own profile may have more tags than the domain reads.
                if tag.name not in known and (not each.profile or get_close_matches(tag.name, known)):
                    cause = f"«{each.name}» has no tag '{tag.name}'{suggestion(tag.name, known)}"
                    self.design.refuse(each.eContainer(), cause)
        return {
            name: {tag.name: self._value(element, name, tag, applied[name]) for tag in definitions[name].tags}
            for name in applied
        }

    def _value(
        self,
        element: uml.Element,
        stereotype: str,
        tag: notation.TagDefinition,
        applied: list[uml.Stereotype],
    ) -> Any:
        tagged = [
            (each.eContainer() is element, [value for value in found.values if value.text or value.element])
            for each in applied
            for found in each.tags
            if found.name == tag.name
        ]
        slot, default = self._attribute_values(element, tag.name)
        sources = [*(v for is_own, v in tagged if is_own), slot, *(v for _, v in tagged), default]
        values = next(filter(None, sources), [])
        subject = f"the tag '{tag.name}' of «{stereotype}»"
        if len(values) > 1:
            self.design.refuse(element, f"{subject} takes one value")
        elif tag.type == "Object":
            return self._object(element, stereotype, tag, values[0] if values else None)
        elif values or tag.default:
            text = tag.default
            if values:
                text = values[0].element.name if values[0].element else values[0].text
            try:
                return plain_value(tag, text)
            except ValueError as expected:
                self.design.refuse(element, f"{subject} must be {expected}, not '{text}'")
        elif not tag.isOptional and not isinstance(element, uml.Class):  # each object may give its own
            self.design.refuse(element, f"{subject} needs a value")
        return None

    def _attribute_values(self, element: uml.Element, name: str) -> tuple[list[uml.Value], list[uml.Value]]:
        """An attribute named like a tag stands for it: an object's slot, and the default."""
        owner = element.classifier if isinstance(element, uml.Instance) else element
        attribute = attributes_of(owner).get(name) if isinstance(owner, uml.Class) else None
        if attribute is None:
            return [], []
        slots = element.slots if isinstance(element, uml.Instance) else []
        given = [value for slot in slots if slot.feature is attribute for value in slot.values]
        return given, list(attribute.defaults)

    def _object(
        self, element: uml.Element, stereotype: str, tag: notation.TagDefinition, value: uml.Value | None
    ) -> uml.Element | None:
        """An object, or an attribute that refers to one: from the tag, an arrow, or the element's name."""
        what = f"a «{tag.stereotype}»" if tag.stereotype else "an object"
        if value is None:
            leaving = self.arrows.get(element, [])
            arrows = [(self._resolve(element, target, tag), edge) for target, edge in leaving]
            targets = list(dict.fromkeys(target for target, _ in arrows if target))
            self.read_flows += [edge for target, edge in arrows if target and edge]
            if len(targets) > 1:
                self.design.refuse(element, f"has arrows to both '{targets[0].name}' and '{targets[1].name}'")
            if targets:
                return targets[0]
        given: uml.Element | str = (value.element or value.text) if value else element.name
        if value is None and isinstance(element, uml.Transition) and not given and len(element.triggers) == 1:
            if found := self._resolve(element, element.triggers[0].name, tag):  # `«get» printer` as a label
                element.triggers.clear()
                return found
        elif value is None:
            given = re.sub(rf"(?i)^{re.escape(stereotype)}\b\s*", "", element.name).strip("() ;")
        found = self._resolve(element, given, tag)
        if found is not element and found is not None:
            return found
        if value or not (tag.isOptional or isinstance(element, uml.Class)):
            name = given if isinstance(given, str) else given.name
            candidates = [each.name for each in self.named.values() if self._fits(each, tag)]
            remedy = f"name {what} in the tag '{tag.name}', or by an arrow"
            cause = f"'{name}' is not {what}" if name else remedy
            self.design.refuse(element, f"«{stereotype}»: {cause}{suggestion(name, candidates)}")
        return None

    def _resolve(
        self, element: uml.Element, given: uml.Element | str, tag: notation.TagDefinition
    ) -> uml.Element | None:
        if len(parts := [part for part in self.named.values() if part.origin is given]) == 1:
            given = parts[0]
        if isinstance(given, uml.ObjectNode):
            name, _, class_name = given.name.partition(":")
            given = name.strip() or class_name
        candidates: list[uml.Element | None] = [] if isinstance(given, str) else [given]
        if isinstance(given, str):
            name = given.strip(' `"')
            attribute = attributes_of(self.design.class_of(element)).get(name)
            attribute = attribute if attribute in self.linked or name not in self.named else None
            classifiers = [classifier for classifier in self.model.classifiers if classifier.name == name]
            candidates = [attribute, self.named.get(name), *classifiers]
        for each in candidates:
            if isinstance(each, uml.Class) and len(objects := self.design.objects_of(each)) == 1:
                each = objects[0]
            if isinstance(each, uml.Instance | uml.Property) and self._fits(each, tag):
                return each
        return None

    def _fits(self, element: uml.Element, tag: notation.TagDefinition) -> bool:
        return not tag.stereotype or self.design.has(element, tag.stereotype)

    def remove_what_was_read(self) -> None:
        """An arrow that only names an object carries no token. One that is also the only way on stays."""
        for edge in sorted(dict.fromkeys(self.read_flows), key=lambda edge: _is_action(edge.source)):
            activity = edge.eContainer()
            others = [each for each in activity.edges if each is not edge]
            if _is_action(edge.source):
                is_needed = any(each.source is edge.target for each in others)
            else:
                has_other_way = any(_node_of(each.target) is _node_of(edge.target) for each in others)
                is_needed = not has_other_way and any(each.target is edge.source for each in others)
            if not is_needed:
                activity.edges.remove(edge)
                still_joined = {end for other in others for end in (other.source, other.target)}
                for end in (edge.source, edge.target):
                    if isinstance(end, uml.ObjectNode) and end not in still_joined:
                        remove_node(end)


def _is_pin(node: uml.ActivityNode) -> bool:
    return isinstance(node.eContainer(), uml.Action)


def _node_of(node: uml.ActivityNode) -> uml.ActivityNode:
    owner: uml.ActivityNode = node.eContainer() if node is not None and _is_pin(node) else node
    return owner


def _is_action(node: uml.ActivityNode) -> bool:
    return isinstance(_node_of(node), uml.Action)
