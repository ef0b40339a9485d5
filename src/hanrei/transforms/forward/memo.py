"""Keeps what a method has built, so that expressions and procedures are shared and not built again."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def memoized(method: Method) -> Method:
    """For a method. Unlike `functools.cache`, it lets the results go with their object."""

    def lookup(self: Any, *arguments: Any) -> Any:
        results = vars(self).setdefault(method.__qualname__, {})
        if arguments not in results:
            results[arguments] = method(self, *arguments)
        return results[arguments]

    return cast(Method, lookup)
