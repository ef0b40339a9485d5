"""What one action does."""

from dataclasses import replace

from hanrei.languages import syntax as s
from hanrei.languages.actions import parse_expression
from hanrei.metamodels import uml
from hanrei.steps.statements import Emit
from hanrei.transforms.forward.activities.graph import Graph, Node
from hanrei.transforms.forward.code.assignments import Frame, one_of
from hanrei.transforms.forward.code.effects import lower_statements
from hanrei.transforms.forward.code.evaluation import Evaluator
from hanrei.transforms.forward.code.names import NotFormal
from hanrei.transforms.forward.control.program import Program
from hanrei.transforms.forward.data.texts import one_line
from hanrei.transforms.forward.labels import Kind, label


def announce(owner: str, node: Node, graph: Graph) -> Program:
    """Sends and calls show as messages; any other action shows by its name."""
    if not isinstance(node, uml.Action) or isinstance(node, uml.InvocationAction):
        return ()
    partition = graph.partition_of(node)
    name = one_line(node.name or (node.behavior.name if isinstance(node, uml.CallBehaviorAction) else ""))
    text = f"{partition.name}: {name}" if name and partition and partition.name else name
    return (Emit(label(Kind.ACTION, owner, text, element=node)),)


def perform(frame: Frame, node: Node) -> Program:
    atomic = replace(frame, is_interruptible=False)
    match node:
        case uml.Behavior():
            return frame.lower(frame, node)
        case uml.CallBehaviorAction(behavior=uml.StateMachine()):
            text = "it calls a state machine, which is not run here; the call is taken to return"
            frame.world.assume("informal effect", node, text)
            return ()
        case uml.CallBehaviorAction():
            return frame.lower(atomic, node.behavior)
        case uml.OpaqueAction():
            body = frame.world.texts.effect(node)
            is_prose = not node.body.strip() and all(map(_is_prose, body))
            return () if is_prose else lower_statements(atomic, node, body)
        case uml.InvocationAction():
            return lower_statements(atomic, node, (_message(node),))
    frame.world.assume("ill-formed", node, "it names no event, so it does not wait")
    return ()


def perform_through(frame: Frame, node: Node, reference: str) -> Program:
    """As the object that the owner's reference leads to at that moment."""
    reader, name = Evaluator(frame.world, frame.owner, node, {}), s.Name(reference)
    try:
        targets, unknown = reader.objects(reader.read(name), name)
    except NotFormal:
        return perform(frame, node)
    options = [(test, perform(replace(frame, owner=target), node)) for test, target in targets]
    doing = *reader.take_hazards(), *one_of(options, unknown, f"{reference} is an unknown object")
    return doing if any(body for _, body in options) else ()


def _is_prose(statement: s.Statement) -> bool:
    if isinstance(statement, s.Informal):
        return not statement.assigned and not statement.sends
    return isinstance(statement, s.Evaluation) and isinstance(statement.expression, s.Name)


def _message(node: uml.InvocationAction) -> s.Statement:
    def parsed(text: str) -> s.Expression:
        return parse_expression(text) or s.Name(text)

    arguments, target = tuple(map(parsed, node.arguments)), parsed(node.target) if node.target else None
    if isinstance(node, uml.SendSignalAction):
        return s.Send(node.signal.name, arguments, target)
    assert isinstance(node, uml.CallOperationAction)
    return s.Evaluation(s.Call(s.Member(target or s.Name("?"), node.operation.name), arguments))
