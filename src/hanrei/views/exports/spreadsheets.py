"""A table as CSV and as an Excel workbook. No cell is ever a formula or a link."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from hanrei.tables.table import Table
from hanrei.views.printable import printable

MOST_ROWS = 1_048_575  # of one sheet, below its header
_FILLS: dict[str, dict[str, object]] = {
    "": {},
    "loop": {"bg_color": "#EFE6F8"},
    "change": {"bg_color": "#FFF1B8", "bold": True},
}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
# Where the comma is the decimal mark, Excel starts a cell at each semicolon.
_BEFORE_A_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


def _header(table: Table) -> list[str]:
    return ["step", "loop", "what happens", *map(printable, table.columns)]


def _rows(table: Table) -> Iterator[list[str]]:
    start = len(table) if table.loop_start is None else table.loop_start
    columns = (column.cells(len(table)) for column in table.columns.values())
    for row, texts in enumerate(zip(table.labels, *columns, strict=True)):
        loop = "" if row < start else "start" if row == start else "repeats"
        yield [str(row), loop, *map(printable, texts)]


def csv_of(table: Table) -> bytes:
    """With a byte order mark, by which Excel knows UTF-8, and an apostrophe before what it would evaluate."""

    def inert(text: str) -> str:
        return text if _INTEGER.fullmatch(text) else _BEFORE_A_FORMULA.sub("'", text)

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(inert, _header(table)))
    writer.writerows(map(inert, row) for row in _rows(table))
    return file.getvalue().encode("utf-8-sig")


def workbook_of(table: Table) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime(1980, 1, 1)})  # so the same run gives the same file
        heading = book.add_format({"bold": True, "bg_color": "#E4E7EB"})
        styles = {
            (fill, is_start): book.add_format({**style, **({"top": 2} if is_start else {})})
            for fill, style in _FILLS.items()
            for is_start in (False, True)
        }
        texts = [[str(len(table))], ["repeats"], table.labels, *(c.values for c in table.columns.values())]
        rows, before = _rows(table), None
        for number in range(0, len(table), MOST_ROWS):
            sheet = book.add_worksheet(f"steps from {number}" if number else "steps")
            sheet.freeze_panes(1, 3)
            for place, (name, values) in enumerate(zip(_header(table), texts, strict=True)):
                sheet.set_column(place, place, min(60, 2 + max(map(len, [name, *values]))))
                _write_text(sheet, 0, place, name, heading)
            for line, row in enumerate(islice(rows, MOST_ROWS), 1):
                for place, text in enumerate(row):
                    is_changed = place > 2 and before is not None and before[place] != text
                    fill = "change" if is_changed else "loop" if place < 2 and row[1] else ""
                    if _INTEGER.fullmatch(text):
                        sheet.write_number(line, place, int(text), styles[fill, row[1] == "start"])
                    else:
                        _write_text(sheet, line, place, text, styles[fill, row[1] == "start"])
                before = row
    return file.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter 3.2 would copy it into the sheet as XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)
