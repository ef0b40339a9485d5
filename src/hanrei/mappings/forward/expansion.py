"""What the forward rules make of a design."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hanrei.metamodels import uml
from hanrei.readers.project import Project

if TYPE_CHECKING:
    from hanrei.mappings.forward.generic import Generic


@dataclass
class Expansion:
    model: uml.Model  # generic
    project: Project  # less the objects, links and formal texts that are now in the model
    log: list[str] = field(default_factory=list)  # what each rule did, and why a rule did not match
    properties: dict[str, str] = field(default_factory=dict)  # the domains' checks, as property text
    sentences: dict[str, str] = field(default_factory=dict)  # the same checks in the domains' words
    names: dict[str, str] = field(default_factory=dict)  # such as "printer.owner", to expression text
    rules: set[str] = field(default_factory=set)  # the forward rules that matched
    provenance: "Generic | None" = None
