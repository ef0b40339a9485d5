"""The numbers that a program prints when it finds what a query asks for."""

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
        self.meanings: list[tuple[Query, int]] = []  # of each number: its query and variant
        for query in self.queries:
            self.first[query] = len(self.meanings)
            self.meanings += [(query, variant) for variant in range(variants(query) or 1)]
            if isinstance(query, Occurs):
                for label in query.labels:
                    self.watching.setdefault(label, []).append(query)

    def statement(self, query: Query, variant: str = "") -> str:
        number = f"{self.first[query]} + {variant}" if variant else str(self.first[query])
        return f"{'violation' if needs_trace(query) else 'found'}({number});"
