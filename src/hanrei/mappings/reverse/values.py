"""The objects' attributes at a point of a run, as display rules read them."""

import re
from typing import Any

from hanrei.mappings.effort import RuleEffort
from hanrei.mappings.evaluation import CONSTANTS
from hanrei.mappings.forward.generic import Generic
from hanrei.metamodels import uml
from hanrei.transforms.forward.structure.features import attributes_of

ASSIGNMENT = re.compile(r"(?P<name>.*?)(?:\[(?P<index>\d+)\])? = (?P<value>.*)", re.DOTALL)
ZEROS = {"integer": 0, "boolean": False}


class Values:
    """Objects are the designer's where there are such, so that their tags can be read too."""

    def __init__(self, generic: Generic) -> None:
        self.design, self.generic = generic.design, generic
        self.has, self.objects_with = self.design.has, self.design.objects_with
        self.effort = RuleEffort()
        self.objects = {each.name: generic.drawn.get(each, each) for each in generic.model.instances}
        self._values = {self.objects[each.name]: self._initial(each) for each in generic.model.instances}

    def member(self, element: uml.Element, name: str) -> Any:
        values = self._values.get(element, {})
        return values[name] if name in values else self.design.member(element, name)

    def snapshot(self) -> dict[uml.Element, dict[str, Any]]:
        return {owner: dict(values) for owner, values in self._values.items()}

    def assign(self, owner: uml.Element, text: str) -> str:
        """Takes in a note such as `x[1] = 3`, and returns the attribute's name."""
        found = ASSIGNMENT.fullmatch(text)
        if not found or owner not in self._values:
            return ""
        values, name, value = self._values[owner], found["name"], self.read(found["value"])
        if found["index"] is None or not isinstance(values.get(name), list):
            values[name] = value
        else:
            index = int(found["index"])
            items = values[name] + [None] * (index + 1 - len(values[name]))
            values[name] = [*items[:index], value, *items[index + 1 :]]
        return name

    def read(self, text: str) -> Any:
        if re.fullmatch(r"-?\d+", text):
            return int(text)
        return CONSTANTS[text] if text in CONSTANTS else self.objects.get(text.strip("`"), text.strip('"'))

    def _initial(self, instance: uml.Instance) -> dict[str, Any]:
        slots = {slot.feature: slot.values for slot in instance.slots}
        values = {}
        for name, attribute in attributes_of(instance.classifier).items():
            given = slots.get(attribute, attribute.defaults)
            drawn = self.generic.drawn
            items = [drawn.get(e.element, e.element) if e.element else self.read(e.text) for e in given]
            first_literal = next(iter(getattr(attribute.type, "literals", ())), None)
            zero = ZEROS.get(getattr(attribute.type, "kind", ""), first_literal)
            items += [zero] * (max(attribute.upper, 1) - len(items))
            values[name] = items[0] if attribute.upper in (0, 1) else items
        return values
