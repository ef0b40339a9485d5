"""A result as one HTML page that needs no other file and no network."""

from __future__ import annotations

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from lxml import etree
from markupsafe import Markup

from hanrei.results import Result
from hanrei.views import words
from hanrei.views.narration import narrate
from hanrei.views.printable import printable


def page(result: Result) -> str:
    """Diagrams are copied in from the files that the result names."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(narrate=narrate, picture=_picture, place=words.place, counted=words.counted)
    return environment.get_template("report.html").render(result=result, inspection=result.inspection)


def _picture(svg: Path) -> Markup:
    # HTML ends comments and processing instructions elsewhere than XML does, and PlantUML puts text in them.
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    return Markup(etree.tostring(etree.fromstring(svg.read_bytes(), parser), encoding="unicode"))
