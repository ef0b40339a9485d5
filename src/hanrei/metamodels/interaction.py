"""The classes of interaction.ecore; interaction.pyi lists them."""

import threading

from hanrei.metamodels.plain import load_plain_classes

_LOADING = threading.Lock()  # a second set of classes would disown the objects of the first


def __getattr__(name: str) -> object:
    """Loads them at first use, since a check that holds makes no interaction."""
    if not name.startswith("_"):
        with _LOADING:
            if "Interaction" not in globals():
                globals().update(load_plain_classes("interaction"))
    if name not in globals():
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return globals()[name]
