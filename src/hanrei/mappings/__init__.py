"""Domains: a notation and its mapping rules, as data. The engine is imported only when one is in use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from hanrei.metamodels import uml

if TYPE_CHECKING:
    from hanrei.mappings.domain import Domain
    from hanrei.metamodels import interaction


@dataclass
class Expansion:
    model: uml.Model  # generic
    log: list[str] = field(default_factory=list)  # what each rule did, and why a rule did not match
    properties: dict[str, str] = field(default_factory=dict)  # the domains' checks, as property text
    sentences: dict[str, str] = field(default_factory=dict)  # the same checks in the domains' words
    names: dict[str, str] = field(default_factory=dict)  # such as "printer.owner", to expression text


def find_domains(model: uml.Model, requested: Sequence[str], base: Path) -> list[Domain]:
    return []


def expand(model: uml.Model, domains: Sequence[Domain]) -> Expansion:
    return Expansion(model)


def retell(run: interaction.Interaction, expansion: Expansion) -> interaction.Interaction:
    return run
