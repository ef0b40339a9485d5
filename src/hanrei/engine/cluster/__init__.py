"""Runs the checkers on a Dask cluster. Only step systems travel: reading, replay and drawing stay here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from hanrei import checkers
from hanrei.checkers.interface import Checker
from hanrei.errors import InputError, Problem

SECONDS_TO_CONNECT = 10


@contextmanager
def connected(address: str) -> Iterator[Callable[[str], Checker]]:
    """Gives what stands in for `checkers.load`."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            Problem('--cluster needs Dask: in hanrei\'s folder, pip install ".[cluster]"')
        ) from None
    from hanrei.engine.cluster.remote import Remote

    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(Problem(f"the cluster at {address} cannot be reached: {error}")) from None
    with client:
        if lack := _lack(client):
            raise InputError(Problem(f"the cluster at {address} {lack}"))
        yield cache(
            lambda name: Remote(client, local) if (local := checkers.load(name)).is_external else local
        )


def _lack(client: Any) -> str | None:
    from hanrei.engine.cluster.orders import OTHER_HANREI, fingerprint

    prints = client.run(fingerprint, on_error="return")
    for worker, theirs in prints.items():
        if theirs != fingerprint():
            cause = f"it cannot run hanrei ({theirs})" if isinstance(theirs, Exception) else OTHER_HANREI
            return f"cannot be used, for the worker {worker}: {cause}"
    return None if prints else "has no worker"
