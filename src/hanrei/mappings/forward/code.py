"""What a class's own code assigns, sends and calls, as far as its text shows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from hanrei.languages import syntax
from hanrei.languages.actions import parse_expression
from hanrei.languages.functions import aliases, with_aliased
from hanrei.languages.informal import parse_effect
from hanrei.mappings.elements import behavior_of, code_of, contents
from hanrei.mappings.evaluation import OPERATORS, EvaluationError
from hanrei.mappings.forward.design import StereotypedDesign
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import lineage
from hanrei.transforms.forward.code.names import THIS
from hanrei.transforms.forward.structure.features import Outputs, attributes_of


def code_holders(owner: uml.Class | None) -> Iterator[uml.Element]:
    """Every element of a class's behaviours, also of those that they call."""
    roots: list[uml.Element | None] = [*lineage(owner), behavior_of(owner)]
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


def _tree(element: uml.Element) -> object:
    match element:
        case uml.OpaqueBehavior() | uml.OpaqueAction():
            return parse_effect(code_of(element))
        case uml.Constraint():
            return parse_expression(code_of(element))
        case uml.SendSignalAction() if element.signal:
            return syntax.Send(element.signal.name, (), parse_expression(element.target))
        case uml.CallOperationAction() if element.operation:
            callee = syntax.Member(parse_expression(element.target) or THIS, element.operation.name)
            return syntax.Call(callee, tuple(parse_expression(text) or THIS for text in element.arguments))
    return parse_effect(element.name) if isinstance(element, uml.Activity) and not element.nodes else None


def _nodes(owner: uml.Class | None) -> list[object]:
    return list(syntax.nodes(tuple(map(_tree, code_holders(owner)))))


def _own_name(node: Any) -> str:
    is_member = isinstance(node, syntax.Member) and syntax.spell(node.base) in syntax.SELF
    return syntax.last_name(node) if is_member or isinstance(node, syntax.Name) else ""


def _assigned(design: StereotypedDesign, nodes: list[object]) -> list[syntax.Expression]:
    """The targets of assignments, the arguments passed as `out` or `inout`, and what those are aliases of."""
    targets = [node.target for node in nodes if isinstance(node, syntax.Assignment)]
    targets += [target for node in nodes if isinstance(node, syntax.Informal) for target in node.assigned]
    outputs = Outputs(contents(design.model, uml.Operation))
    targets += filter(None, (t for node in nodes if isinstance(node, syntax.Call) for t in outputs.of(node)))
    return with_aliased(targets, nodes)


def variables_of(design: StereotypedDesign, element: uml.Element) -> list[uml.Property]:
    """The attributes that a class's code assigns. An undeclared one counts if it is read or in [values]."""
    owner = design.class_of(element)
    nodes, declared = _nodes(owner), attributes_of(owner)
    targets = _assigned(design, nodes)
    uses, writes = Counter(map(_own_name, nodes)), Counter(filter(None, map(_own_name, targets)))
    uses.update(_own_name(place) for _, place in aliases(nodes))  # an alias may be read too
    passing = {node.name for node in nodes if isinstance(node, syntax.Declaration)}
    passing |= {part.name for part in code_holders(owner) if isinstance(part, uml.Parameter | uml.ObjectNode)}
    passing |= {name for signal in contents(design.model, uml.Signal) for name in attributes_of(signal)}
    kept = {name for name in writes if uses[name] > writes[name]} - passing
    kept |= {name for name in writes if design.given_values(owner, name) - {None}}
    undeclared = [uml.Property(name=name, upper=1, origin=owner) for name in sorted(kept - declared.keys())]
    return [field for name, field in declared.items() if name in map(syntax.last_name, targets)] + undeclared


