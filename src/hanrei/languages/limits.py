"""Refuses a model whose code is past the limits of the action language."""

from collections.abc import Sequence

from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal
from hanrei.metamodels.traversal import all_contents

SHORT = 50  # no text of this many characters can be past a limit


def check_code(model: uml.Model) -> None:
    """Such code would otherwise pass for prose."""
    for element in all_contents(model):
        for text in (each for each in _code_of(element) if len(each) > SHORT):
            from hanrei.languages.actions import excess

            if cause := excess(text.strip()):
                raise refusal(element, f"its code cannot be read: {cause}")


def _code_of(element: uml.Element) -> Sequence[str]:
    match element:
        case uml.OpaqueBehavior() | uml.OpaqueAction() | uml.Constraint() | uml.StateInvariant():
            return [element.body or element.name]
        case uml.Trigger():
            return [element.expression]
        case uml.InvocationAction():
            return [element.target, *element.arguments]
        case uml.Message():
            return element.arguments
        case uml.Operand():
            return [element.guard]
        case uml.Value() if not isinstance(element.eContainer(), uml.Tag):
            return [element.text]
    return ()
