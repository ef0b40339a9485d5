"""The classes of notation.ecore; notation.pyi lists them."""

from hanrei.metamodels import load_classes

globals().update(load_classes("notation"))
