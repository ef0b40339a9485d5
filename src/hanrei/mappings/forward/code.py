"""What a class's own code assigns, sends and calls, as far as its text shows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from hanrei.languages import syntax
from hanrei.languages.actions import parse_expression
from hanrei.languages.informal import parse_effect
from hanrei.mappings.elements import behavior_of, code_of, contents
from hanrei.mappings.evaluation import EvaluationError
from hanrei.mappings.forward.design import StereotypedDesign
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage
from hanrei.transforms.forward.structure.features import attributes_of


def code_holders(owner: uml.Class | None) -> Iterator[uml.Element]:
    """Every element of a class's behaviours, also of those that they call."""
    roots: list[uml.Element | None] = [*lineage(owner), behavior_of(owner)] if owner else []
    seen: set[uml.Element] = set()
    for root in roots:
        for each in (each for each in contents(root, uml.Element) if each not in seen):
            seen.add(each)
            roots += filter(None, (getattr(each, "submachine", None), getattr(each, "behavior", None)))
            yield each


def target_of(design: StereotypedDesign, element: uml.Element) -> Any:
    if not isinstance(element, uml.Slot):
        return getattr(element, "target", None)
    if len(element.values) != 1:
        raise EvaluationError("it links several objects; give each link a role of its own")
    return element.values[0].element


def _nodes(owner: uml.Class | None) -> Iterator[object]:
    for each in code_holders(owner):
        if isinstance(each, uml.OpaqueBehavior | uml.OpaqueAction):
            yield from syntax.nodes(parse_effect(code_of(each)))
        elif isinstance(each, uml.Constraint):
            yield from syntax.nodes(parse_expression(code_of(each)))
        elif isinstance(each, uml.SendSignalAction) and each.signal:
            yield syntax.Send(each.signal.name, (), parse_expression(each.target))
        elif isinstance(each, uml.CallOperationAction) and (target := parse_expression(each.target)):
            yield syntax.Call(syntax.Member(target, each.operation.name), ())


def variables_of(design: StereotypedDesign, element: uml.Element) -> list[uml.Property]:
    """The attributes of a class that its own code assigns."""
    owner = design.class_of(element)
    targets = [each.target for each in _nodes(owner) if isinstance(each, syntax.Assignment)]
    targets += [name for each in _nodes(owner) if isinstance(each, syntax.Informal) for name in each.assigned]
    names, declared = set(map(syntax.last_name, targets)), attributes_of(owner)
    undeclared = [uml.Property(name=name) for name in sorted(_kept_names(design, owner) - declared.keys())]
    return [field for name, field in declared.items() if name in names] + undeclared


def _kept_names(design: StereotypedDesign, owner: uml.Class | None) -> set[str]:
    """Those that its code both assigns and reads, other than parameters and local variables."""
    nodes = list(_nodes(owner))
    uses = Counter(each.text for each in nodes if isinstance(each, syntax.Name))
    targets = (each.target for each in nodes if isinstance(each, syntax.Assignment))
    writes = Counter(each.text for each in targets if isinstance(each, syntax.Name))
    passing = {each.name for each in nodes if isinstance(each, syntax.Declaration)}
    passing |= {part.name for part in code_holders(owner) if isinstance(part, uml.Parameter | uml.ObjectNode)}
    passing |= {name for signal in contents(design.model, uml.Signal) for name in attributes_of(signal)}
    return {name for name in writes if uses[name] > writes[name]} - passing


def signals_over(design: StereotypedDesign, element: uml.Element) -> list[uml.Signal]:
    """Those that may be sent over a link. A send that would get round the link is refused."""
    if not isinstance(element, uml.Slot):
        return contents(design.model, uml.Signal)
    owner, role = element.eContainer().classifier, element.feature.name
    known = {*attributes_of(owner), *(other.name for other in design.model.instances), "this", "self", role}
    names, changing = set(), _may_come_to_hold(design, owner, target_of(design, element))
    for send in (node for node in _nodes(owner) if isinstance(node, syntax.Send)):
        target = syntax.last_name(send.target) if send.target else ""
        if target != role and target == target_of(design, element).name:
            raise EvaluationError(f"'{send.signal}' is sent to '{target}' by name; send it to '{role}'")
        if target in changing:
            raise EvaluationError(
                f"'{send.signal}' is sent to '{target}', which is assigned, and so could get round the link"
            )
        if target not in known:
            raise EvaluationError(
                f"it is not clear whether '{send.signal}' takes this link; send it to a role"
            )
        if target == role:
            names.add(send.signal)
    declared = {signal.name: signal for signal in contents(design.model, uml.Signal)}
    return [declared.get(name) or uml.Signal(name=name) for name in sorted(names)]


def _may_come_to_hold(design: StereotypedDesign, owner: uml.Class, target: uml.Instance) -> set[str]:
    """The attributes that the class assigns, and whose type admits the object."""
    kinds = [None, *lineage(target.classifier)]
    return {each.name for each in variables_of(design, owner) if each.type in kinds}


def calls_of(design: StereotypedDesign, element: uml.Element) -> list[str]:
    """The operations that a class calls on other objects, or over one link."""
    calls = [node for node in _nodes(design.class_of(element)) if isinstance(node, syntax.Call)]
    members = [call.callee for call in calls if isinstance(call.callee, syntax.Member)]
    found = [(syntax.last_name(member.base), member.name) for member in members]
    if isinstance(element, uml.Slot):
        found = [call for call in found if call[0] in (element.feature.name, target_of(design, element).name)]
    return sorted({name for base, name in found if base not in ("this", "self")})
