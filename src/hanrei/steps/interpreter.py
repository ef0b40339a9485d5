"""The reference semantics of step systems. It replays every counterexample, takes the challenge's walks and
is the oracle for the printers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from hanrei.errors import InternalError
from hanrei.steps.compilation import CompiledEffect, Compiler, Event, State
from hanrei.steps.expressions import Expr
from hanrei.steps.system import Step, System

__all__ = ["Event", "Interpreter", "Move", "State"]

EVERY_LABEL = range(2**31)

K = TypeVar("K")
V = TypeVar("V")


class Move(NamedTuple):
    step: Step
    events: list[Event]
    state: State | None  # None after a Fail


class _Lazy(dict[K, V]):
    """Makes each value when it is first needed."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._make(key))


class Interpreter:
    def __init__(self, system: System) -> None:
        self.system = system
        self.steps = steps = {step.id: step for step in system.steps}
        first_values = (variable.initial for variable in system.variables)
        self.initial: State = (*first_values, *(() for _ in system.queues))
        self._compiler = compiler = Compiler(system)
        self.position = compiler.position
        # For a search, which calls these itself and watches few labels.
        self.effects: Mapping[int, CompiledEffect] = _Lazy(lambda step: compiler.effect(steps[step].effect))
        self.label_number = compiler.label_number
        self._evaluators = _Lazy(compiler.expression)
        self._guards: Mapping[int, Callable[[State], int]] = _Lazy(
            lambda step: compiler.expression(steps[step].guard)
        )
        self.is_stable = self.evaluator(system.stable)

    def evaluator(self, expression: Expr) -> Callable[[State], int]:
        return self._evaluators[expression]

    def is_enabled(self, state: State, step: int) -> bool:
        return bool(self._guards[step](state))

    @cached_property
    def enabled(self) -> Callable[[State], list[int]]:
        """The ids of the steps that can be taken in a state."""
        return self._compiler.enabled()

    def successor(self, state: State, step: int, events: list[Event] | None = None) -> State | None:
        """The state after an enabled step, or None if it fails. What it emits is added to `events`."""
        if events is None:
            return self.effects[step](state, [], ())
        return self.effects[step](state, events, EVERY_LABEL)

    def replay(self, steps: Iterable[int], start: State | None = None) -> Iterator[Move]:
        reached: State | None = self.initial if start is None else start
        for number, step in enumerate(steps, 1):
            if reached is None or step not in self.steps or not self.is_enabled(reached, step):
                raise InternalError(f"a trace does not replay: its step {number} (id {step}) is not enabled")
            events: list[Event] = []
            reached = self.successor(reached, step, events)
            yield Move(self.steps[step], events, reached)

    def ready_index(self, state: State, queue: str) -> int:
        """The place of the first event that is not deferred; the queue's length if there is none."""
        return self._compiler.ready_index(queue)(state)
