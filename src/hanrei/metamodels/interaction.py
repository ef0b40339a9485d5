"""The classes of interaction.ecore; interaction.pyi lists them."""

from hanrei.metamodels import load_classes

globals().update(load_classes("interaction"))
