"""The names by which the text refers to elements, whose own may be odd, empty or shared."""

import re
from collections import Counter
from collections.abc import Iterable

from hanrei.metamodels import uml
from hanrei.steps.graphs import grouped
from hanrei.views.plantuml_model.spelling import KEYWORDS, item, quoted, word


class Aliases(dict[uml.Element, str]):
    """Identifiers for one diagram's boxes: each element's name where that can be."""

    def __init__(self, elements: Iterable[uml.Element]) -> None:
        elements = list(elements)
        reserved = {element.name for element in elements}
        used: set[str] = set()
        numbers: Counter[str] = Counter()
        for element in elements:
            letters = (c if c.isalpha() and c <= "\uffff" or c in "0123456789" else "_" for c in element.name)
            plain = re.sub("_+", "_", "".join(letters)[:40]).strip("_")
            alias = stem = plain or getattr(element, "kind", "") or "unnamed"
            while alias in used or alias.lower() in KEYWORDS or alias != element.name and alias in reserved:
                numbers[stem] += 1
                alias = f"{stem}_{numbers[stem]}"
            used.add(alias)
            self[element] = alias

    def declared(self, element: uml.Element) -> str:
        alias = self[element]
        return alias if alias == element.name else f"{quoted(element.name)} as {alias}"


class Keys:
    """Names made unique with `@@2`."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._uses = Counter(set(reserved) | {""})

    def new(self, name: str) -> str:
        self._uses[name] += 1
        return word(name) + (f"@@{self._uses[name]}" if self._uses[name] > 1 else "")


class Names:
    def __init__(self, model: uml.Model) -> None:
        self.aliases = Aliases([*model.classifiers, *model.instances])
        self.generals = {general for each in model.classifiers for general in each.generals}
        self.keys: dict[uml.Element, str] = {}  # of attributes and operations, within their class
        self.diagrams: list[tuple[str, uml.Behavior, uml.Class | None]] = []
        drawn = (each for each in model.dependencies if each.supplier in self.aliases)
        self.dependencies = grouped(drawn, lambda dependency: dependency.client)
        self._references: dict[uml.Behavior, str] = {}
        classes = [each for each in model.classifiers if isinstance(each, uml.Class)]
        for classifier in model.classifiers:
            self._add_features(classifier.attributes)
        for owner in classes:
            self._add_features(owner.operations)
        # An effect that is spelt like a diagram's name would be read as that diagram.
        bodies = [each.body for each in model.eAllContents() if isinstance(each, uml.OpaqueBehavior)]
        reserved = [" ".join(re.split(r"\.|::", body)[-1].split()) for body in bodies]
        self.operations = {each.name for owner in classes for each in owner.operations}
        self._diagram_keys = Keys([*reserved, *self.operations])
        for owner in classes:
            self._add_roles(owner)
        holders: list[uml.Class | uml.Model] = [*classes, model]
        for holder in holders:
            for behavior in holder.behaviors:
                if not isinstance(behavior, uml.OpaqueBehavior):  # code gets a diagram only if it is called
                    self.reference(behavior, holder if isinstance(holder, uml.Class) else None)

    def _add_features(self, features: Iterable[uml.Element]) -> None:
        keys = Keys()
        self.keys.update({feature: keys.new(feature.name) for feature in features})

    def _add_roles(self, owner: uml.Class) -> None:
        alias = self.aliases[owner]
        if (main := owner.classifierBehavior) is not None:
            reference = alias if main.name == alias else f"{alias}.{self._diagram_keys.new(main.name)}"
            self._add(reference, "" if main.name == alias else " <<main>>", main, owner)
        for operation in owner.operations:
            if (method := operation.method) is not None and not isinstance(method, uml.OpaqueBehavior):
                renamed = "" if method.name == operation.name else f" <<name={word(method.name) or '[]'}>>"
                self._add(f"{alias}.{self.keys[operation]}", renamed, method, owner)

    def _add(self, reference: str, suffix: str, behavior: uml.Behavior, owner: uml.Class | None) -> None:
        self._references.setdefault(behavior, reference)
        self.diagrams.append((reference + suffix, behavior, owner))

    def reference(self, behavior: uml.Behavior, owner: uml.Class | None) -> str:
        """The name of the behaviour's diagram, which it is given now if it has none."""
        if behavior not in self._references:
            key = self._diagram_keys.new(behavior.name)
            if owner:
                self._add(f"{self.aliases[owner]}.{key}", "", behavior, owner)
            else:
                self._add(key, " <<standalone>>", behavior, None)
        return self._references[behavior]

    def feature(self, feature: uml.Element, seen_from: uml.Classifier | None) -> str:
        owner = feature.eContainer()
        return self.keys[feature] if owner is seen_from else f"{self.aliases[owner]}::{self.keys[feature]}"

    def value(self, value: uml.Value) -> str:
        if value.element is None:
            return item(value.text)
        return self.aliases[value.element] if value.element in self.aliases else word(value.element.name)
