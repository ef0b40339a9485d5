"""The classes of uml.ecore; uml.pyi lists them."""

from hanrei.metamodels import load_classes

globals().update(load_classes("uml"))
