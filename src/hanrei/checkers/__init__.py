"""The back ends. Each is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from hanrei.errors import InputError, Problem, suggestion

if TYPE_CHECKING:
    from hanrei.checkers.interface import Checker

# In the order in which `auto` prefers them.
CHECKER_CLASSES = {"spin": "Spin", "nusmv": "NuSmv", "builtin": "Builtin"}
CHECKER_NAMES = tuple(CHECKER_CLASSES)


def load(name: str) -> Checker:
    if name not in CHECKER_CLASSES:
        raise InputError(Problem(f"there is no checker '{name}'{suggestion(name, CHECKER_NAMES)}"))
    checker: Checker = getattr(import_module(f"{__name__}.{name}"), CHECKER_CLASSES[name])()
    return checker


def installed(load: Callable[[str], Checker] = load) -> list[Checker]:
    return [checker for checker in map(load, CHECKER_NAMES) if not checker.missing()]
