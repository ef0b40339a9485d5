"""The generic model while it is built, and the record of where its elements came from."""

import re
from collections.abc import Collection
from typing import Any, TypeVar

from hanrei.errors import suggestion
from hanrei.mappings.domain import is_only_named
from hanrei.mappings.elements import behavior_of, contents
from hanrei.mappings.evaluation import EvaluationError, name_needed
from hanrei.mappings.forward.navigation import RuleDesign
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import Copies, all_contents, copy, lineage
from hanrei.transforms.forward.structure.features import attributes_of

E = TypeVar("E", bound=uml.Element)
DATA_TYPES: dict[type, uml.DataTypeKind] = {bool: "boolean", int: "integer", str: "string"}


class Generic:
    def __init__(self, design: RuleDesign) -> None:
        self.design, self.book = design, design.book
        self._copies: Copies = {}
        self.model = copy(design.model, self._copies)
        self.drawn: dict[uml.Element, uml.Element] = {made: drawn for drawn, made in self._copies.items()}
        self.common: dict[uml.Element, tuple[str, str]] = {}  # a class or signal, or a member of one
        self.created: set[uml.Instance] = set()
        self._commons: dict[str, uml.Classifier] = {}
        self._cause: tuple[uml.Element, str] = design.model, ""
        self._add_commons()

    def of(self, drawn: E) -> E:
        made: E = self._copies.get(drawn, drawn)
        return made

    def replace(self, drawn: uml.Element, made: uml.Element) -> None:
        self._copies[drawn], self.drawn[made] = made, drawn

    def begin(self, element: uml.Element, rule: str) -> None:
        self._cause = element, rule

    def mark(self, made: E) -> E:
        """Records that the current rule made an element, and all in it that is new."""
        origin, rule = self._cause
        for each in (made, *all_contents(made)):
            if each is made or (each not in self.drawn and not each.rule):
                each.origin, each.rule = origin, rule
                each.file, each.line, each.id = origin.file, origin.line, ""
        return made

    def class_of(self, element: uml.Element) -> uml.Class:
        if (owner := self.design.class_of(element)) is None:
            raise EvaluationError("it belongs to no class")
        return self.of(owner)

    def objects_of(self, element: uml.Element) -> list[uml.Instance]:
        if isinstance(element, uml.Instance | uml.Slot):
            return [self.of(element if isinstance(element, uml.Instance) else element.eContainer())]
        return [self.of(each) for each in self.design.objects_of(self.design.class_of(element))]

    def name_within(self, place: uml.Element, element: uml.Element, parameters: Collection[str] = ()) -> str:
        """Where an attribute or a parameter hides an object, code reaches the object by a new attribute."""
        owner = self.design.class_of(place) if isinstance(element, uml.Instance) else None
        if not owner or element.name not in (*attributes_of(self.of(owner)), *parameters):
            return element.name
        self.declare(self.of(owner), alias := f"the object {element.name}", element)
        return alias

    def _add_commons(self) -> None:
        """Common classes are added as abstract ones. Their behaviours go to the classes that include them."""
        own = {each.name: each for each in self.model.classifiers}
        self.common_copies: Copies = {}
        for domain in self.book.domains:
            copies: Copies = {}
            for original in copy(domain.common, copies).classifiers:
                self._add_common(original, own, copies)
            self.common_copies.update(copies)
        for name, made in self._commons.items():
            if made.eContainer() is not self.model:
                while made.name in own and not isinstance(made, uml.DataType):
                    made.name += "_"
                self.model.classifiers.append(made)
            if isinstance(made, uml.Class):
                made.isAbstract, made.classifierBehavior = True, None
                if (main := self.common_copies.get(behavior_of(self.book.commons[name]))) in made.behaviors:
                    made.behaviors.remove(main)
        self._renamed = {name: made.name for name, made in self._commons.items() if made.name != name}
        for made in self._commons.values():
            self.rename_in_code(made)

    def _add_common(self, made: uml.Classifier, own: dict[str, uml.Classifier], copies: Copies) -> None:
        same = self._commons.get(made.name) if is_only_named(made) else None
        if isinstance(made, uml.Signal | uml.DataType) and type(own.get(made.name)) is type(made):
            same = own[made.name]
            if not same.attributes:
                same.attributes.extend(map(copy, made.attributes))
        if same is None:
            self._commons[made.name] = made
            for each in (made, *all_contents(made)):
                each.rule = "common"
            self.common[made] = made.name, ""
            self.common.update((attribute, (made.name, attribute.name)) for attribute in made.attributes)
            return
        for original in [original for original, twin in copies.items() if twin is made]:
            copies[original] = same
        for each in all_contents(made.eContainer()):
            for feature in ("type", "signal"):
                if getattr(each, feature, None) is made:
                    setattr(each, feature, same)
            if made in getattr(each, "generals", ()):
                each.generals.remove(made)
                each.generals.append(same)

    def rename_in_code(self, root: uml.Element) -> None:
        """A common class that had to give way to a designer's class of its name is still a local's type."""
        for each in contents(root, uml.OpaqueBehavior):
            for old, new in self._renamed.items():
                each.body = re.sub(rf"\b{re.escape(old)}(?=\s+\w+\s*=)", new.replace("\\", "\\\\"), each.body)

    def common_class(self, name: str) -> uml.Class:
        made = self._commons[name]
        assert isinstance(made, uml.Class)
        return made

    def commons_in(self, classifier: uml.Classifier | None) -> list[str]:
        return [self.common[each][0] for each in lineage(classifier) if each in self.common]

    def set(self, instance: uml.Instance, name: str, value: Any) -> None:
        attributes = attributes_of(instance.classifier)
        if name not in attributes:
            cause = f"'{instance.name}' has no attribute '{name}' yet{suggestion(name, attributes)}"
            raise EvaluationError(cause)
        attribute, items = attributes[name], value if isinstance(value, list) else [value]
        if isinstance(value, list) and attribute in self.common:
            attribute.lower = attribute.upper = max(attribute.upper, len(items), 2)
        for slot in [slot for slot in instance.slots if slot.feature is attribute]:
            instance.slots.remove(slot)
        values = [self.value(each, attribute) for each in items]
        instance.slots.append(self.mark(uml.Slot(feature=attribute, values=values)))

    def value(self, value: Any, attribute: uml.Property) -> uml.Value:
        if isinstance(value, uml.Element):
            return uml.Value(element=self.of(value))
        if isinstance(value, str):
            return uml.Value(text=f'"{value}"' if getattr(attribute.type, "kind", "") == "string" else value)
        return uml.Value(text="null" if value is None else str(value).lower())

    def declare(self, owner: uml.Class, name: str, value: Any) -> None:
        if (existing := attributes_of(owner).get(name)) is not None:
            if existing.rule:
                return
            raise name_needed(name, f"attribute of {owner.name}")
        attribute = uml.Property(name=name, lower=1, upper=1)
        if isinstance(value, uml.Instance):
            attribute.type = self.of(value).classifier
        elif isinstance(value, bool | int | str):
            kind = DATA_TYPES[type(value)]
            if same := [each for each in contents(self.model, uml.DataType) if each.kind == kind]:
                attribute.type = same[0]
            else:
                attribute.type = self.mark(uml.DataType(name=kind.title(), kind=kind))
                self.model.classifiers.append(attribute.type)
        else:
            raise EvaluationError(f"'{name}' must start as a number, a truth value, a text or an object")
        attribute.defaults.append(self.value(value, attribute))
        owner.attributes.append(self.mark(attribute))
