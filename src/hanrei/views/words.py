"""Small pieces that the terminal and the report word alike."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from hanrei.results import Assumption, Finding, Place

Item = TypeVar("Item")
FAULT_KINDS = {
    "design": "It looks like a fault in the design's logic.",
    "property": "It looks like a fault in the property.",
    "framework": "It looks like a matter of the framework: queues, fairness or assumptions.",
}


def by_kind(items: Iterable[Item], kind_of: Callable[[Item], str]) -> dict[str, list[Item]]:
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(kind_of(item), []).append(item)
    return groups


def place(item: Finding | Assumption | Place) -> str:
    return f"{item.file}:{item.line}" if item.line else item.file


def counted(counts: dict[str, int]) -> str:
    """Such as '1 state machine, 4 states'."""
    return ", ".join(f"{count} {_noun(plural, count)}" for plural, count in counts.items() if count)


def _noun(plural: str, count: int) -> str:
    plural = plural.replace("_", " ")
    return plural if count > 1 else f"{plural[:-3]}y" if plural.endswith("ies") else plural.removesuffix("s")
