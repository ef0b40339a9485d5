"""MagicDraw and Cameo."""

from hanrei.readers.xmi.tree import Document


def normalise(document: Document) -> None:
    applications = [each for applied in document.applied.values() for each in applied]
    for node in [node for top in (*document.packages, *applications) for node in top.walk()]:
        if "href" not in node.attributes:
            continue
        id = node.attributes["href"].partition("#")[2]
        if node.role in ("packagedElement", "ownedMember"):
            node.remove()  # A used project is a library: only what is referred to is read of it.
        elif id in document.ids:  # It is in the shared half of the same archive.
            node.attributes = {"idref": id}
        else:
            for extension in node.extensions("referenceExtension"):
                node.attributes["name"] = extension.get("referentPath", "").rpartition("::")[2]
                node.type = node.type or extension.get("referentType", "")
