"""Lowers calls of operations that have a body: each runs within its caller's step."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, repeat

from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.transforms.forward.code.assignments import Assigner
from hanrei.transforms.forward.control.program import Procedure, Program, clear, concat
from hanrei.transforms.forward.data.attributes import Holder
from hanrei.transforms.forward.data.slots import Slot
from hanrei.transforms.forward.structure.features import inputs_of, result_of
from hanrei.transforms.forward.structure.objects import Object
from hanrei.transforms.forward.values import UNKNOWN, Value


class Caller(Assigner):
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
        passing = concat(map(self.store, parameters.values(), chain(arguments, repeat(UNKNOWN))))
        self.temporaries += [result] if result else []
        returning = concat(self.store(outputs.get(name), slot.value) for name, slot in parameters.items())
        used = [variable for slot in parameters.values() for variable in slot.variables]
        return (*passing, body, *returning, *clear(used)), result.value if result else UNKNOWN

    def _method(
        self, target: Object, operation: uml.Operation
    ) -> tuple[dict[str, Slot], Procedure, Slot | None]:
        title = f"{target.name}.{operation.name}"

        def slot(parameter: uml.Parameter) -> Slot:
            kind = self.world.types.of(parameter, operation.name) if parameter.upper == 1 else UNKNOWN.type
            return self.lasting(f"{title}.{parameter.name}", kind)

        parameters = {parameter.name: slot(parameter) for parameter in inputs_of(operation)}
        results: list[Slot] = []

        def result() -> list[Slot]:
            returned = result_of(operation)
            results.extend([slot(returned)] if returned and not results else [])
            return results

        names = {name: Holder((each,)) for name, each in parameters.items()}
        frame = replace(self.frame, owner=target, names=names, results=result, is_interruptible=False)
        body = frame.lower(frame.inside(operation), operation.method)
        return parameters, Procedure(title, lambda: body), next(iter(results), None)
