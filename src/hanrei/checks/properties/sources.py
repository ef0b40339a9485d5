"""Where properties are written: the project file, the command line, the model's constraints, and domains."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from hanrei.checks.accepting.naming import unused_name
from hanrei.design import Design
from hanrei.errors import Problem
from hanrei.metamodels import uml
from hanrei.readers.project import Project
from hanrei.runtime.text_files import as_seen

LANGUAGES = re.compile(r"\b(P?LTL|T?CTL|hanrei)\b", re.IGNORECASE)
TEMPORAL_WORDS = re.compile(
    r"\b(never|always|eventually|reachable|again and again|leads to|precedes|"
    r"until|at most|[AE]?[GFX]|GF|FG|U|W)\b|[\w)\]\"`]\s*\bR\b\s*[-\w(!`]|\[\]|(^|[(!&|>])\s*<>"
)


@dataclass(frozen=True)
class PropertySource:
    name: str
    text: str
    origin: Literal["project file", "command line", "model", "domain"]
    element: uml.Constraint | None = None
    sentence: str = ""  # a domain's own words for its check

    @property
    def is_declared(self) -> bool:
        """Whether it is surely meant as a property."""
        return self.element is None or bool(LANGUAGES.search(self.element.language))

    def problem(self, project: Project, cause: str) -> Problem:
        if self.element:
            return Problem(cause, self.element.file, self.element.line, f"constraint {self.name}")
        if self.origin == "project file":
            return project.problem("properties", self.name, f"{self.name}: {cause}")
        title = f"the check {self.name}" if self.origin == "domain" else f"'{self.text}'"
        return Problem(cause, element=title)


def sources(design: Design, formulas: Sequence[str], reserved: Iterable[str]) -> dict[str, PropertySource]:
    """By name. The project file overrides a constraint or a domain's check of the same name."""
    expansion, stated = design.expansion, design.project.properties
    found = {name: PropertySource(name, text, "project file") for name, text in stated.items()}
    taken = {*reserved, *expansion.properties}
    for constraint in design.specification.constraints:
        text = constraint.body.strip() or constraint.name.strip()
        name = unused_name(" ".join((constraint.name.strip() or text).split()), taken)
        if text:
            found.setdefault(name, PropertySource(name, text, "model", constraint))
    for name, text in expansion.properties.items():
        sentence = expansion.sentences.get(name) or name
        found.setdefault(name, PropertySource(name, text, "domain", sentence=sentence))
    return found | {text: PropertySource(text, as_seen(text), "command line") for text in formulas}
