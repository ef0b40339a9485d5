"""Typed values, which may be unknown, and the slots that hold them. Each is an integer underneath."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hanrei.errors import InputError
from hanrei.metamodels import uml
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, INT_MAX, INT_MIN, TRUE, Const, Expr, Var
from hanrei.steps.statements import Fail, when
from hanrei.transforms.forward.control.program import Option, Program, choose, clear, put
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.structure.features import attributes_of, classes_of, role_name
from hanrei.transforms.forward.world import World

MAX_ENUMERATED = 256  # an open value of a larger type is kept as unknown
SHOWN_AS_UNKNOWN = INT_MIN


@dataclass(frozen=True)
class Type:
    kind: str  # boolean, integer, enumeration, string, reference, any (none declared) or opaque
    low: int = INT_MIN
    high: int = INT_MAX
    classifier: uml.Classifier | None = None
    names: Mapping[int, str] = field(default_factory=dict, compare=False)
    is_declared_range: bool = False

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("boolean", "integer", "any")

    @property
    def start(self) -> int:
        return 0 if self.low <= 0 <= self.high else self.low

    def constant(self, value: int) -> Const:
        return Const(value, self.names.get(value, ""))

    def show(self, value: int) -> str:
        return "?" if value == SHOWN_AS_UNKNOWN else self.names.get(value, str(int(value)))


BOOLEAN = Type("boolean", 0, 1, names={0: "false", 1: "true"})
INTEGER, ANY, OPAQUE = Type("integer"), Type("any"), Type("opaque", 0, 0)


@dataclass(frozen=True)
class Value:
    """`expression` may be evaluated only where `unknown` is false."""

    expression: Expr
    type: Type
    unknown: Expr = FALSE

    @property
    def shown(self) -> Expr:
        return e.either(self.unknown, Const(SHOWN_AS_UNKNOWN), self.expression)

    @property
    def truth(self) -> Truth:
        test = self.expression if self.type.kind == "boolean" else e.binary("!=", self.expression, e.ZERO)
        return Truth(e.any_of(self.unknown, test), e.all_of(e.negate(self.unknown), test))

    def converted(self, wanted: Type) -> Value:
        if wanted.kind == "boolean" and self.type.kind in ("integer", "any"):
            return Value(e.binary("!=", self.expression, e.ZERO), wanted, self.unknown)
        return Value(self.expression, wanted, self.unknown) if are_comparable(self.type, wanted) else UNKNOWN


UNKNOWN = Value(e.ZERO, OPAQUE, TRUE)


def are_comparable(one: Type, other: Type) -> bool:
    kinds = {one.kind, other.kind}
    if "opaque" in kinds:
        return False
    if kinds == {"enumeration"}:
        return one.classifier is other.classifier
    return (
        len(kinds) == 1
        or "any" in kinds
        or kinds <= {"boolean", "integer"}
        or kinds == {"integer", "enumeration"}
    )


@dataclass(frozen=True)
class Truth:
    """A condition that may be informal: it can be true where `may` holds, and is where `must` does."""

    may: Expr
    must: Expr

    @staticmethod
    def of(condition: Expr) -> Truth:
        return Truth(condition, condition)

    @property
    def is_formal(self) -> bool:
        return self.may == self.must

    @property
    def is_open(self) -> Expr:
        return FALSE if self.is_formal else e.all_of(self.may, e.negate(self.must))

    @property
    def value(self) -> Value:
        return Value(self.must, BOOLEAN, self.is_open)

    def __and__(self, other: Truth) -> Truth:
        return Truth(e.all_of(self.may, other.may), e.all_of(self.must, other.must))

    def __invert__(self) -> Truth:
        return Truth(e.negate(self.must), e.negate(self.may))

    @staticmethod
    def any(truths: Sequence[Truth], name: str = "") -> Truth:
        may, must = e.any_of(*(truth.may for truth in truths)), e.any_of(*(truth.must for truth in truths))
        if not name:
            return Truth(may, must)
        return (
            Truth.of(e.named(name, may))
            if may == must
            else Truth(e.named(f"may {name}", may), e.named(name, must))
        )


ALWAYS, NEVER = Truth.of(TRUE), Truth.of(FALSE)


class Types:
    def __init__(self, world: World, model: uml.Model) -> None:
        self.world = world
        self.classifiers = {each.name: each for each in model.classifiers}
        self.signals = {each.name: each for each in model.classifiers if isinstance(each, uml.Signal)}
        strings = {code: f'"{text}"' for text, code in world.texts.strings.items()}
        self.string = Type("string", 0, len(strings) - 1, names=strings)
        self._object_names = {0: "null"} | {each.number: each.name for each in world.population.objects}
        self.literals: dict[str, list[Value]] = {}
        for enumeration in (each for each in model.classifiers if isinstance(each, uml.Enumeration)):
            kind = self.of_classifier(enumeration)
            for code, name in kind.names.items():
                self.literals.setdefault(name, []).append(Value(kind.constant(code), kind))
        self._ranges = self._declared_ranges(model)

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
                return {"integer": INTEGER, "boolean": BOOLEAN, "string": self.string}.get(
                    classifier.kind, OPAQUE
                )
        return OPAQUE

    def of(self, feature: uml.Property, *owners: str) -> Type:
        """The type, with the range that the project file gives it under one of its owners' names."""
        keys = (f"{owner}.{role_name(feature)}" for owner in owners)
        return next(
            (self._ranges[key] for key in keys if key in self._ranges), self.of_classifier(feature.type)
        )

    def implicit(self, name: str, *owners: str) -> Type:
        return self.of(uml.Property(name=name), *owners)

    def choices(self, kind: Type) -> Sequence[int] | None:
        """Every value that an open one can be, if they are few."""
        if kind.kind == "reference":
            return [each.number for each in self.world.population.instances_of(kind.classifier)] or None
        is_small = kind.kind not in ("string", "opaque") and kind.high - kind.low < MAX_ENUMERATED
        return range(kind.low, kind.high + 1) if is_small else None

    def _declared_ranges(self, model: uml.Model) -> dict[str, Type]:
        project, objects = self.world.project, self.world.population.objects
        if not project.ranges:
            return {}
        owners = [
            *((each.name, each) for each in model.classifiers),
            *((o.name, o.classifier) for o in objects),
        ]
        known = {f"{owner}.{name}": p for owner, each in owners for name, p in attributes_of(each).items()}
        for operation in (op for _, each in owners for owner in classes_of(each) for op in owner.operations):
            known |= {f"{operation.name}.{parameter.name}": parameter for parameter in operation.parameters}
        for key in project.ranges:
            owner, _, name = key.rpartition(".")
            if key not in known:
                if name not in self.world.texts.assigned or owner not in dict(owners):
                    raise project.unknown_name("ranges", "attribute", key, known)
            elif self.of_classifier(known[key].type) not in (INTEGER, ANY, OPAQUE):
                raise InputError(project.problem("ranges", key, f"'{key}' is not an integer"))
        return {
            key: Type("integer", low, high, is_declared_range=True)
            for key, (low, high) in project.ranges.items()
        }


