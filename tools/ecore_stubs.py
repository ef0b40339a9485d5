"""Writes a .pyi beside each .ecore metamodel, so that mypy knows its classes."""

from pathlib import Path

from pyecore.resources import URI, ResourceSet

METAMODELS = Path(__file__).parent.parent / "src/hanrei/metamodels"
PLAIN_TYPES = {"EString": "str", "EInt": "int", "EBoolean": "bool", "EObject": "Any"}
HEADER = """# Generated from {name} by tools/ecore_stubs.py.
from collections.abc import Iterable, Iterator
from typing import Any

class _Object:
    eClass: Any
    def eContainer(self) -> Any: ...
    def eAllContents(self) -> Iterator[Any]: ...
"""


def annotation(feature, collection="list"):
    name = PLAIN_TYPES.get(feature.eType.name, feature.eType.name)
    if feature.many:
        return f"{collection}[{name}]"
    return name if feature.lowerBound or feature.eType.name in PLAIN_TYPES else f"{name} | None"


def documentation(element):
    return "".join(f"  # {note.details['documentation']}" for note in element.eAnnotations)


def stub(ecore):
    lines = [HEADER.format(name=ecore.name)]
    for eclass in ResourceSet().get_resource(URI(str(ecore))).contents[0].eClassifiers:
        bases = ", ".join(base.name for base in eclass.eSuperTypes) or "_Object"
        lines.append(f"class {eclass.name}({bases}):{documentation(eclass)}")
        lines += [f"    {f.name}: {annotation(f)}{documentation(f)}" for f in eclass.eStructuralFeatures]
        features = sorted(eclass.eAllStructuralFeatures(), key=lambda feature: feature.name)
        keywords = ", ".join(f"{f.name}: {annotation(f, 'Iterable')} = ..." for f in features)
        lines.append(f"    def __init__(self, *, {keywords}) -> None: ...\n")
    return "\n".join(lines)


if __name__ == "__main__":
    for path in METAMODELS.glob("*.ecore"):
        path.with_suffix(".pyi").write_text(stub(path), encoding="utf-8")
