"""Where properties are written: the project file, the command line, the model's constraints, and domains."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from hanrei.design import Design
from hanrei.errors import Problem
from hanrei.metamodels import uml
from hanrei.readers.project import Project
from hanrei.runtime.text_files import as_seen

LANGUAGES = re.compile(r"\b(P?LTL|T?CTL|hanrei)\b", re.IGNORECASE)
TEMPORAL_WORDS = re.compile(
    r"\b(never|always|eventually|reachable|again and again|leads to|precedes|"
    r"until|at most|[AE]?[GFX]|GF|FG|U|W)\b|\[\]|(^|[(!&|>])\s*<>"
)


@dataclass(frozen=True)
class PropertySource:
    name: str
    text: str
    table: str = ""  # of the project file
    element: uml.Constraint | None = None
    sentence: str = ""  # a domain's own words for its check

    @property
    def is_declared(self) -> bool:
        """Whether it is surely meant as a property."""
        return self.element is None or bool(LANGUAGES.search(self.element.language))

    def problem(self, project: Project, cause: str) -> Problem:
        if self.element:
            return Problem(cause, self.element.file, self.element.line, f"constraint {self.name}")
        if self.table:
            return project.problem(self.table, self.name, f"{self.name}: {cause}")
        return Problem(cause, element=f"the check {self.name}" if self.sentence else f"'{self.text}'")


def sources(design: Design, formulas: Sequence[str], reserved: Container[str]) -> dict[str, PropertySource]:
    """By name. The project file overrides a constraint or a domain's check of the same name."""
    expansion = design.expansion
    found = {
        name: PropertySource(name, text, "properties") for name, text in design.project.properties.items()
    }
    for source in _constraints(design, reserved):
        found.setdefault(source.name, source)
    for name, text in expansion.properties.items():
        found.setdefault(name, PropertySource(name, text, sentence=expansion.sentences.get(name) or name))
    return found | {text: PropertySource(text, as_seen(text)) for text in formulas}


def _constraints(design: Design, reserved: Container[str]) -> Iterator[PropertySource]:
    names = set()
    for constraint in design.specification.constraints:
        text = constraint.body.strip() or constraint.name.strip()
        name = base = " ".join((constraint.name.strip() or text).split())
        copies = 1
        while name in names or name in reserved or name in design.expansion.properties:
            copies += 1
            name = f"{base}-{copies}"
        names.add(name)
        yield from [PropertySource(name, text, element=constraint)] if text else []
