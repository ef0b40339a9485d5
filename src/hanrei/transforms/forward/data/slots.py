"""The variables that hold typed values."""

from hanrei.metamodels import uml
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, Const, Expr, Var
from hanrei.steps.statements import Fail, when
from hanrei.transforms.forward.control.program import Option, Program, choose, clear, put
from hanrei.transforms.forward.data.context import DataContext
from hanrei.transforms.forward.labels import Kind, label
from hanrei.transforms.forward.values import INTEGER, UNKNOWN, Type, Value


class Slot:
    """A variable of a type. Beside one that may hold an unknown value stands a flag that says so."""

    def __init__(
        self,
        context: DataContext,
        name: str,
        owner: str,
        kind: Type,
        element: uml.Element,
        initial: Value | None = None,
    ) -> None:
        """Without an initial value it is a temporary."""
        self.context, self.owner, self.type, self.element, self.title = context, owner, kind, element, name
        if initial is None:
            self.variable = context.temporary(name, owner, kind.high, kind.low)
        else:
            first = initial.expression
            start = first.value if isinstance(first, Const) and initial.unknown == FALSE else kind.start
            self.variable = context.variable(name, owner, kind.high, kind.low, start, kind.names)
            context.titles[self.variable.name] = name
        if kind.kind == "reference":
            context.references.add(self.variable.name)
        self.is_volatile = False  # a guard assigns it, so its value is never known
        self.flag: Var | None = None
        if initial is not None and initial.unknown != FALSE:
            self.flag = context.variable(f"{self.variable.name} unknown", owner, 1, initial=1)
        elif self.variable.name in context.unknown:
            make = context.temporary if initial is None else context.variable
            self.flag = make(f"{self.variable.name} unknown", owner, 1)

    @property
    def variables(self) -> list[Var]:
        return [self.variable, self.flag] if self.flag else [self.variable]

    @property
    def is_written(self) -> bool:
        return self.variable.name in self.context.stored

    @property
    def value(self) -> Value:
        is_unknown = self.is_volatile or self.type.kind == "opaque"
        return UNKNOWN if is_unknown else Value(self.variable, self.type, self.flag or FALSE)

    def check(self, value: Value, actor: str, element: uml.Element | None) -> Program:
        """Ends the run if the value does not fit."""
        if value.converted(self.type).unknown == TRUE:
            if value.unknown != TRUE and self.type.kind != "opaque":
                text = f"{self.title} is given a value of another type, and so becomes unknown"
                self.context.assume("no value", element or self.element, text)
            return ()
        is_narrower = self.type.low > value.type.low or self.type.high < value.type.high
        if not (is_narrower or self.type.is_declared_range) or self.type.kind in ("boolean", "opaque"):
            return ()
        text = f"{self.title} leaves its range {self.type.low}..{self.type.high}"
        fault = Fail(label(Kind.RANGE, actor, text, element=element, types=(INTEGER,)), (value.expression,))
        return when(e.all_of(e.negate(value.unknown), self.type.excludes(value.expression)), [fault])

    def encode(self, value: Value) -> list[Expr]:
        """What `variables` hold for the value, an unknown one included."""
        value = value.converted(self.type)
        if value.unknown != FALSE and self.flag is None and self.type.kind != "opaque":
            self.context.unknown.add(self.variable.name)  # the lowering runs again, with a flag
        held = e.either(value.unknown, Const(self.type.start), value.expression)
        return [held, value.unknown] if self.flag else [held]

    def store(self, value: Value, actor: str, element: uml.Element) -> Program:
        if self.type.kind == "opaque":
            return ()
        converted, choices = value.converted(self.type), self.context.types.choices(self.type)
        known = converted.expression if converted.unknown == FALSE else None
        self.context.stored[self.variable.name].add(known.value if isinstance(known, Const) else None)
        check = self.check(value, actor, element)
        if choices is None or converted.unknown == FALSE:
            return *check, *self.hold(value)
        options = [
            Option(TRUE, (put(self.variable, self.type.constant(n)),), f"{self.title} = {self.type.show(n)}")
            for n in choices
        ]
        plain = (put(self.variable, converted.expression),)
        return *check, *when(converted.unknown, choose(options), plain), *clear(self.variables[1:])

    def hold(self, value: Value) -> Program:
        """Stores a value that fits; an unknown one stays unknown."""
        encoded = self.encode(value)
        if self.flag is None:
            return (put(self.variable, encoded[0]),)
        # The flag's new value may depend on the variable's old one, and the other way round.
        blank = [put(self.variable, self.type.start), put(self.flag, 1)]
        return when(encoded[1], blank, [put(self.variable, encoded[0]), put(self.flag, 0)])
