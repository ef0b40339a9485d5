"""An explanation as text: the table, the timeline and the cause."""

from collections.abc import Iterator, Sequence

from hanrei.tables.table import Table
from hanrei.tables.timeline import Strand
from hanrei.tools.explain.results import Explained, Explanation
from hanrei.views.terminal import Terminal

WIDTH = 116
_MARKS = "f?t"  # in the order of a strand's values
_LONGEST_LABEL = 60


def show_verdict(terminal: Terminal, explained: Explained) -> None:
    terminal.headline(explained.name, explained.verdict, explained.checker, is_block=bool(explained.exhibit))
    if explained.sentence:
        terminal.say(("" if explained.verdict == "holds" else "Required: ") + explained.sentence, 2, hang=0)
    if explained.reason:
        terminal.say(explained.reason, 2, hang=0)
    if exhibit := explained.exhibit:
        rows = _rows_shown(exhibit.table, exhibit.timeline)
        for lines in (_table(exhibit.table, rows), _timeline(exhibit.timeline, exhibit.table, rows)):
            for line in lines:
                terminal.say(line.rstrip(), 4 * bool(line), wrap=False)
        terminal.say()
        for sentence in exhibit.sentences:
            terminal.say(sentence, 2, hang=0)


def show_summary(terminal: Terminal, explanation: Explanation) -> None:
    diagrams = (result.diagram or result.source for result in explanation.properties)
    written = [str(path) for path in (*diagrams, explanation.report) if path]
    terminal.section("Notes", explanation.notes)
    terminal.section("Written", written, wrap=False)


def _rows_shown(table: Table, strands: Sequence[Strand]) -> list[int | None]:
    """Of a long run: its start, the loop's start, the first causes and its end. None stands for a gap."""
    length = len(table)
    moments = [table.loop_start, *sorted({min(strand.causes) for strand in strands if strand.causes})[:3]]
    near = (row + side for row in moments if row is not None for side in (-1, 0, 1, 2))
    kept = set(range(length) if length <= 36 else (*range(4), *near, *range(length - 14, length)))
    rows: list[int | None] = []
    for row in sorted(row for row in kept if 0 <= row < length):
        rows += [None, row] if row and row - 1 not in kept else [row]
    return rows


def _table(table: Table, rows: Sequence[int | None]) -> Iterator[str]:
    """With a column for each variable that changes, if they fit; else each step lists its changes."""
    columns = [column for column in table.columns.values() if column.is_relevant]
    changing = [column for column in columns if column.rows[-1:] > [0]]
    cells = {column.name: list(column.cells(len(table))) for column in changing or columns}
    lines = {row: [str(row), _clipped(table.labels[row])] for row in rows if row is not None}
    grid = {row: [*line, *(values[row] for values in cells.values())] for row, line in lines.items()}
    head = ["step", "", *cells]
    if sum(_widths([head, *grid.values()])) + 2 * len(head) > WIDTH:
        head, grid, before = ["step", "", "changes"], {}, None
        for row, line in lines.items():
            changed = [
                f"{name} = {values[row] or 'empty'}"
                for name, values in cells.items()
                if values[row] != ("" if before is None else values[before])
            ]
            grid[row], before = [*line, _clipped(", ".join(changed), WIDTH)], row
    widths = _widths([head, *grid.values()])

    def laid_out(line: Sequence[str]) -> str:
        return "  ".join([line[0].rjust(widths[0]), *map(str.ljust, line[1:], widths[1:])])

    yield from ("", laid_out(head))
    for shown in rows:
        yield "..." if shown is None else laid_out(grid[shown])
        if shown is not None and shown == table.loop_start:
            loop = f"the loop starts here; step {len(table) - 1} returns to step {shown}"
            yield f"-- {'it stays here for ever' if shown == len(table) - 1 else loop}"


def _widths(lines: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*lines, strict=True)]


def _clipped(text: str, width: int = _LONGEST_LABEL) -> str:
    return text if len(text) <= width else f"{text[: width * 2 // 3 - 3]}...{text[-width // 3 :]}"


def _timeline(strands: Sequence[Strand], table: Table, rows: Sequence[int | None]) -> Iterator[str]:
    if not strands:
        return
    titles = [_clipped("  " * strand.depth + strand.text) for strand in strands]
    width = max(map(len, titles)) + 1

    def line(title: str, marks: Sequence[str]) -> str:
        bars = ("|" if row is not None and row == table.loop_start else " " for row in rows)
        return title.ljust(width) + "".join(bar + mark for bar, mark in zip(bars, marks, strict=True))

    numbers = ["" if row is None else str(row) for row in rows]
    digits = max(map(len, numbers))
    yield ""
    for place in range(digits):  # each number is written downwards
        yield line("step" * (place == digits - 1), [number.rjust(digits)[place] for number in numbers])
    for title, strand in zip(titles, strands, strict=True):
        marks = ["." if row is None else _MARKS[strand.values[row]] for row in rows]
        marks = [m.upper() if row in strand.causes else m for m, row in zip(marks, rows, strict=True)]
        yield line(title, marks)
    yield "t true, f false, ? this run cannot tell; capitals cause the failure; | starts the loop"