class Slot:
    """A variable of a type. Beside one that may hold an unknown value stands a flag that says so."""

    def __init__(
        self,
        world: World,
        name: str,
        owner: str,
        kind: Type,
        element: uml.Element,
        initial: Value | None = None,
    ) -> None:
        """Without an initial value it is a temporary."""
        self.world, self.owner, self.type, self.element, self.title = world, owner, kind, element, name
        if initial is None:
            self.variable = world.temporary(name, owner, kind.high, kind.low)
        else:
            first = initial.expression
            start = first.value if isinstance(first, Const) and initial.unknown == FALSE else kind.start
            self.variable = world.variable(name, owner, kind.high, kind.low, start, kind.names)
        if kind.kind == "reference":
            world.references.add(self.variable.name)
        self.flag: Var | None = None
        if initial is not None and initial.unknown != FALSE:
            self.flag = world.variable(f"{name} unknown", owner, 1, initial=1)
        elif self.variable.name in world.unknown:
            make = world.temporary if initial is None else world.variable
            self.flag = make(f"{name} unknown", owner, 1)

    @property
    def variables(self) -> list[Var]:
        return [self.variable, self.flag] if self.flag else [self.variable]

    @property
    def value(self) -> Value:
        return UNKNOWN if self.type.kind == "opaque" else Value(self.variable, self.type, self.flag or FALSE)

    def check(self, value: Value, actor: str, element: uml.Element | None) -> Program:
        """Ends the run if the value does not fit."""
        low, high = Const(self.type.low), Const(self.type.high)
        is_narrower = self.type.low > value.type.low or self.type.high < value.type.high
        if not (is_narrower or self.type.is_declared_range) or self.type.kind in ("boolean", "opaque"):
            return ()
        outside = e.any_of(e.binary("<", value.expression, low), e.binary(">", value.expression, high))
        text = f"{self.title} leaves its range {low.value}..{high.value}"
        fault = Fail(label(Kind.RANGE, actor, text, element=element, types=(INTEGER,)), (value.expression,))
        return when(e.all_of(e.negate(value.unknown), outside), [fault])

    def encode(self, value: Value) -> list[Expr]:
        """What `variables` hold for the value, an unknown one included."""
        value = value.converted(self.type)
        if value.unknown != FALSE and self.flag is None and self.type.kind != "opaque":
            self.world.unknown.add(self.variable.name)  # the lowering runs again, with a flag
        return [e.either(value.unknown, Const(self.type.start), value.expression), value.unknown][
            : len(self.variables)
        ]

    def store(self, value: Value, actor: str, element: uml.Element) -> Program:
        if self.type.kind == "opaque":
            return ()
        converted, choices = value.converted(self.type), self.world.types.choices(self.type)
        check = self.check(value, actor, element) if converted.unknown != TRUE else ()
        if choices is None or converted.unknown == FALSE:
            return *check, *self._set(self.encode(value))
        options = [
            Option(
                TRUE,
                (put(self.variable, self.type.constant(choice)),),
                f"{self.title} = {self.type.show(choice)}",
            )
            for choice in (choices if converted.unknown != FALSE else ())
        ]
        known = (put(self.variable, converted.expression),)
        return *check, *when(converted.unknown, choose(options), known), *clear(self.variables[1:])

    def _set(self, encoded: list[Expr]) -> Program:
        if self.flag is None:
            return (put(self.variable, encoded[0]),)
        # The flag's new value may depend on the variable's old one, and the other way round.
        return when(
            encoded[1],
            [put(self.variable, self.type.start), put(self.flag, 1)],
            [put(self.variable, encoded[0]), put(self.flag, 0)],
        )
