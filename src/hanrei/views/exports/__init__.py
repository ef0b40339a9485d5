"""A run in the formats of other tools. Each is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hanrei.views.report.model import Exhibit

FORMATS = ("csv", "xlsx", "xmi", "png", "junit")


def of_exhibit(
    exhibit: Exhibit, formats: Collection[str], notes: list[str] | None = None
) -> dict[str, bytes]:
    """By file suffix, once the exhibit is drawn. What cannot be made is left out, and a note says why."""
    from hanrei.views import plantuml_runner

    files: dict[str, bytes] = {}
    if {"csv", "xlsx"} & set(formats):
        from hanrei.views.exports import spreadsheets

        files |= {".csv": spreadsheets.csv_of(exhibit.table)} if "csv" in formats else {}
        files |= {".xlsx": spreadsheets.workbook_of(exhibit.table)} if "xlsx" in formats else {}
    if "xmi" in formats and exhibit.interaction is not None:
        from hanrei.views.exports.interaction_xmi import xmi_of

        files[".uml"] = xmi_of(exhibit.interaction)
    if "png" in formats and exhibit.picture:
        from hanrei.views.exports.png import png_of

        try:
            files[".png"] = png_of(exhibit.source, exhibit.picture)
        except plantuml_runner.DrawingError as error:
            (notes if notes is not None else []).append(f"A diagram is not written as PNG: {error}.")
    return files
