"""Files in, specification models and project settings out."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hanrei.errors import Problem

if TYPE_CHECKING:
    from hanrei.metamodels import uml

TEXT_SUFFIXES = (".puml", ".plantuml", ".pu", ".iuml", ".wsd", ".txt")


def read_model(
    path: Path, search_path: Sequence[Path] = (), problems: list[Problem] | None = None
) -> "uml.Model":
    """Given `problems`, the ill-formed elements of an XMI file are listed there instead of refusing it."""
    from hanrei.metamodels.validate import validate

    if path.name.lower().endswith(TEXT_SUFFIXES):
        from hanrei.readers.plantuml import read_plantuml

        model = read_plantuml(path)
    else:
        from hanrei.readers.xmi import read_xmi

        model = read_xmi(path, search_path, problems)
    validate(model)
    return model
