"""Several searches at once, each in a thread. For each query, the first decisive answer counts."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from threading import Thread

from hanrei.checkers.interface import Answer, Found, Job, Undecided
from hanrei.steps.queries import Query, variants

NAP = 0.2  # seconds; a signal that goes to another thread is handled only once this one wakes


class Race:
    def __init__(self, queries: Sequence[Query]) -> None:
        self._open = dict.fromkeys(queries)
        self._runners: list[tuple[Thread, Job]] = []
        self._at_work: Counter[Query] = Counter()
        self._variants: set[tuple[Query, int]] = set()
        self._reasons: dict[Query, tuple[str, Answer]] = {}
        self._news: SimpleQueue[tuple[str, Job, Answer | BaseException]] = SimpleQueue()

    @property
    def open(self) -> list[Query]:
        return list(self._open)

    def enter(
        self, name: str, queries: Sequence[Query], search: Callable[[], Iterator[Answer]], job: Job
    ) -> None:
        def run() -> None:
            try:
                for answer in search():
                    self._news.put((name, job, answer))
            except BaseException as error:  # raised again by `answers`
                self._news.put((name, job, error))

        if queries:
            self._at_work.update(queries)
            thread = Thread(target=run, daemon=True)
            thread.start()
            self._runners.append((thread, job))

    def answers(self, seconds: float = math.inf) -> Iterator[tuple[str, Answer]]:
        """Those that come within the time. With no time given, the rest, undecided ones included."""
        end = time.monotonic() + seconds
        while self._open and any(self._at_work[query] for query in self._open):
            try:
                name, job, news = self._news.get(timeout=max(0, min(NAP, end - time.monotonic())))
            except Empty:
                if time.monotonic() >= end:
                    return
                continue
            if isinstance(news, BaseException):
                raise news
            if self._is_decisive(name, job, news):
                yield name, news
        while end == math.inf and self._open:
            yield self._reasons[self._open.popitem()[0]]

    def _is_decisive(self, name: str, job: Job, answer: Answer) -> bool:
        query = answer.query
        if isinstance(answer, Found) and variants(query):
            is_new = query in self._open and (query, answer.variant) not in self._variants
            self._variants.add((query, answer.variant))
            return is_new
        self._at_work[query] -= 1
        if isinstance(answer, Undecided):
            if query not in self._reasons or (name == self._reasons[query][0] and not job.cancelled.is_set()):
                self._reasons[query] = name, answer
            return False
        return self._open.pop(query, False) is None

    def close(self) -> None:
        for _, job in self._runners:
            job.cancelled.set()
        for thread, _ in self._runners:
            thread.join()
