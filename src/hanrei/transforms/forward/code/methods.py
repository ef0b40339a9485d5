"""Lowers calls of operations that have a body: each runs within its caller's step."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.transforms.forward.code.messages import Messenger
from hanrei.transforms.forward.control.program import Procedure, Program, Thread, clear
from hanrei.transforms.forward.data.attributes import Holder
from hanrei.transforms.forward.data.slots import Slot
from hanrei.transforms.forward.structure.features import inputs_of, result_of
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.values import UNKNOWN, Value
from hanrei.transforms.forward.world import World

MAX_CALL_DEPTH = 100


@dataclass(frozen=True)
class Frame:
    """Where a behaviour runs."""

    world: World
    owner: Object
    thread: Thread
    names: dict[str, Holder]
    # An effect or a method may be drawn as an activity, whose actions are effects in turn.
    run_activity: Callable[[Frame, uml.Activity], Program]
    results: Callable[[], list[Slot]] = list  # where `return` puts its value
    is_interruptible: bool = False  # other threads run between its statements
    callers: tuple[uml.Element, ...] = ()

    def inside(self, called: uml.Element) -> Frame:
        if len(self.callers) >= MAX_CALL_DEPTH:
            raise refusal(called, f"calls nest more than {MAX_CALL_DEPTH} levels deep")
        return replace(self, callers=(*self.callers, called))


class Caller(Messenger):
    def __init__(self, frame: Frame, element: uml.Element) -> None:
        super().__init__(frame.world, frame.owner, element, frame.names, frame.thread)
        self.frame = frame

    def lower_body(self, frame: Frame, method: uml.Behavior | None) -> Program:
        raise NotImplementedError

    def run_method(
        self, target: Object, operation: uml.Operation, arguments: list[Value], outputs: Mapping[str, Slot]
    ) -> tuple[Program, Value]:
        if operation in self.frame.callers:
            raise refusal(self.element, f"{operation.name} calls itself; recursion is not supported")
        if operation.method is None:
            self.world.assume("informal effect", operation, "it has no body, so calling it changes nothing")
            return (), UNKNOWN
        method = self.thread.methods.get((target, operation)) or self._method(target, operation)
        parameters, body, result = self.thread.methods[target, operation] = method
        given = zip(parameters, [*arguments, *[UNKNOWN] * len(parameters)], strict=False)
        passing = [x for slot, value in given for x in slot.store(value, self.actor, self.element)]
        self.temporaries += [result] if result else []
        used = [variable for slot in parameters for variable in slot.variables]
        returning = [
            x
            for parameter, slot in zip(inputs_of(operation), parameters, strict=True)
            if (output := outputs.get(parameter.name))
            for x in output.store(slot.value, self.actor, self.element)
        ]
        program = (*passing, body, *returning, *clear(used))
        return program, result.value if result else UNKNOWN

    def _method(self, target: Object, operation: uml.Operation) -> tuple[list[Slot], Procedure, Slot | None]:
        def slot(parameter: uml.Parameter) -> Slot:
            kind = self.world.types.of(parameter, operation.name) if parameter.upper == 1 else UNKNOWN.type
            made = self.temporary(f"{target.name}.{operation.name}.{parameter.name}", kind)
            self.temporaries.pop()
            return made

        parameters = {parameter.name: slot(parameter) for parameter in inputs_of(operation)}
        results: list[Slot] = []

        def result() -> list[Slot]:
            returned = result_of(operation)
            results.extend([slot(returned)] if returned and not results else [])
            return results

        names = {name: Holder((each,)) for name, each in parameters.items()}
        frame = replace(self.frame, owner=target, names=names, results=result, is_interruptible=False)
        body = self.lower_body(frame.inside(operation), operation.method)
        return (
            list(parameters.values()),
            Procedure(f"{target.name}.{operation.name}", lambda: body),
            next(iter(results), None),
        )
