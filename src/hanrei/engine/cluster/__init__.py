"""Runs the checkers on a Dask cluster. Only step systems travel: reading, replay and drawing stay here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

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
        advice = 'in hanrei\'s folder, pip install ".[cluster]"'
        raise InputError(Problem(f"--cluster needs Dask: {advice}")) from None
    from hanrei.engine.cluster.remote import Remote, unfitness

    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(Problem(f"the cluster at {address} cannot be reached: {error}")) from None
    with client:
        if lack := unfitness(client):
            raise InputError(Problem(f"the cluster at {address} {lack}"))
        yield cache(
            lambda name: Remote(client, local) if (local := checkers.load(name)).is_external else local
        )
