"""The state of a step system as plain variables: each field of each place in a queue is one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from hanrei.checkers.nusmv.constants import stored_constants
from hanrei.steps.system import System

# NuSMV computes with ranges value by value, and with words bit by bit.
LARGEST_RANGE = 64
LONGEST_LIST = 256
LARGEST_INTEGER = 2**30


@dataclass(frozen=True)
class Cell:
    source: str  # a variable or a queue
    owner: str
    low: int
    high: int
    initial: int
    values: Sequence[int]  # all of them; none for a word
    symbols: Mapping[int, str]  # for all of them, or for none
    slot: tuple[int, int] | None = None  # in a queue: the place and the field

    @cached_property
    def key(self) -> str:
        """What a Var calls it."""
        return slot_key(self.source, *self.slot) if self.slot else self.source

    @property
    def name(self) -> str:
        return self.key.replace("\0", " ")

    @property
    def is_boolean(self) -> bool:
        return (self.low, self.high) == (0, 1) and not self.symbols

    @property
    def is_word(self) -> bool:
        return not self.values


def slot_key(queue: str, place: int, field: int) -> str:
    return f"{queue}\0{place}" + (f" value {field}" if field else "")


def cells_of(system: System) -> list[Cell]:
    """An empty place of a queue is all zeros, and only empty places follow it."""
    stored = stored_constants(system)
    cells = []
    for v in system.variables:
        values, symbols = _domain(v.value_names, v.low, v.high, stored[v.name, 0])
        cells.append(Cell(v.name, v.owner, v.low, v.high, v.initial, values, symbols))
    for queue in system.queues:
        kinds = {**queue.kind_names, 0: "empty"} if queue.kind_names else {}
        for place in range(queue.capacity):
            for field, (low, high) in enumerate(queue.fields):
                values, symbols = _domain({} if field else kinds, low, high, stored[queue.name, field])
                cells.append(Cell(queue.name, queue.owner, low, high, 0, values, symbols, (place, field)))
    return cells


def _domain(
    names: Mapping[int, str], low: int, high: int, stored: set[int] | None
) -> tuple[Sequence[int], dict[int, str]]:
    """The values, or none for a word, and their symbols."""
    values = range(low, high + 1) if stored is None else sorted(n for n in stored if low <= n <= high)
    most = LARGEST_RANGE if stored is None else LONGEST_LIST
    if len(values) > most + len(names) or max(-low, high) > LARGEST_INTEGER:
        return (), {}
    if {name.lower() for name in names.values()} <= {"false", "true"}:
        return values, {}
    return values, {value: names.get(value, f"value {value}") for value in values}
