"""What a model and the files that it refers to may amount to. Each limit is far above real use."""

from pathlib import Path

from hanrei.errors import InputError, Problem

MEGABYTE = 2**20
# In all files together, with archives unpacked.
TOTALS = {
    "bytes": 256 * MEGABYTE,
    "files": 1000,
    "members of archives": 100_000,
    "XML tags": 5_000_000,
    "XML attributes": 20_000_000,
    "model elements": 1_000_000,
}
MAX_DEPTH = 250
MAX_ATTRIBUTES = 1000  # of one XML element, since lxml takes the square of their number
MAX_GENERALS = 250  # of one classifier, direct or not
MAX_CHAIN = 20  # of elements that wait for each other to be read; well-formed UML makes two or three


class LimitError(InputError):
    """Unlike other faults of a file that is only referred to, this one ends the reading."""


def past_limit(cause: str, path: Path, line: int) -> LimitError:
    return LimitError(Problem(cause, str(path), line))


class Allowance:
    """What is left of the totals."""

    def __init__(self) -> None:
        self._left = dict(TOTALS)

    def spend(self, what: str, amount: int, path: Path, line: int = 0) -> None:
        self._left[what] -= amount
        if self._left[what] < 0:
            limit = f"{TOTALS[what] // MEGABYTE} MB" if what == "bytes" else f"{TOTALS[what]:,} {what}"
            cause = f"the model is larger than the limit of {limit}; export only the packages to check"
            raise past_limit(cause, path, line)


def too_deep(path: Path, line: int) -> LimitError:
    return past_limit(f"elements are nested more than {MAX_DEPTH} deep", path, line)
