"""Tells a misspelt name from a new one."""

import re
from bisect import bisect, insort
from collections.abc import Iterable
from difflib import get_close_matches

NEIGHBOURS, MAX_LENGTH = 25, 200


class Spellings:
    """A slip leaves a name's beginning or its end, so only its neighbours in those orders are compared."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._orders: dict[int, list[tuple[str, str]]] = {1: [], -1: []}
        for name in known:
            self.add(name)

    def add(self, name: str) -> None:
        for direction, order in self._orders.items():
            insort(order, (name.lower()[::direction], name))

    def meant_by(self, wrong: str) -> str | None:
        """The known name that this one is so close to that it can hardly be meant as a new one."""
        near = {}
        for direction, order in self._orders.items() if len(wrong) <= MAX_LENGTH else ():
            at = bisect(order, (wrong.lower()[::direction],))
            for _, name in order[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]:
                if abs(len(name) - len(wrong)) <= 1 and not _is_numbered_twin(name, wrong):
                    near[name.lower()] = name
        found = get_close_matches(wrong.lower(), near, n=1, cutoff=0.8)
        return near[found[0]] if found else None


def _is_numbered_twin(one: str, other: str) -> bool:
    return one.lower() != other.lower() and re.sub(r"\d", "", one).lower() == re.sub(r"\d", "", other).lower()
