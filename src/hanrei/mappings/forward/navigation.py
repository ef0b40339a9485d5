"""What a rule can read of an element, besides its tags. A member that does not apply is null or empty."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from hanrei.languages import syntax
from hanrei.languages.actions import parse_expression
from hanrei.languages.informal import parse_effect
from hanrei.mappings.elements import behavior_of, code_of, containers, contents
from hanrei.mappings.evaluation import EvaluationError
from hanrei.metamodels import describe, uml
from hanrei.transforms.forward.structure.features import attributes_of, lineage

if TYPE_CHECKING:
    from hanrei.mappings.forward.design import Design

ZEROS = {"integer": "0", "boolean": "false"}


def _behavior(design: Design, element: uml.Element) -> uml.Behavior | None:
    owner = design.class_of(element)
    return behavior_of(owner) if owner else None


def _code_holders(owner: uml.Class | None) -> Iterator[uml.Element]:
    """Every element of a class's behaviours, also of those that they call."""
    roots: list[uml.Element | None] = [*lineage(owner), behavior_of(owner)] if owner else []
    seen: set[uml.Element] = set()
    for root in roots:
        for each in (each for each in contents(root, uml.Element) if each not in seen):
            seen.add(each)
            roots += filter(None, (getattr(each, "submachine", None), getattr(each, "behavior", None)))
            yield each


def _inside(kind: type[uml.Element]) -> Callable[[Design, uml.Element], list[uml.Element]]:
    def find(design: Design, element: uml.Element) -> list[uml.Element]:
        if isinstance(element, uml.Class | uml.Instance):
            return [each for each in _code_holders(design.class_of(element)) if isinstance(each, kind)]
        return list(contents(element, kind))

    return find


def _arrows(end: str) -> Callable[[Design, uml.Element], list[uml.Element]]:
    def find(design: Design, element: uml.Element) -> list[uml.Element]:
        behavior = next((each for each in containers(element) if isinstance(each, uml.Behavior)), None)
        arrows: list[uml.Element] = [
            *contents(behavior, uml.Transition),
            *contents(behavior, uml.ActivityEdge),
        ]
        return [each for each in arrows if getattr(each, end) is element]

    return find


def _source(design: Design, element: uml.Element) -> Any:
    return element.eContainer() if isinstance(element, uml.Slot) else getattr(element, "source", None)


def _target(design: Design, element: uml.Element) -> Any:
    if not isinstance(element, uml.Slot):
        return getattr(element, "target", None)
    if len(element.values) != 1:
        raise EvaluationError("it links several objects; give each link a role of its own")
    return element.values[0].element


def _code(role: str) -> Callable[[Design, uml.Element], str]:
    def read(design: Design, element: uml.Element) -> str:
        part = getattr(element, role, None)
        if isinstance(part, uml.Activity | uml.StateMachine):
            raise EvaluationError(f"its {role} must be written as text, not as a diagram")
        return code_of(part)

    return read


def _default(design: Design, element: uml.Element) -> str | None:
    """An attribute's first value, as code; null where objects differ or it has several."""
    if not isinstance(element, uml.Property) or element.upper != 1:
        return None
    if any(slot.feature is element for each in design.model.instances for slot in each.slots):
        return None
    if element.defaults:
        return element.defaults[0].text or None
    if isinstance(element.type, uml.Enumeration):
        return f"`{element.type.literals[0]}`" if element.type.literals else None
    return ZEROS.get(
        getattr(element.type, "kind", ""), "null" if isinstance(element.type, uml.Class) else None
    )


def _nodes(owner: uml.Class | None) -> Iterator[object]:
    for each in _code_holders(owner):
        if isinstance(each, uml.OpaqueBehavior | uml.OpaqueAction):
            yield from syntax.nodes(parse_effect(code_of(each)))
        elif isinstance(each, uml.Constraint):
            yield from syntax.nodes(parse_expression(code_of(each)))
        elif isinstance(each, uml.SendSignalAction) and each.signal:
            yield syntax.Send(each.signal.name, (), parse_expression(each.target))
        elif isinstance(each, uml.CallOperationAction) and (target := parse_expression(each.target)):
            yield syntax.Call(syntax.Member(target, each.operation.name), ())


def _variables(design: Design, element: uml.Element) -> list[uml.Property]:
    """The attributes of a class that its own code assigns."""
    owner = design.class_of(element)
    targets = [each.target for each in _nodes(owner) if isinstance(each, syntax.Assignment)]
    targets += [name for each in _nodes(owner) if isinstance(each, syntax.Informal) for name in each.assigned]
    names, declared = set(map(syntax.last_name, targets)), attributes_of(owner)
    undeclared = [uml.Property(name=name) for name in sorted(_kept_names(design, owner) - declared.keys())]
    return [each for name, each in declared.items() if name in names] + undeclared


