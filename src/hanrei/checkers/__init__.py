"""The back ends. Each is a plug-in, and is imported only when it is asked for."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from hanrei.checkers.interface import Checker
from hanrei.errors import InputError, Problem, suggestion

GROUP = "hanrei.checkers"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def names() -> list[str]:
    return sorted(_entry_points())


def load(name: str) -> Checker:
    if not (entry := _entry_points().get(name)):
        raise InputError(Problem(f"there is no checker '{name}'{suggestion(name, names())}"))
    try:
        checker = entry.load()()
    except MemoryError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(Problem(f"the checker {name} ({entry.value}) cannot be loaded: {cause}")) from error
    if not isinstance(checker, Checker) or getattr(checker, "name", None) != name:
        raise InputError(Problem(f"{entry.value} is not a Checker with the name '{name}'"))
    return checker


def every(load: Callable[[str], Checker] = load) -> list[Checker]:
    """The checkers by rank. A broken plug-in is left out, so it stops only a command that names it."""
    found = []
    for name in names():
        with suppress(InputError):
            found.append(load(name))
    return sorted(found, key=lambda checker: checker.rank)


def installed(load: Callable[[str], Checker] = load) -> list[Checker]:
    return [checker for checker in every(load) if not checker.missing()]


def preferred(installed: list[Checker]) -> list[Checker]:
    """The checkers that `auto` uses: a stand-in only if no other external one is installed."""
    needs_stand_in = not any(checker.is_external and not checker.is_stand_in for checker in installed)
    return [checker for checker in installed if needs_stand_in or not checker.is_stand_in]
