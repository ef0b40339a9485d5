"""Keeps what a method has built, so that expressions and procedures are shared and not built again."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[[Any, Any], Any])


def memoized(method: Method) -> Method:
    """For a method of one argument. Unlike `functools.cache`, it lets the results go with their object."""

    def lookup(self: Any, argument: Any) -> Any:
        results = vars(self).setdefault(method.__qualname__, {})
        if argument not in results:
            results[argument] = method(self, argument)
        return results[argument]

    return cast(Method, lookup)
