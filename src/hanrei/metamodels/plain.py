"""An Ecore metamodel as dataclasses, for models of so many objects that pyecore's would be too slow.

They check no types and know no containers, and their lists are plain ones. `validate` checks their kinds.
"""

from collections.abc import Iterator
from dataclasses import field, make_dataclass
from typing import Any

from hanrei.metamodels import load_metamodel


class _Object:
    __slots__ = ()
    eClass: Any
    _lists: tuple[str, ...]
    _parts: tuple[str, ...]

    def __post_init__(self) -> None:
        for name in self._lists:
            setattr(self, name, list(getattr(self, name)))

    def eIsSet(self, feature: Any) -> bool:
        return True

    def eAllContents(self) -> Iterator[Any]:
        for name in self._parts:
            value = getattr(self, name)
            for part in value if name in self._lists else filter(None, [value]):
                yield part
                yield from part.eAllContents()


def load_plain_classes(name: str) -> dict[str, Any]:
    """By name, with the enumerations. In the file, a class comes after those that it extends."""
    eclasses, classes = load_metamodel(name)
    for eclass in eclasses:
        features = sorted(eclass.eAllStructuralFeatures(), key=lambda feature: feature.name)
        classes[eclass.name] = make_dataclass(
            eclass.name,
            [
                (each.name, Any, field(default=() if each.many else each.get_default_value()))
                for each in eclass.eStructuralFeatures
            ],
            bases=tuple(classes[base.name] for base in eclass.eSuperTypes) or (_Object,),
            namespace={
                "eClass": eclass,
                "_lists": tuple(each.name for each in features if each.many),
                "_parts": tuple(each.name for each in features if getattr(each, "containment", False)),
            },
            eq=False,
            repr=False,
            kw_only=True,
            slots=True,
        )
    return classes
