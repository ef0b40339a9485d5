"""Which objects' attributes the code may assign, as far as its text shows."""

from collections.abc import Iterable

from hanrei.languages import syntax as s
from hanrei.metamodels import uml
from hanrei.transforms.forward.structure.features import operations_of

# The behaviours and operations that an object must have for an assignment to reach its attribute.
Scope = frozenset[uml.Behavior | uml.Operation]
ANYONE = Scope()


class Writes(dict[str, set[Scope]]):
    """By the name assigned. A path may lead to any object, so it counts for all."""

    def add(self, targets: Iterable[s.Expression | None], scope: Scope) -> None:
        for target in filter(None, targets):
            self.setdefault(s.last_name(target), set()).add(scope if s.is_own(target) else ANYONE)

    def reach(self, name: str, behavior: uml.Behavior | None, classifier: uml.Class | None = None) -> bool:
        operations = operations_of(classifier) if name in self else []
        own = {behavior, *operations, *(operation.method for operation in operations)}
        return any(scope <= own for scope in self.get(name, ()))
