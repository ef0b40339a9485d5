"""The state of a step system as plain variables: each field of each place in a queue is one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hanrei.checkers.nusmv.constants import Place, stored_constants
from hanrei.steps.expressions import INT_MAX
from hanrei.steps.intervals import Interval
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
    def place(self) -> Place:
        return (self.source, self.slot[1] if self.slot else 0)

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


def cells_of(system: System, guesses: Mapping[Place, Sequence[int]]) -> list[Cell]:
    """An empty place of a queue is all zeros, and only empty places follow it."""
    stored = stored_constants(system)

    def cell(place: Place, owner: str, limits: Interval, initial: int, names: Mapping[int, str]) -> Cell:
        (low, high), constants = limits, stored[place]
        if place in guesses:
            values = guesses[place]
            low, high = values[0], values[-1]
        elif constants is None:
            values = range(low, high + 1)
        else:
            values = sorted(value for value in constants if low <= value <= high)
        is_range = isinstance(values, range)
        most, largest = (LARGEST_RANGE, LARGEST_INTEGER) if is_range else (LONGEST_LIST, INT_MAX)
        if len(values) > most + len(names) or max(-low, high) > largest:
            values = ()
        is_named = not {name.lower() for name in names.values()} <= {"false", "true"}
        symbols = {value: names.get(value, f"value {value}") for value in values} if is_named else {}
        return Cell(place[0], owner, low, high, initial, values, symbols)

    cells = [cell((v.name, 0), v.owner, (v.low, v.high), v.initial, v.value_names) for v in system.variables]
    for queue in system.queues:
        kinds = {**queue.kind_names, 0: "empty"} if queue.kind_names else {}
        fields = enumerate(queue.fields)
        event = [cell((queue.name, n), queue.owner, limits, 0, {} if n else kinds) for n, limits in fields]
        cells += [replace(part, slot=(at, n)) for at in range(queue.capacity) for n, part in enumerate(event)]
    return cells
