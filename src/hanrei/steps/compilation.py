"""Turns guards and effects into Python functions, whose source holds none of the user's text."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, NamedTuple, cast

from hanrei.steps import expressions as e
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Label, Statement, Take
from hanrei.steps.system import System

# Python refuses 100 levels of indentation and 200 of brackets; what lies deeper becomes a function.
DEEPEST = 50
SHARED_CONJUNCTS = 5
FEWEST_FOR_TABLE = 8

# The variables' values, then a tuple of events for each queue.
State = tuple[Any, ...]


class Event(NamedTuple):
    label: Label
    values: tuple[int, ...]


# Given a state, a list for events, and the numbers of the labels to add to it. None after a Fail.
CompiledEffect = Callable[[State, list[Event], Container[int]], State | None]
_Guards = list[tuple[tuple[e.Expr, ...], int]]  # the conjuncts still to test, and the step's id


class Compiler:
    def __init__(self, system: System) -> None:
        self._system = system
        names = [variable.name for variable in system.variables] + [queue.name for queue in system.queues]
        self.position = {name: index for index, name in enumerate(names)}
        self._queues = {queue.name: queue for queue in system.queues}
        self._globals: dict[str, Any] = {"Event": Event}
        self._names: dict[object, str] = {}
        self._labels: dict[Label, int] = {}

    def label_number(self, label: Label) -> int:
        return self._labels.setdefault(label, len(self._labels))

    def expression(self, expression: e.Expr) -> Callable[[State], int]:
        return cast(Callable[[State], int], self._define("s", [f"return {self._number(expression)}"]))

    def effect(self, effect: Effect) -> CompiledEffect:
        body = ["s = list(s)", *self._statements(effect), "return tuple(s)"]
        return cast(CompiledEffect, self._define("s, events, watched", body))

    def enabled(self) -> Callable[[State], list[int]]:
        guards = [(e.conjuncts(step.guard), step.id) for step in self._system.steps]
        body = ["found = []", *self._tests(guards, SHARED_CONJUNCTS), "return found"]
        return cast(Callable[[State], list[int]], self._define("s", body))

    def ready_index(self, queue: str) -> Callable[[State], int]:
        return cast(Callable[[State], int], self._globals[self._first_ready(queue)])

    def _define(self, parameters: str, body: Iterable[str]) -> Any:
        local: dict[str, Any] = {}
        exec("\n ".join([f"def function({parameters}):", *body]), self._globals, local)
        return local["function"]

    def _global(self, value: object) -> str:
        name = f"g{len(self._globals)}"
        self._globals[name] = value
        return name

    def _shared(self, key: object, make: Callable[[], object]) -> str:
        if key not in self._names:
            self._names[key] = self._global(make())
        return self._names[key]

    def _tests(self, guards: _Guards, levels: int) -> Iterator[str]:
        """Guards that start alike share the test of their first conjuncts."""
        groups: dict[e.Expr, _Guards] = {}
        for tests, step in guards:
            if tests and levels and len(guards) > 1:
                groups.setdefault(tests[0], []).append((tests[1:], step))
            else:
                yield f"if {self._source(e.all_of(*tests))}: found.append({step})"
        cases: dict[e.Expr, dict[int, e.Expr]] = {}
        for test in groups:
            match test:
                case e.Op("==", (subject, e.Const(value))):
                    cases.setdefault(subject, {})[value] = test
        for subject, tests_by_value in cases.items():
            if len(tests_by_value) >= FEWEST_FOR_TABLE:
                table = {
                    value: self._define("s, found", self._tests(groups.pop(test), levels - 1))
                    for value, test in tests_by_value.items()
                }
                yield f"if case := {self._global(table)}.get({self._source(subject)}): case(s, found)"
        for test, members in groups.items():
            yield f"if {self._source(test)}:"
            yield from (f" {line}" for line in self._tests(members, levels - 1))

    def _first_ready(self, queue: str) -> str:
        def make() -> object:
            deferred = self._source(self._queues[queue].deferred)
            loop = [f"for event in s[{self.position[queue]}]:", f" if not {deferred}: break", " index += 1"]
            return self._define("s", ["index = 0", *loop, "return index"])

        return self._shared(("first ready", queue), make)

    def _ready_count(self, queue: str) -> str:
        def make() -> object:
            deferred, events = self._source(self._queues[queue].deferred), f"s[{self.position[queue]}]"
            return self._define("s", [f"return sum([not {deferred} for event in {events}])"])

        return self._shared(("ready count", queue), make)

    def _named(self, body: e.Expr) -> object:
        """A function for a Named expression. If it uses others, it caches its last value, since a chain of
        them could otherwise take exponential time."""
        if not any(isinstance(part, e.Named) for part in e.parts([body])):
            return self.expression(body)
        last = self._global([None, 0])
        update = f"if s is not {last}[0]: s = tuple(s); {last}[:] = s, {self._number(body)}"
        return self._define("s", [update, f"return {last}[1]"])

    def _number(self, expression: e.Expr) -> str:
        """Source that gives an int, never a bool, which would show in states and events."""
        return f"+{self._source(expression)}" if isinstance(expression, e.Op) else self._source(expression)

    def _source(self, expression: e.Expr, depth: int = 0) -> str:
        match expression:
            case e.Const(value):
                return f"({value:d})"
            case e.Var(name):
                return f"s[{self.position[name]}]"
            case e.Field(field):
                return f"event[{field}]"
            case e.Named():
                return f"{self._shared(expression, lambda: self._named(expression.body))}(s)"
            case e.Length(queue, ready_only):
                events, deferred = f"s[{self.position[queue]}]", self._queues[queue].deferred
                if ready_only and deferred != e.FALSE:
                    return f"({self._ready_count(queue)}(s) if {events} else 0)"
                return f"len({events})"
            case e.Head(queue, field):
                events = f"s[{self.position[queue]}]"
                if self._queues[queue].deferred == e.FALSE:
                    return f"({events}[0][{field}] if {events} else 0)"
                is_ready = f"{events} and (i := {self._first_ready(queue)}(s)) < len({events})"
                return f"({events}[i][{field}] if {is_ready} else 0)"
            case e.Op(symbol, operands):
                if depth < DEEPEST:
                    return self._operation(symbol, [self._source(operand, depth + 1) for operand in operands])
                needs = "s, event" if any(isinstance(p, e.Field) for p in e.parts(operands)) else "s"
                return f"{self._global(self._define(needs, [f'return {self._source(expression)}']))}({needs})"

    def _operation(self, symbol: str, operands: list[str]) -> str:
        if symbol == "!":
            return f"(not {operands[0]})"
        if symbol == "?:":
            return "({1} if {0} else {2})".format(*operands)
        if symbol in ("/", "%") or symbol.startswith("fits"):
            return f"{self._shared(symbol, lambda: e.BINARY[symbol])}({', '.join(operands)})"
        word = {"&&": "and", "||": "or"}.get(symbol, symbol)
        return f"({f' {word} '.join(operands)})"

    def _tuple(self, values: Iterable[e.Expr]) -> str:
        return f"({''.join(f'{self._number(value)},' for value in values)})"

    def _statements(self, effect: Effect, depth: int = 0) -> Iterator[str]:
        for statement in effect:
            match statement:
                case Assign(variable, value):
                    yield f"s[{self.position[variable]}] = {self._number(value)}"
                case Append(queue, values):
                    padding = [e.ZERO] * (len(self._queues[queue].fields) - len(values))
                    yield f"s[{self.position[queue]}] += ({self._tuple([*values, *padding])},)"
                case Take(queue):
                    events = f"s[{self.position[queue]}]"
                    if self._queues[queue].deferred == e.FALSE:
                        yield f"{events} = {events}[1:]"
                    else:
                        yield f"i = {self._first_ready(queue)}(s); {events} = {events}[:i] + {events}[i + 1:]"
                case Emit(label, values) | Fail(label, values):
                    event = f"Event({self._global(label)}, {self._tuple(values)})"
                    yield f"if {self.label_number(label)} in watched: events.append({event})"
                    if isinstance(statement, Fail):
                        yield "return None"
                case If() if depth < DEEPEST:
                    yield from self._choice(statement, depth)
                case If():
                    part = self._define("s, events, watched", [*self._choice(statement, 0), "return s"])
                    yield f"if {self._global(part)}(s, events, watched) is None: return None"

    def _choice(self, choice: If[Statement], depth: int) -> Iterator[str]:
        """To Python's compiler, each `elif` is one level deeper."""
        branches, rest = choice.branches[:DEEPEST], choice.branches[DEEPEST:]
        heads = [f"{'elif' if n else 'if'} {self._source(test)}:" for n, (test, _) in enumerate(branches)]
        otherwise = (If(rest, choice.otherwise),) if rest else choice.otherwise
        bodies = [*(body for _, body in branches), otherwise]
        for level, (head, body) in enumerate(zip([*heads, "else:"], bodies, strict=True), depth + 1):
            yield head
            yield from [f" {line}" for line in self._statements(body, level)] or [" pass"]
