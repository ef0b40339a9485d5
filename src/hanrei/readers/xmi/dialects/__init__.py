"""Recognises the tool that wrote a file. Each module here rewrites one tool's quirks into plain UML 2."""

from pathlib import Path

from hanrei.errors import InputError, Problem
from hanrei.readers.xmi.parsing import Xml, fill, line_of, local
from hanrei.readers.xmi.tree import Document


def read_document(root: Xml, path: Path) -> Document:
    document = Document(path, "Papyrus / Eclipse UML2")
    fill(document, root)
    if not document.packages:
        cause = f"this XML holds no UML model (its root is <{local(root.tag)}>); export the model as XMI"
        raise InputError(Problem(cause, str(path), line_of(root)))
    return document
