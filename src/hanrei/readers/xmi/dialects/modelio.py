"""Modelio."""

from hanrei.readers.xmi.tree import Document


def normalise(document: Document) -> None:
    """Each behaviour is given a `this` of its own, which would otherwise be read as a second object."""
    for node in document.nodes("Collaboration", "CentralBufferNode"):
        is_scaffolding = node.name == ("locals" if node.type == "Collaboration" else "this")
        if is_scaffolding and not any(map(node.has, ("incoming", "outgoing", "ownedConnector"))):
            node.remove()
    for loop in document.nodes("LoopNode"):
        for setup in loop.targets("setupPart"):  # Its code is stored as if it were a value.
            if setup.type == "ValueSpecificationAction" and (value := setup.child("value")):
                setup.type, setup.attributes["body"] = "OpaqueAction", value.text("value")
