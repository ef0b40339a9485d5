"""Draws a page's sequence diagrams, with a band behind each step for the page to mark."""

from collections import defaultdict

from lxml import etree

from hanrei.views import plantuml_runner, sequence_diagram
from hanrei.views.report.model import Page

_ABOVE, _BELOW = 12, 17  # how far a band reaches from the specks in its labels


def draw(page: Page) -> None:
    """Sets each exhibit's source, picture and bands. If they cannot be drawn, a note says why."""
    exhibits, sources = [], []
    for exhibit in page.exhibits:
        if exhibit.interaction is not None:
            marked, exhibit.bands = sequence_diagram.marked_source(
                exhibit.interaction, is_fault=exhibit.is_fault, subtitle=exhibit.subtitle
            )
            exhibit.source = sequence_diagram.unmarked(marked)
            exhibits.append(exhibit)
            sources.append(marked)
    try:
        for exhibit, svg in zip(exhibits, plantuml_runner.draw(sources) if sources else [], strict=True):
            exhibit.picture = _banded(svg)
    except plantuml_runner.DrawingError as error:
        page.notes.append(f"The diagrams are written as text, but not drawn: {error}.")


def _banded(picture: str) -> str:
    svg, heights = etree.fromstring(picture, etree.XMLParser(huge_tree=True)), defaultdict(list)
    for text in list(svg.iter("{*}text")):
        if (band := sequence_diagram.band_of(text.get("fill", ""))) is not None:
            heights[band].append(float(text.get("y", 0)))
            text.getparent().remove(text)  # type: ignore[union-attr]
    for band, lines in heights.items():
        top, bottom = min(lines) - _ABOVE, max(lines) + _BELOW
        place = {"x": "0", "y": f"{top:.0f}", "width": "100%", "height": f"{bottom - top:.0f}"}
        attributes = {"data-band": str(band), "fill": "none", **place}
        etree.SubElement(svg, svg.tag.replace("}svg", "}rect"), attributes)
    return etree.tostring(svg, encoding="unicode")
