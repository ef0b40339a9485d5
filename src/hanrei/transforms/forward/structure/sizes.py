"""Refuses a design that is too large once each object has its own copy of all that it runs."""

from __future__ import annotations

from hanrei.errors import refusal
from hanrei.metamodels import uml
from hanrei.transforms.forward.structure.features import attributes_of, parts_of
from hanrei.transforms.forward.structure.objects import Population

MAX_ELEMENTS = 1_000_000
MAX_ARRAY = 1000


def check_size(population: Population) -> None:
    sizes: dict[uml.Element, int] = {}

    def size(element: uml.Element) -> int:
        if element not in sizes:
            sizes[element] = 1  # one that contains itself is refused for that
            sizes[element] += sum(map(size, parts_of(element)))
        return sizes[element]

    total = 0
    for each in population.objects:
        total += sum(min(max(a.upper, 1), MAX_ARRAY) for a in attributes_of(each.classifier).values())
        if (total := total + (size(each.behavior) if each.behavior else 0)) > MAX_ELEMENTS:
            raise refusal(
                each.behavior or each.element,
                f"the design has more than {MAX_ELEMENTS:,} elements, counting those of each object, "
                "submachine and called activity apart",
            )
