"""Astah, which writes UML 1.4 with its texts encoded as in a URL."""

from urllib.parse import unquote_plus

from hanrei.readers.xmi.tree import Document

# What UML 1 has no element for is marked by a stereotype.
MARKED_NODES = {
    "signalsend": "SendSignalAction",
    "signalreceipt": "AcceptEventAction",
    "flowfinalnode": "FlowFinalNode",
}


def normalise(document: Document) -> None:
    applications = [each for applied in document.applied.values() for each in applied]
    for application in applications:
        application.role = unquote_plus(application.role)
    for node in [node for top in (*document.packages, *applications) for node in top.walk()]:
        node.content = unquote_plus(node.content)
        for key in ("name", "body", "value"):
            if key in node.attributes:
                node.attributes[key] = unquote_plus(node.attributes[key])
    for node, applied in document.applied.items():
        for application in applied if node.role == "node" else ():
            node.type = MARKED_NODES.get("".join(filter(str.isalpha, application.role.lower())), node.type)
