"""A table of steps by variables, which keeps only the changes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, repeat


@dataclass
class Column:
    """From `rows[n]` on, it has `values[n]`. It is empty before the first of them."""

    name: str
    is_relevant: bool = True  # the others are hidden until asked for, like those that never change
    rows: list[int] = field(default_factory=list)
    values: list[str] = field(default_factory=list)

    def put(self, row: int, value: str) -> None:
        """Rows come in order."""
        if self.rows and self.rows[-1] == row:
            del self.rows[-1], self.values[-1]
        if not self.values or self.values[-1] != value:
            self.rows.append(row)
            self.values.append(value)

    def cells(self, length: int) -> Iterator[str]:
        starts = [0, *self.rows, length]
        spans = zip(["", *self.values], starts, starts[1:], strict=False)
        return chain.from_iterable(repeat(value, end - start) for value, start, end in spans)


@dataclass
class Table:
    """Row 0 is the first state, and row n the state after step n.

    With a `loop_start`, the last row is that row's state again, and the steps between repeat for ever.
    If it is the last row itself, the run stays there.
    """

    labels: list[str] = field(default_factory=list)  # of each row: what the step that led to it did
    columns: dict[str, Column] = field(default_factory=dict)
    loop_start: int | None = None

    def __len__(self) -> int:
        return len(self.labels)

    def column(self, name: str) -> Column:
        if name not in self.columns:
            self.columns[name] = Column(name)
        return self.columns[name]

    def add_row(self, label: str, values: Mapping[str, str]) -> None:
        """A variable that is left out keeps its value."""
        for name, value in values.items():
            self.column(name).put(len(self.labels), value)
        self.labels.append(label)
