"""Paths in commands that a user may paste."""

from pathlib import Path


def as_argument(path: Path) -> str:
    """Never to be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)
