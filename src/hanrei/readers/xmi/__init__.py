"""Reads the XMI of any UML tool as a specification model.

A file is parsed into a tree of nodes (files, tree), its tool's quirks are rewritten into plain
UML 2 (dialects), and the other modules read that tree, one kind of element each.
"""

from collections.abc import Sequence
from pathlib import Path

from hanrei.metamodels import uml
from hanrei.readers.xmi.files import Files
from hanrei.readers.xmi.packages import read_element, read_package
from hanrei.readers.xmi.reading import Reading


def read_xmi(path: Path, search_path: Sequence[Path] = ()) -> uml.Model:
    """The model in a file, with whatever it uses of other local files."""
    files = Files(search_path)
    document = files.open(path)
    reading = Reading(document, files, read_element)
    for package in document.packages:
        read_package(reading, package)
    return reading.finish()
