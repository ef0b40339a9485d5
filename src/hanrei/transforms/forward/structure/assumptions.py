"""What the lowering takes for granted where a design does not say."""

from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe
from hanrei.results import Assumption


class Assumptions:
    """Each is kept once, however many objects it applies to."""

    def __init__(self) -> None:
        self.all: dict[Assumption, uml.Element | None] = {}

    def add(self, kind: str, element: uml.Element | None, text: str, remedy: str = "") -> None:
        file, line = (element.file, element.line) if element else ("", 0)
        subject = describe(element) if element else "the model"
        self.all[Assumption(kind, subject, text, file, line, remedy)] = element
