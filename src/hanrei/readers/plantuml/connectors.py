"""Connectors between a class's parts and ports."""

import re

from hanrei.metamodels import uml
from hanrei.readers.plantuml.catalog import Catalog
from hanrei.readers.plantuml.lines import TextLine
from hanrei.readers.plantuml.marks import Mark
from hanrei.readers.text import WORD, name

_PATH = rf"{WORD}(?:\.{WORD})?"
CONNECTOR = re.compile(rf"(?:({WORD})\s*:\s*)?({_PATH})\s*(?:<?--+>?|<?->)\s*({_PATH})")


def read_connector(owner: uml.Class, applied: list[Mark], line: TextLine, catalog: Catalog) -> None:
    connector = catalog.decorate(uml.Connector(**line.place), applied)
    owner.connectors.append(connector)
    if connector.unsupported and not line.text:
        return
    found = CONNECTOR.fullmatch(line.text)
    if not found:
        raise line.not_understood("as a connector, such as `a.out -- b.in`")
    connector.name = name(found[1] or "")
    ends = [uml.ConnectorEnd(**line.place), uml.ConnectorEnd(**line.place)]
    connector.ends.extend(ends)
    for end, other, path in zip(ends, reversed(ends), (found[2], found[3]), strict=True):
        first, _, second = path.partition(".")
        end.role = catalog.attribute(owner, first, line)
        if isinstance(end.role, uml.Port) and end.role in catalog.plain_ports:
            end.role.isBehavior = False  # it hands its events on
        if not second:
            continue
        if end.role.type is None:
            raise line.error(f"the part '{end.role.name}' has no type")
        feature = catalog.attribute(end.role.type, second, line)
        if isinstance(feature, uml.Port):
            end.partWithPort, end.role = end.role, feature
        else:
            other.definingEnd = feature
