"""The bodies that rules give to the operations of common classes."""

from dataclasses import replace
from functools import partial

from hanrei.languages.rule_syntax import RuleTerm
from hanrei.mappings.evaluation import EvaluationError, Scope, readable
from hanrei.mappings.forward.generic import Generic
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import copy


class Override:
    """A class's method for a common operation. If its objects are given different code, it tests `this`."""

    def __init__(self, generic: Generic, owner: uml.Class, operation: uml.Operation) -> None:
        self._generic, self._operation = generic, generic.mark(copy(operation))
        self._method = self._operation.method = generic.mark(uml.OpaqueBehavior(name=operation.name))
        self._bodies: dict[str, str] = {}  # by the object's name in code
        self._given: set[tuple[uml.Instance, uml.Class | None]] = set()
        owner.operations.append(self._operation)
        owner.behaviors.append(self._method)

    def give(self, instance: uml.Instance, scope: Scope, term: RuleTerm) -> str:
        """Sets and returns an object's code. The first rule on a class stands, until one on a subclass."""
        parameters = [each.name for each in self._operation.parameters]
        naming = partial(self._generic.name_within, instance, parameters=parameters)
        scope = replace(scope, is_code=True, name_in_code=naming)
        if not isinstance(code := scope.value(term), str):
            raise EvaluationError(f"'{self._operation.name}' needs code")
        if (key := (instance, self._generic.design.class_of(scope.element))) not in self._given:
            self._given.add(key)
            self._bodies[scope.spell(instance)] = readable(code) or ";"
        cases = (f"if (this == {name}) {{ {body}\n}}" for name, body in self._bodies.items() if body != ";")
        first, *others = set(self._bodies.values())
        self._method.body = " ".join(cases) if others else first
        return code
