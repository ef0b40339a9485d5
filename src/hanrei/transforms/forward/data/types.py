"""The types that a model declares, with the ranges that the project file gives them."""

from collections.abc import Sequence

from hanrei.errors import InputError
from hanrei.metamodels import uml
from hanrei.readers.project import Project
from hanrei.transforms.forward.data.texts import Texts
from hanrei.transforms.forward.structure.features import attributes_of, operations_of, role_name
from hanrei.transforms.forward.structure.objects import Population
from hanrei.transforms.forward.values import ANY, BOOLEAN, INTEGER, MAX_ENUMERATED, OPAQUE, Type, Value


class Types:
    def __init__(self, population: Population, project: Project, texts: Texts) -> None:
        self._population, model = population, population.model
        self.classifiers = {each.name: each for each in model.classifiers}
        self.signals = {each.name: each for each in model.classifiers if isinstance(each, uml.Signal)}
        strings = {code: f'"{text}"' for text, code in texts.strings.items()}
        self.string = Type("string", 0, len(strings) - 1, names=strings)
        self._object_names = {0: "null"} | {member.number: member.name for member in population.objects}
        self.literals: dict[str, list[Value]] = {}
        for enumeration in (each for each in model.classifiers if isinstance(each, uml.Enumeration)):
            kind = self.of_classifier(enumeration)
            for code, name in kind.names.items():
                self.literals.setdefault(name, []).append(Value(kind.constant(code), kind))
        self._ranges = self._declared_ranges(project, texts) if project.ranges else {}

    def reference(self, classifier: uml.Classifier | None) -> Type:
        return Type("reference", 0, len(self._object_names) - 1, classifier, self._object_names)

    def of_classifier(self, classifier: uml.Classifier | None) -> Type:
        match classifier:
            case None:
                return ANY
            case uml.Enumeration() if classifier.literals:
                names = dict(enumerate(classifier.literals))
                return Type("enumeration", 0, len(names) - 1, classifier, names)
            case uml.Class():
                return self.reference(classifier)
            case uml.DataType():
                primitives = {"integer": INTEGER, "boolean": BOOLEAN, "string": self.string}
                return primitives.get(classifier.kind, OPAQUE)
        return OPAQUE

    def of(self, feature: uml.Property, *owners: str) -> Type:
        """The type, with the range that the project file gives it under one of its owners' names."""
        keys = (f"{owner}.{role_name(feature)}" for owner in owners)
        return next(filter(None, map(self._ranges.get, keys)), None) or self.of_classifier(feature.type)

    def choices(self, kind: Type) -> Sequence[int] | None:
        """Every value that an open one can be, if they are few."""
        if kind.kind == "reference":
            return [each.number for each in self._population.instances_of(kind.classifier)] or None
        is_small = kind.kind not in ("string", "opaque") and kind.high - kind.low < MAX_ENUMERATED
        return range(kind.low, kind.high + 1) if is_small else None

    def _declared_ranges(self, project: Project, texts: Texts) -> dict[str, Type]:
        model, objects = self._population.model, self._population.objects
        owners: list[tuple[str, uml.Classifier | None]] = [(kind.name, kind) for kind in model.classifiers]
        owners += [(instance.name, instance.classifier) for instance in objects]
        known = {f"{owner}.{name}": p for owner, each in owners for name, p in attributes_of(each).items()}
        for operation in (op for _, each in owners for op in operations_of(each)):
            known |= {f"{operation.name}.{parameter.name}": parameter for parameter in operation.parameters}
        for key in project.ranges:
            owner, _, name = key.rpartition(".")
            if key not in known:
                if name not in texts.assigned or owner not in dict(owners):
                    raise project.unknown_name("ranges", "attribute", key, known)
            elif self.of_classifier(known[key].type) not in (INTEGER, ANY, OPAQUE):
                raise InputError(project.problem("ranges", key, f"'{key}' is not an integer"))
        ranges = project.ranges.items()
        return {key: Type("integer", low, high, is_declared_range=True) for key, (low, high) in ranges}
