"""The Ecore metamodels of the models that the stages exchange."""

import re
from pathlib import Path
from typing import Any, Literal

from pyecore.ecore import EEnum
from pyecore.resources import URI, ResourceSet


def load_metamodel(name: str) -> tuple[list[Any], dict[str, Any]]:
    """The EClasses of one of our own .ecore files, and its enumerations by their names in Python.

    A value of an enumeration is its literal's name, as a plain string. The enumeration `NoteKind` becomes
    the `Literal` type of that name, and the tuple `NOTE_KINDS`.
    """
    package = ResourceSet().get_resource(URI(str(Path(__file__).with_name(f"{name}.ecore")))).contents[0]
    eclasses, enumerations = [], dict[str, Any]()
    for classifier in package.eClassifiers:
        if isinstance(classifier, EEnum):
            classifier.from_string = str  # or a default would be an EEnumLiteral, which equals no string
            literals = tuple(literal.name for literal in classifier.eLiterals)
            enumerations[classifier.name] = Literal[literals]
            enumerations[re.sub(r"\B(?=[A-Z])", "_", classifier.name).upper() + "S"] = literals
        else:
            eclasses.append(classifier)
    return eclasses, enumerations


def load_classes(name: str) -> dict[str, Any]:
    """The enumerations and pyecore's classes, which refuse a value of the wrong type or enumeration."""
    eclasses, enumerations = load_metamodel(name)
    return enumerations | {eclass.name: eclass.python_class for eclass in eclasses}
