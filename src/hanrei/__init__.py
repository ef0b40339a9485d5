"""Verifies UML designs with model checkers and answers in sequence diagrams."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hanrei.api import check, explain, inspect, replay, simulate, translate
    from hanrei.errors import InputError, InternalError

__all__ = ["InputError", "InternalError", "check", "explain", "inspect", "replay", "simulate", "translate"]


def __getattr__(name: str) -> Any:
    """Imports the API at first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'hanrei' has no attribute '{name}'")
    return getattr(import_module("hanrei.errors" if name.endswith("Error") else "hanrei.api"), name)
