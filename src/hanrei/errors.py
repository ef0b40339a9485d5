"""The two ways in which hanrei gives up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Problem:
    cause: str
    file: str = ""
    line: int = 0
    element: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (place, self.element, self.cause) if part)


class InputError(Exception):
    """The user's files or options are at fault."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class InternalError(Exception):
    """hanrei is at fault, as when a checker's trace does not replay."""


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(Problem(f"cannot be read: {error.strerror}", str(path)))


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(Problem(f"cannot be written: {error.strerror or error}", str(path)))


def for_each(items: Iterable[T], work: Callable[[T], object]) -> None:
    """Goes on after bad input, so that all its problems are raised at once."""
    problems: list[Problem] = []
    for item in items:
        try:
            work(item)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)


def correction(wrong: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown name, if a known one is near it."""
    from difflib import get_close_matches

    nearest = get_close_matches(wrong, sorted(set(known)), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown name: the nearest known one, or else a few of them."""
    names = sorted(set(known))
    if hint := correction(wrong, names):
        return hint
    return f"; known: {', '.join(names[:12])}{', ...' if len(names) > 12 else ''}" if names else ""
