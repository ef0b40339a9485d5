"""What a classifier has, its own or inherited, and what a behaviour contains."""

from collections.abc import Iterable, Iterator

from hanrei.languages import syntax as s
from hanrei.metamodels import uml
from hanrei.metamodels.describe import default_role, refusal
from hanrei.metamodels.traversal import all_attributes, lineage


def require_support(*elements: uml.Element | None) -> None:
    """Refuses the first that its reader marked as having no meaning here."""
    for element in elements:
        if element and element.unsupported:
            raise refusal(element, element.unsupported)


def attributes_of(classifier: uml.Classifier | None) -> dict[str, uml.Property]:
    """Inherited attributes come first, and a redefinition takes their place."""
    return {role_name(attribute): attribute for attribute in all_attributes(classifier)} if classifier else {}


def references_of(classifier: uml.Classifier | None) -> dict[str, uml.Property]:
    """Its attributes that hold objects, ports aside."""
    plain = (pair for pair in attributes_of(classifier).items() if not isinstance(pair[1], uml.Port))
    return {name: attribute for name, attribute in plain if isinstance(attribute.type, uml.Class)}


def role_name(attribute: uml.Property) -> str:
    return attribute.name.strip() or default_role(attribute.type.name if attribute.type else "")


def classes_of(classifier: uml.Classifier | None) -> list[uml.Class]:
    return [ancestor for ancestor in lineage(classifier) if isinstance(ancestor, uml.Class)]


def operations_of(classifier: uml.Classifier | None) -> list[uml.Operation]:
    return [operation for owner in classes_of(classifier) for operation in owner.operations]


def operation_of(classifier: uml.Classifier | None, name: str, arguments: int = -1) -> uml.Operation | None:
    """The nearest of that name; of overloaded ones, the one that takes so many arguments."""
    named = [operation for operation in operations_of(classifier) if operation.name == name]
    return min(named, key=lambda op: len(inputs_of(op)) != arguments, default=None)


def inputs_of(operation: uml.Operation) -> list[uml.Parameter]:
    return [parameter for parameter in operation.parameters if parameter.direction != "return"]


def result_of(operation: uml.Operation) -> uml.Parameter | None:
    return next((parameter for parameter in operation.parameters if parameter.direction == "return"), None)


def parts_of(element: uml.Element) -> list[uml.Element]:
    """What lies directly in an element of a behaviour, its submachine or called behaviour included."""
    parts: list[uml.Element | None] = []
    match element:
        case uml.Transition():
            parts = [*element.triggers, element.guard, element.effect]
        case uml.State():
            parts = [element.entry, element.exit, element.doActivity, element.invariant, element.submachine]
            parts += [*element.regions, *element.deferred]
        case uml.StateMachine():
            parts = [*element.regions]
        case uml.Region():
            parts = [*element.vertices, *element.transitions]
        case uml.Activity():
            parts = [*element.nodes, *(edge.guard for edge in element.edges)]
        case uml.AcceptEventAction():
            parts = [*element.triggers]
        case uml.CallBehaviorAction() if not isinstance(element.behavior, uml.StateMachine):
            parts = [element.behavior]
    return [each for each in parts if each is not None]


def contents(behavior: uml.Behavior) -> Iterator[uml.Element]:
    """The behaviour and what is in it at any depth, each once."""
    pending: list[uml.Element] = [behavior]
    seen = set()
    while pending:
        if (element := pending.pop()) not in seen:
            seen.add(element)
            yield element
            pending += reversed(parts_of(element))


class Outputs(dict[str, set[int | str]]):
    """By the name of an operation: the positions and names of its `out` and `inout` parameters."""

    def __init__(self, operations: Iterable[uml.Operation]) -> None:
        for operation in operations:
            for position, parameter in enumerate(inputs_of(operation)):
                if "out" in parameter.direction:
                    self.setdefault(operation.name, set()).update((position, parameter.name))

    def within(self, trees: object) -> Iterator[s.Expression]:
        calls = (node for node in s.nodes(trees) if isinstance(node, s.Call))
        return (target for call in calls for target in self.of(call) if target)

    def of(self, call: s.Call) -> Iterator[s.Expression | None]:
        """For each argument: what the call assigns through it, if anything."""
        outputs = self.get(s.last_name(call), ())
        for position, argument in enumerate(call.arguments):
            match argument:
                case s.Operation("=>", (s.Literal(name), target)):
                    yield target if name in outputs else None
                case _:
                    yield argument if position in outputs else None
