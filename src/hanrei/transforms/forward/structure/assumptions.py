"""What the lowering takes for granted where a design does not say."""

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.results import Assumption


class Assumptions(dict[Assumption, uml.Element | None]):
    """Each is kept once, with its element, however many objects it applies to."""

    def add(self, kind: str, element: uml.Element | None, text: str, remedy: str = "") -> None:
        file, line = (element.file, element.line) if element else ("", 0)
        subject = describe(element) if element else "the model"
        self[Assumption(kind, subject, text, file, line, remedy)] = element
