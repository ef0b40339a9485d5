"""Runs a step system. It replays every trace, and is the oracle for the printers.

Guards and effects become Python source, which holds numbers only and none of the user's text.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, cast

from hanrei.errors import InternalError
from hanrei.steps import expressions as e
from hanrei.steps.statements import Append, Assign, Effect, Emit, Fail, If, Label, Take
from hanrei.steps.system import Step, System

# The variables' values, then a tuple of events for each queue.
State = tuple[Any, ...]


class Event(NamedTuple):
    label: Label
    values: tuple[int, ...]


class Move(NamedTuple):
    step: Step
    events: list[Event]
    state: State | None  # None after a Fail


# Given a state, a list for events, and the numbers of the labels to add to it.
CompiledEffect = Callable[[State, list[Event], Container[int]], State | None]
EVERY_LABEL = range(2**31)


class _Effects(dict[int, CompiledEffect]):
    """Compiles each step's effect when it is first needed."""

    def __init__(self, compile_effect: Callable[[int], CompiledEffect]) -> None:
        self._compile = compile_effect

    def __missing__(self, step: int) -> CompiledEffect:
        return self.setdefault(step, self._compile(step))


class Interpreter:
    def __init__(self, system: System) -> None:
        self.system = system
        self.steps = {step.id: step for step in system.steps}
        names = [variable.name for variable in system.variables] + [queue.name for queue in system.queues]
        self.position = {name: index for index, name in enumerate(names)}
        self.initial: State = (
            *(variable.initial for variable in system.variables),
            *(() for _ in system.queues),
        )
        self._queues = {queue.name: queue for queue in system.queues}
        self._globals: dict[str, Any] = {"Event": Event}
        self._functions: dict[object, str] = {}
        self._labels: dict[Label, int] = {}
        self.effects = _Effects(self._effect)
        self._evaluators: dict[e.Expr, Callable[[State], int]] = {}
        self._guards: dict[int, Callable[[State], int]] = {}
        self.is_stable = self.evaluator(system.stable)

    def evaluator(self, expression: e.Expr) -> Callable[[State], int]:
        if expression not in self._evaluators:
            self._evaluators[expression] = eval(f"lambda s: {self._source(expression)}", self._globals)
        return self._evaluators[expression]

    def is_enabled(self, state: State, step: int) -> bool:
        if step not in self._guards:
            self._guards[step] = self.evaluator(self.steps[step].guard)
        return bool(self._guards[step](state))

    @cached_property
    def enabled(self) -> Callable[[State], list[int]]:
        """The ids of the steps that can be taken in a state."""
        guards = [(e.conjuncts(step.guard), step.id) for step in self.system.steps]
        body = ["found = []", *self._tests(guards, 3), "return found"]
        return cast(Callable[[State], list[int]], self._define("s", body))

    def successor(self, state: State, step: int, events: list[Event] | None = None) -> State | None:
        """The state after an enabled step, or None if it fails. What it emits is added to `events`."""
        if events is None:
            return self.effects[step](state, [], ())
        return self.effects[step](state, events, EVERY_LABEL)

    def label_number(self, label: Label) -> int:
        return self._labels.setdefault(label, len(self._labels))

    def replay(self, steps: Iterable[int], start: State | None = None) -> Iterator[Move]:
        state = self.initial if start is None else start
        reached: State | None = state
        for number, step in enumerate(steps, 1):
            if reached is None or step not in self.steps or not self.is_enabled(reached, step):
                raise InternalError(f"a trace does not replay: its step {number} (id {step}) is not enabled")
            events: list[Event] = []
            reached = self.successor(reached, step, events)
            yield Move(self.steps[step], events, reached)

    def ready_index(self, state: State, queue: str) -> int:
        """The place of the first event that is not deferred; the queue's length if there is none."""
        index: int = self._globals[self._first_ready(queue)](state)
        return index

    def _effect(self, step: int) -> CompiledEffect:
        body = ["s = list(s)", *self._statements(self.steps[step].effect), "return tuple(s)"]
        return cast(CompiledEffect, self._define("s, events, watched", body))

    def _define(self, parameters: str, body: Iterable[str]) -> Any:
        local: dict[str, Any] = {}
        exec("\n ".join([f"def function({parameters}):", *body]), self._globals, local)
        return local["function"]

    def _global(self, key: object, make: Callable[[], object]) -> str:
        if key not in self._functions:
            value = make()
            self._functions[key] = f"g{len(self._functions)}"
            self._globals[self._functions[key]] = value
        return self._functions[key]

    def _tests(self, guards: list[tuple[tuple[e.Expr, ...], int]], levels: int) -> Iterator[str]:
        """Guards that start alike share the test of their first conjuncts."""
        groups: dict[e.Expr, list[tuple[tuple[e.Expr, ...], int]]] = {}
        for tests, step in guards:
            if tests and levels:
                groups.setdefault(tests[0], []).append((tests[1:], step))
            else:
                yield f"if {self._source(e.all_of(*tests))}: found.append({step})"
        for test, members in groups.items():
            yield f"if {self._source(test)}:"
            yield from (f" {line}" for line in self._tests(members, levels - 1))

    def _first_ready(self, queue: str) -> str:
        def make() -> object:
            deferred = self._source(self._queues[queue].deferred)
            loop = [f"for event in s[{self.position[queue]}]:", f" if not {deferred}: break", " index += 1"]
            return self._define("s", ["index = 0", *loop, "return index"])

        return self._global(("first ready", queue), make)

    def _source(self, expression: e.Expr) -> str:
        match expression:
            case e.Const(value):
                return f"({value:d})"
            case e.Var(name):
                return f"s[{self.position[name]}]"
            case e.Field(field):
                return f"event[{field}]"
            case e.Named():
                return self._global(expression, lambda: self.evaluator(expression.body)) + "(s)"
            case e.Length(queue, ready_only):
                events, deferred = f"s[{self.position[queue]}]", self._queues[queue].deferred
                if ready_only and deferred != e.FALSE:
                    return f"sum([not {self._source(deferred)} for event in {events}])"
                return f"len({events})"
            case e.Head(queue, field):
                events = f"s[{self.position[queue]}]"
                if self._queues[queue].deferred == e.FALSE:
                    return f"({events}[0][{field}] if {events} else 0)"
                return (
                    f"({events}[i][{field}] if (i := {self._first_ready(queue)}(s)) < len({events}) else 0)"
                )
            case e.Op(symbol, operands):
                return self._operation(symbol, [self._source(operand) for operand in operands])

    def _operation(self, symbol: str, operands: list[str]) -> str:
        if symbol == "!":
            return f"(not {operands[0]})"
        if symbol == "?:":
            return "({1} if {0} else {2})".format(*operands)
        if symbol in ("/", "%") or symbol.startswith("fits"):
            return f"{self._global(symbol, lambda: e.BINARY[symbol])}({', '.join(operands)})"
        word = {"&&": "and", "||": "or"}.get(symbol, symbol)
        return f"({f' {word} '.join(operands)})"

    def _tuple(self, values: Iterable[e.Expr]) -> str:
        return f"({''.join(f'{self._source(value)},' for value in values)})"

    def _statements(self, effect: Effect) -> Iterator[str]:
        for statement in effect:
            match statement:
                case Assign(variable, value):
                    yield f"s[{self.position[variable]}] = {self._source(value)}"
                case Append(queue, values):
                    padding = [e.ZERO] * (len(self._queues[queue].fields) - len(values))
                    yield f"s[{self.position[queue]}] += ({self._tuple([*values, *padding])},)"
                case Take(queue):
                    events = f"s[{self.position[queue]}]"
                    yield f"i = {self._first_ready(queue)}(s); {events} = {events}[:i] + {events}[i + 1:]"
                case Emit(label, values) | Fail(label, values):
                    event = f"Event({self._global(label, lambda: label)}, {self._tuple(values)})"  # noqa: B023
                    yield f"if {self.label_number(label)} in watched: events.append({event})"
                    if isinstance(statement, Fail):
                        yield "return None"
                case If(branches, otherwise):
                    heads = [
                        f"{'elif' if n else 'if'} {self._source(test)}:"
                        for n, (test, _) in enumerate(branches)
                    ]
                    for head, body in zip(
                        [*heads, "else:"], [*(b for _, b in branches), otherwise], strict=True
                    ):
                        yield head
                        yield from [f" {line}" for line in self._statements(body)] or [" pass"]
