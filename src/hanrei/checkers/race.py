"""Several searches at once: their answers as one stream, and which of those answers are news."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

from hanrei.checkers.interface import Answer, Exhausted, Found, Undecided
from hanrei.steps.queries import Query, variants

NAP = 0.2  # seconds; a signal that goes to another thread is handled only once this one wakes

K = TypeVar("K")  # what names a search
A = TypeVar("A")  # what a search yields


class Race(Generic[K, A]):
    """Each search runs in a thread that only hands its answers on. Closing the race stops them all."""

    def __init__(self) -> None:
        self._runners: list[tuple[Thread, Callable[[], None]]] = []
        self._news: SimpleQueue[tuple[K, A | BaseException | None]] = SimpleQueue()

    def enter(self, key: K, answers: Iterable[A], stop: Callable[[], None]) -> None:
        def run() -> None:
            try:
                for answer in answers:
                    self._news.put((key, answer))
                self._news.put((key, None))
            except BaseException as error:  # raised again by `answers`
                self._news.put((key, error))

        thread = Thread(target=run, daemon=True)
        thread.start()
        self._runners.append((thread, stop))

    def answers(self, seconds: float = math.inf) -> Iterator[tuple[K, A | None]]:
        """Those that come within the time, each with the key of its search. None is a search's end."""
        end = time.monotonic() + seconds
        while True:
            try:
                key, news = self._news.get(timeout=max(0, min(NAP, end - time.monotonic())))
            except Empty:
                if time.monotonic() >= end:
                    return
                continue
            if isinstance(news, BaseException):
                raise news
            yield key, news

    def close(self) -> None:
        for _, stop in self._runners:
            stop()
        for thread, _ in self._runners:
            thread.join()


class Pending(dict[Query, set[int]]):
    """The queries without a final answer, each with the variants found so far.

    It lets each answer through once, when searches run side by side or start again with more room.
    """

    def __init__(self, queries: Iterable[Query]) -> None:
        super().__init__((query, set()) for query in queries)

    def is_news(self, answer: Answer) -> bool:
        return self.note(answer.query, answer.variant if isinstance(answer, Found) else None)

    def note(self, query: Query, variant: int | None) -> bool:
        """Whether a run for this variant, or with None the final answer, is the first."""
        if variant is None or not variants(query):
            return self.pop(query, None) is not None
        if is_first := self.wants(query, variant):
            self[query].add(variant)
        return is_first

    def wants(self, query: Query, variant: int) -> bool:
        return query in self and variant not in self[query]

    def found(self, run: Found) -> Iterator[Answer]:
        """The run, if it is news; and Exhausted once its query has a run for every variant."""
        if self.is_news(run):
            yield run
            if run.query in self and len(self[run.query]) >= variants(run.query):
                yield from self.exhaust([run.query])

    def exhaust(self, queries: Iterable[Query]) -> Iterator[Answer]:
        return filter(self.is_news, map(Exhausted, list(queries)))

    def give_up(self, queries: Iterable[Query], reason: str) -> Iterator[Answer]:
        return filter(self.is_news, [Undecided(query, reason) for query in queries])