def may_turn_true(condition: syntax.Expression | None, field: Any, value: syntax.Expression | None) -> bool:
    """Whether `field = value` may make a false condition true. Where that is not plain, it may."""
    name, literals = field.name, getattr(field.type, "literals", ())
    match condition, value:
        case syntax.Operation("&&" | "||", parts), _:
            return any(may_turn_true(part, field, value) for part in parts)
        case syntax.Operation("==" | "!=" as sign, (left, other)), syntax.Name(literal) if (
            literal in literals
        ):
            if _own_name(left) == name and syntax.last_name(other) in literals:
                return (syntax.last_name(other) == literal) == (sign == "==")
        case syntax.Operation(sign, (left, syntax.Literal(int() as right))), syntax.Literal(int() as first):
            if sign in OPERATORS and _own_name(left) == name:
                return bool(OPERATORS[sign](first, right))
        case _, syntax.Literal(False) if _own_name(condition) == name:
            return False
    return syntax.has_call(condition) or name in map(_own_name, syntax.nodes(condition))


def _taken_by(design: StereotypedDesign, receiver: uml.Class) -> set[str]:
    """The events that a class's triggers name, and the signals that inherit from those."""
    named = {part.name.strip() for part in code_holders(receiver) if isinstance(part, uml.Trigger)}
    signals = contents(design.model, uml.Signal)
    return named | {signal.name for signal in signals for kind in lineage(signal) if kind.name in named}


def _sends(design: StereotypedDesign, link: uml.Slot) -> Iterator[syntax.Send]:
    """What a link's source sends, also where written as `ref.S`, `ref.S(x)`, or a transition's effect `S`."""
    owner, role = link.eContainer().classifier, syntax.Name(link.feature.name)
    taken = _taken_by(design, target_of(design, link).classifier)
    methods = {operation.name for operation in contents(design.model, uml.Operation) if operation.method}
    bare = taken - _taken_by(design, owner) - methods
    for part in code_holders(owner):
        for node in syntax.nodes(_tree(part)):
            match node, part.eContainer():
                case syntax.Send() as send, _:
                    yield send
                case syntax.Evaluation(syntax.Member(base, name)), _ if name in taken:
                    yield syntax.Send(name, (), base)
                case syntax.Call(syntax.Member(base, name)), _ if name in taken and base != role:
                    yield syntax.Send(name, (), base)
                case syntax.Evaluation(syntax.Name(name)), uml.Transition() if name in bare:
                    yield syntax.Send(name, (), role)


def signals_over(design: StereotypedDesign, element: uml.Element) -> list[uml.Signal]:
    """The signals that may be sent over a link. A send that would get round the link is refused."""
    if not isinstance(element, uml.Slot):
        return contents(design.model, uml.Signal)
    owner, role, far_end = element.eContainer().classifier, element.feature.name, target_of(design, element)
    known = {*attributes_of(owner), *(other.name for other in design.model.instances), *syntax.SELF, role}
    admitting = [None, *lineage(far_end.classifier)]
    names, changing = set(), {field.name for field in variables_of(design, owner) if field.type in admitting}
    for send in _sends(design, element):
        signal, target = send.signal, syntax.last_name(send.target) if send.target else ""
        sent = f"'{signal}' is sent to '{target}'"
        if target != role and target == far_end.name:
            raise EvaluationError(f"{sent} by name; send it to '{role}'")
        if target in changing:
            raise EvaluationError(f"{sent}, which is assigned, and so could get round the link")
        if target not in known:
            raise EvaluationError(f"it is not clear whether '{signal}' takes this link; send it to a role")
        if target == role:
            names.add(signal)
    declared = {signal.name: signal for signal in contents(design.model, uml.Signal)}
    return [declared.get(name) or uml.Signal(name=name) for name in sorted(names)]


def calls_of(design: StereotypedDesign, element: uml.Element) -> list[str]:
    """The operations that a class calls on other objects, or over one link."""
    nodes = _nodes(design.class_of(element))
    operations = {operation.name for operation in contents(design.model, uml.Operation)}
    paths = [node.expression for node in nodes if isinstance(node, syntax.Evaluation)]
    callees = [path for path in paths if syntax.last_name(path) in operations]
    callees += [node.callee for node in nodes if isinstance(node, syntax.Call)]
    found = [(syntax.last_name(path.base), path.name) for path in callees if isinstance(path, syntax.Member)]
    if isinstance(element, uml.Slot):
        found = [call for call in found if call[0] in (element.feature.name, target_of(design, element).name)]
    return sorted({name for base, name in found if base not in syntax.SELF})
