"""The state of a step system as plain variables: each field of each place in a queue is one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from hanrei.steps.expressions import Const
from hanrei.steps.statements import Append, Assign, walk
from hanrei.steps.system import System

# NuSMV computes with ranges value by value, and with words bit by bit.
LARGEST_RANGE = 64
LARGEST_INTEGER = 2**30


@dataclass(frozen=True)
class Cell:
    source: str  # a variable or a queue
    owner: str
    low: int
    high: int
    initial: int
    symbols: Mapping[int, str]  # an enumeration's values, all of them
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
        is_large = self.high - self.low >= LARGEST_RANGE or max(-self.low, self.high) > LARGEST_INTEGER
        return is_large and not self.symbols


def slot_key(queue: str, place: int, field: int) -> str:
    return f"{queue}\0{place}" + (f" value {field}" if field else "")


def cells_of(system: System) -> list[Cell]:
    """An empty place of a queue is all zeros, and only empty places follow it."""
    stored = _stored_constants(system)
    cells = []
    for v in system.variables:
        symbols = _symbols(v.value_names, v.low, v.high, v.initial, stored[v.name])
        cells.append(Cell(v.name, v.owner, v.low, v.high, v.initial, symbols))
    for queue in system.queues:
        names = {**queue.kind_names, 0: "empty"} if queue.kind_names else {}
        kinds = _symbols(names, *queue.fields[0], 0, stored[queue.name])
        for place in range(queue.capacity):
            for field, (low, high) in enumerate(queue.fields):
                symbols = {} if field else kinds
                cells.append(Cell(queue.name, queue.owner, low, high, 0, symbols, (place, field)))
    return cells


def _stored_constants(system: System) -> defaultdict[str, set[int | None]]:
    """The values of each variable and the kinds in each queue; None stands for a computed one."""
    stored: defaultdict[str, set[int | None]] = defaultdict(set)
    for step in system.steps:
        for statement in walk(step.effect):
            match statement:
                case Assign(name, value) | Append(name, (value, *_)):
                    stored[name].add(value.value if isinstance(value, Const) else None)
    return stored


def _symbols(
    names: Mapping[int, str], low: int, high: int, initial: int, stored: set[int | None]
) -> dict[int, str]:
    if not names or {name.lower() for name in names.values()} <= {"false", "true"}:
        return {}
    if None not in stored:
        values = sorted({initial} | {value for value in stored if value is not None and low <= value <= high})
    elif high - low < LARGEST_RANGE + len(names):
        values = list(range(low, high + 1))
    else:
        return {}
    return {value: names.get(value, f"value {value}") for value in values}
