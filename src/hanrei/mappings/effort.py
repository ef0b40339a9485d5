"""Rules have no recursion, but a few nested loops or doubled texts could still work for years."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanrei.languages.rule_syntax import RulePlace

STEPS = 300_000  # a step is one value calculated, one item of a list, or ten characters of a text
STEPS_FOR_EACH = 2_000  # element of a design, or part of a counterexample
COMMAND = 100  # steps, for one that changes the model
MAX_DIGITS = 18
MAX_DEPTH = 200  # of expressions, counting those of each `let` that they use


class _Exhausted(Exception):
    pass


@contextmanager
def limited(place: RulePlace, rule: str) -> Iterator[None]:
    """Unlike other mistakes this one stops all rules, since each further one would fail too."""
    try:
        yield
    except _Exhausted as cause:
        raise place.error(f"{rule}: {cause}") from None
    except RecursionError:
        raise place.error(f"{rule}: its values build on one another too deeply") from None


class RuleEffort:
    def __init__(self, subjects: int = 0) -> None:
        self._left = STEPS + STEPS_FOR_EACH * subjects
        self._depth = 0

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self._depth >= MAX_DEPTH:
            raise RecursionError
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def allow_for_another(self) -> None:
        self._left += STEPS_FOR_EACH

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise _Exhausted("it takes the domain past its limit of work; simplify its lists or conditions")

    def pay_for(self, value: object) -> None:
        if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
            raise _Exhausted(f"a number has more than {MAX_DIGITS} digits")
        size = len(value) // 10 if isinstance(value, str) else len(value) if isinstance(value, list) else 0
        self.spend(1 + size)
