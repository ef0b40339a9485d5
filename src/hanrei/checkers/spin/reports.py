"""The numbers that a program prints when it finds what a query asks for."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from hanrei.steps.queries import End, Occurs, Query, Reach, needs_trace, variants
from hanrei.steps.statements import Label

Safety = Reach | End | Occurs


class Reports:
    """A query has one number, or one for each variant. Those that need a trace come first."""

    def __init__(self, queries: Iterable[Query]) -> None:
        self.queries = sorted((q for q in queries if isinstance(q, Safety)), key=needs_trace, reverse=True)
        self.first: dict[Query, int] = {}
        self.watching: dict[Label, list[Occurs]] = {}
        self.count = self.traced = 0
        for query in self.queries:
            self.first[query] = self.count
            self.count += variants(query) or 1
            if needs_trace(query):
                self.traced = self.count
            if isinstance(query, Occurs):
                for label in query.labels:
                    self.watching.setdefault(label, []).append(query)
        self._starts = list(self.first.values())

    def meaning(self, number: int) -> tuple[Safety, int]:
        """The query and its variant."""
        index = bisect_right(self._starts, number) - 1
        return self.queries[index], number - self._starts[index]

    def statement(self, query: Query, variant: str = "") -> str:
        number = f"{self.first[query]} + {variant}" if variant else str(self.first[query])
        return f"{'violation' if needs_trace(query) else 'found'}({number});"
