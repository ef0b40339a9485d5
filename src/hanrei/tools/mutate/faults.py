"""The small faults that can be planted in a model as it was drawn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hanrei.checks.accepting.naming import outermost, title
from hanrei.languages.actions import parse_expression, parse_statements, simple_statements
from hanrei.mappings.elements import lists_holding
from hanrei.metamodels import uml
from hanrei.metamodels.describe import name_of
from hanrei.metamodels.traversal import all_contents
from hanrei.readers.project import Project
from hanrei.transforms.forward.data.texts import formal_key, one_line, written

NOTHING = ";"  # an empty body would stand for the element's name


@dataclass(frozen=True)
class Fault:
    element: uml.Element
    kind: str
    text: str
    plant: Callable[[], object]


def faults_in(model: uml.Model, project: Project) -> Iterator[Fault]:
    """In the same order each time that the file is read."""
    for element in sorted(all_contents(model), key=lambda each: each.line):
        if element.unsupported or element.file != model.file:
            continue
        if isinstance(element, uml.Transition):
            yield from _of_transition(element)
        if isinstance(element, uml.Transition | uml.ActivityEdge) and element.guard:
            yield from _of_guard(element, element.guard, project)
        if isinstance(element, uml.OpaqueBehavior | uml.OpaqueAction):
            yield from _of_code(element, project)
        if isinstance(element, uml.Action) and isinstance(element.eContainer(), uml.Activity):
            yield from _of_action(element, model)


def plant(fault: Fault, model: uml.Model, project: Project) -> None:
    """A [formal] entry goes with the last text that it stood for."""

    def used() -> set[str | None]:
        return {formal_key(written(each), project) for each in all_contents(model)}

    before = used()
    fault.plant()
    gone = before - used()
    project.formal = {key: text for key, text in project.formal.items() if key not in gone}


def _code(element: uml.Element, project: Project) -> str:
    key = formal_key(written(element), project)
    return written(element) if key is None else project.formal[key]


def _of_transition(transition: uml.Transition) -> Iterator[Fault]:
    source, target, region = transition.source, transition.target, transition.eContainer()
    if not (source and target):
        return
    # The only way on from a pseudostate cannot go: the machine would be ill-formed.
    if isinstance(source, uml.State) or sum(each.source is source for each in region.transitions) > 1:
        removal = partial(region.transitions.remove, transition)
        yield Fault(transition, "transition-removed", "remove it", removal)
    if transition.kind != "internal" and isinstance(target, uml.State):
        states = [each for each in target.eContainer().vertices if isinstance(each, uml.State)]
        after = states.index(target) + 1
        if others := sorted(states[after:] + states[: after - 1], key=lambda each: each is source):
            text = f"lead it to {name_of(others[0])} instead"
            yield Fault(transition, "target-changed", text, partial(setattr, transition, "target", others[0]))
    if transition.stereotypes:
        yield Fault(transition, "action-dropped", f"drop {_marks(transition)}", transition.stereotypes.clear)


def _of_guard(owner: uml.Element, guard: uml.Constraint, project: Project) -> Iterator[Fault]:
    code = _code(guard, project)
    negated = f"!({code.removeprefix('return ').rstrip(';')}\n)"
    if code.lower() != "else" and parse_expression(negated):
        negation = partial(setattr, guard, "body", negated)
        yield Fault(owner, "guard-negated", f"negate [{one_line(code)}]", negation)


def _of_code(element: uml.OpaqueBehavior | uml.OpaqueAction, project: Project) -> Iterator[Fault]:
    code, owner = _code(element, project), element.eContainer()
    role = "".join(f" from its {name}" for name in ("entry", "exit") if getattr(owner, name, None) is element)
    shown = owner if role or isinstance(owner, uml.Transition) else element
    for start, end, is_assignment in simple_statements(code):
        rest = f"{code[:start]}{NOTHING * (not code[end:].lstrip().startswith(';'))}{code[end:]}"
        if parse_statements(rest) is not None:
            kind = "assignment-dropped" if is_assignment else "send-dropped"
            text = f"drop `{one_line(code[start:end])}`{role}"
            yield Fault(shown, kind, text, partial(setattr, element, "body", rest))


def _of_action(action: uml.Action, model: uml.Model) -> Iterator[Fault]:
    if isinstance(action, uml.InvocationAction):
        yield Fault(action, "send-dropped", "drop it", partial(_neutralise, action, model))
    elif action.stereotypes:
        yield Fault(action, "action-dropped", f"drop {_marks(action)}", partial(_neutralise, action, model))


def _marks(element: uml.Element) -> str:
    return " ".join(f"«{each.name}»" for each in element.stereotypes)


def _neutralise(action: uml.Action, model: uml.Model) -> None:
    """Puts an action that does nothing in its place, so that the flow goes on."""
    activity = action.eContainer()
    idle = uml.OpaqueAction(name=action.name, body=NOTHING, file=action.file, line=action.line)
    idle.pins.extend(list(action.pins))
    for edge in activity.edges:
        for end in (end for end in ("source", "target") if getattr(edge, end) is action):
            setattr(edge, end, idle)
    for nodes in lists_holding(action):
        nodes.remove(action)
        nodes.append(idle)
    for arrow in [each for each in model.dependencies if action in (each.client, each.supplier)]:
        model.dependencies.remove(arrow)


def heading(element: uml.Element) -> str:
    """The element, after the class or behaviour that it is part of."""
    top = outermost(element)
    return title(element) if top is element else f"{name_of(top)}: {title(element)}"
