# Generated from notation.ecore by tools/ecore_stubs.py.
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

class _Object:
    eClass: Any
    def eContainer(self) -> Any: ...
    def eContainmentFeature(self) -> Any: ...
    def eAllContents(self) -> Iterator[Any]: ...

ElementKind: TypeAlias = Literal["Class", "Object", "Attribute", "Port", "Link", "Signal", "Operation", "State", "Transition", "Action", "Other"]
ELEMENT_KINDS: tuple[ElementKind, ...]
TagType: TypeAlias = Literal["Integer", "Boolean", "String", "Enumeration", "Object"]
TAG_TYPES: tuple[TagType, ...]

class NotationElement(_Object):
    name: str
    documentation: str
    file: str
    line: int
    def __init__(self, *, documentation: str = ..., file: str = ..., line: int = ..., name: str = ...) -> None: ...

class Notation(NotationElement):  # A domain's vocabulary. Its name is that of its UML profile.
    descriptions: list[SEDescriptionElement]
    commons: list[DomainCommonElement]
    results: list[ResultElement]
    def __init__(self, *, commons: Iterable[DomainCommonElement] = ..., descriptions: Iterable[SEDescriptionElement] = ..., documentation: str = ..., file: str = ..., line: int = ..., name: str = ..., results: Iterable[ResultElement] = ...) -> None: ...

class SEDescriptionElement(NotationElement):  # What designers draw: a stereotype, of structure or of behaviour.
    kinds: list[ElementKind]
    tags: list[TagDefinition]
    def __init__(self, *, documentation: str = ..., file: str = ..., kinds: Iterable[ElementKind] = ..., line: int = ..., name: str = ..., tags: Iterable[TagDefinition] = ...) -> None: ...

class TagDefinition(NotationElement):
    type: TagType
    literals: list[str]  # Those of an enumeration.
    stereotype: str  # The one that a named object must have, if any.
    default: str  # Empty if there is none.
    isOptional: bool
    def __init__(self, *, default: str = ..., documentation: str = ..., file: str = ..., isOptional: bool = ..., line: int = ..., literals: Iterable[str] = ..., name: str = ..., stereotype: str = ..., type: TagType = ...) -> None: ...

class DomainCommonElement(NotationElement):  # What designers never draw: a class or signal of the common behaviour.
    def __init__(self, *, documentation: str = ..., file: str = ..., line: int = ..., name: str = ...) -> None: ...

class ResultElement(NotationElement):  # What appears only in counterexamples: a kind of note.
    def __init__(self, *, documentation: str = ..., file: str = ..., line: int = ..., name: str = ...) -> None: ...
