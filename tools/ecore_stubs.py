"""Writes a .pyi beside each .ecore metamodel, so that mypy knows its classes and enumerations."""

from pathlib import Path

from hanrei.metamodels import load_metamodel

METAMODELS = Path(__file__).parent.parent / "src/hanrei/metamodels"
PLAIN_TYPES = {"EString": "str", "EInt": "int", "EBoolean": "bool", "EObject": "Any"}
HEADER = """# Generated from {name} by tools/ecore_stubs.py.
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

class _Object:
    eClass: Any
    def eContainer(self) -> Any: ...
    def eContainmentFeature(self) -> Any: ...
    def eAllContents(self) -> Iterator[Any]: ...
"""


def annotation(feature, collection="list"):
    name = PLAIN_TYPES.get(feature.eType.name, feature.eType.name)
    if feature.many:
        return f"{collection}[{name}]"
    is_set = feature.lowerBound or feature.is_attribute or feature.eType.name in PLAIN_TYPES
    return name if is_set else f"{name} | None"


def documentation(element):
    return "".join(f"  # {note.details['documentation']}" for note in element.eAnnotations)


def stub(ecore):
    eclasses, enumerations = load_metamodel(ecore.stem)
    lines, names = [HEADER.format(name=ecore.name)], list(enumerations)
    for kind, constant in zip(names[::2], names[1::2], strict=True):
        lines.append(f"{kind}: TypeAlias = Literal{list(enumerations[constant])}".replace("'", '"'))
        lines.append(f"{constant}: tuple[{kind}, ...]")
    lines.append("")
    for eclass in eclasses:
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
