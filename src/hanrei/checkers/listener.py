"""Reads a pipe with a time limit. It takes a thread, since Windows cannot poll a pipe."""

import os
import threading
from queue import Empty, SimpleQueue
from typing import IO

CHUNK = 1 << 16  # bytes
CHUNKS_AHEAD = 16  # a writer that is further ahead of `read` has to wait


class Listener:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._news: SimpleQueue[bytes | Exception] = SimpleQueue()
        self._room = threading.Semaphore(CHUNKS_AHEAD)
        self._is_closed = False
        # A descriptor of its own, whose number cannot pass to another file while it reads.
        threading.Thread(target=self._listen, args=(os.dup(pipe.fileno()),), daemon=True).start()

    def read(self, seconds: float) -> bytes | None:
        """What comes next; empty at the end, and None if nothing comes in time."""
        if self._is_closed:
            return b""
        try:
            news = self._news.get(timeout=seconds)
        except Empty:
            return None
        if isinstance(news, Exception):
            raise news
        self._is_closed |= not news
        self._room.release()
        return news

    def close(self) -> None:
        self._is_closed = True
        self._room.release()

    def _listen(self, descriptor: int) -> None:
        try:
            while self._room.acquire() and not self._is_closed and (chunk := os.read(descriptor, CHUNK)):
                self._news.put(chunk)
            self._news.put(b"")
        except Exception as error:  # raised again by `read`
            self._news.put(error)
        finally:
            os.close(descriptor)