def _kept_names(design: Design, owner: uml.Class | None) -> set[str]:
    """Those that its code both assigns and reads, other than parameters and local variables."""
    nodes = list(_nodes(owner))
    uses = Counter(each.text for each in nodes if isinstance(each, syntax.Name))
    targets = (each.target for each in nodes if isinstance(each, syntax.Assignment))
    writes = Counter(each.text for each in targets if isinstance(each, syntax.Name))
    passing = {each.name for each in nodes if isinstance(each, syntax.Declaration)}
    passing |= {
        each.name for each in _code_holders(owner) if isinstance(each, uml.Parameter | uml.ObjectNode)
    }
    passing |= {name for each in contents(design.model, uml.Signal) for name in attributes_of(each)}
    return {name for name in writes if uses[name] > writes[name]} - passing


def _signals(design: Design, element: uml.Element) -> list[uml.Signal]:
    """Those that may be sent over a link. A send that would get round the link is refused."""
    if not isinstance(element, uml.Slot):
        return contents(design.model, uml.Signal)
    owner, role = element.eContainer().classifier, element.feature.name
    others = {*attributes_of(owner), *(each.name for each in design.model.instances), "this", "self"} - {role}
    names, changing = set(), _may_come_to_hold(design, owner, _target(design, element))
    for send in (each for each in _nodes(owner) if isinstance(each, syntax.Send)):
        target = syntax.last_name(send.target) if send.target else ""
        if target != role and target == _target(design, element).name:
            raise EvaluationError(f"'{send.signal}' is sent to '{target}' by name; send it to '{role}'")
        if target in changing:
            raise EvaluationError(
                f"'{send.signal}' is sent to '{target}', which is assigned, and so could get round the link"
            )
        if target not in {*others, role}:
            raise EvaluationError(
                f"it is not clear whether '{send.signal}' takes this link; send it to a role"
            )
        if target == role:
            names.add(send.signal)
    declared = {each.name: each for each in contents(design.model, uml.Signal)}
    return [declared.get(name) or uml.Signal(name=name) for name in sorted(names)]


def _may_come_to_hold(design: Design, owner: uml.Class, target: uml.Instance) -> set[str]:
    """The attributes that the class assigns, and whose type admits the object."""
    kinds = [None, *lineage(target.classifier)]
    return {each.name for each in _variables(design, owner) if each.type in kinds}


def _calls(design: Design, element: uml.Element) -> list[str]:
    """The operations that a class calls on other objects, or over one link."""
    callees = [each.callee for each in _nodes(design.class_of(element)) if isinstance(each, syntax.Call)]
    found = [(syntax.last_name(each.base), each.name) for each in callees if isinstance(each, syntax.Member)]
    if isinstance(element, uml.Slot):
        found = [each for each in found if each[0] in (element.feature.name, _target(design, element).name)]
    return sorted({name for base, name in found if base not in ("this", "self")})


def _attributes(design: Design, element: uml.Element) -> list[uml.Property]:
    owner = element if isinstance(element, uml.Classifier) else design.class_of(element)
    return list(attributes_of(owner).values()) if owner else []


def _objects(design: Design, element: uml.Element) -> list[uml.Instance]:
    if isinstance(element, uml.Model):
        return list(element.instances)
    return design.objects_of(design.class_of(element))


MEMBERS: dict[str, Callable[[Design, uml.Element], Any]] = {
    "name": lambda _, element: element.feature.name if isinstance(element, uml.Slot) else element.name,
    "number": lambda design, element: design.numbers.get(element, -1),
    "kind": lambda _, element: describe.kind_of(element),
    "class": lambda design, element: design.class_of(element),
    "objects": _objects,
    "attributes": _attributes,
    "variables": _variables,
    "links": lambda design, element: [
        each for each in design.elements["Link"] if each.eContainer() is element
    ],
    "behavior": _behavior,
    "states": _inside(uml.State),
    "transitions": _inside(uml.Transition),
    "actions": _inside(uml.Action),
    "nodes": lambda design, element: [
        each for kind in (uml.ActivityNode, uml.Vertex) for each in _inside(kind)(design, element)
    ],
    "incoming": _arrows("target"),
    "outgoing": _arrows("source"),
    "source": _source,
    "target": _target,
    "events": lambda _, element: [each.name for each in getattr(element, "triggers", ())],
    "guard": _code("guard"),
    "effect": _code("effect"),
    "entry": _code("entry"),
    "exit": _code("exit"),
    "type": lambda _, element: getattr(element, "type", None),
    "default": _default,
    "signals": _signals,
    "calls": _calls,
}
