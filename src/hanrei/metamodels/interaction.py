"""The classes of interaction.ecore; interaction.pyi lists them."""

from hanrei.metamodels.plain import load_plain_classes

globals().update(load_plain_classes("interaction"))
