"""IBM Rational Software Architect."""

from hanrei.readers.xmi.tree import Document


def normalise(document: Document) -> None:
    """A keyword is drawn as a stereotype is, and needs no profile."""
    for node in document.nodes():
        if node.role == "eAnnotations" and node.text("source") == "keywords" and node.parent:
            for detail in node.owned("details"):
                document.apply(node.parent, detail.text("key"))
