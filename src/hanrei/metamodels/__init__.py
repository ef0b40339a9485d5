"""The Ecore metamodels of the models that the stages exchange."""

from pathlib import Path
from typing import Any

from pyecore.resources import URI, ResourceSet


def load_classes(name: str) -> dict[str, Any]:
    """The Python classes of one of our own .ecore files, by name."""
    return {eclass.name: eclass.python_class for eclass in eclasses_of(name)}


def eclasses_of(name: str) -> list[Any]:
    package = ResourceSet().get_resource(URI(str(Path(__file__).with_name(f"{name}.ecore")))).contents[0]
    return list(package.eClassifiers)
