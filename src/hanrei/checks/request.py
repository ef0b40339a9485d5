"""What a user asks to have verified."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hanrei import checkers
from hanrei.checkers.interface import Checker
from hanrei.checks.diagnosis import QUICK, Effort
from hanrei.engine.strategy import Strategy
from hanrei.results import PropertyResult


@dataclass(frozen=True)
class Request:
    checker: str
    names: Sequence[str]  # the checks and kinds of finding to run; all of them if it is empty
    formulas: Sequence[str] = ()
    max_deadlocks: int = 5
    on_verdict: Callable[[PropertyResult], None] = lambda verdict: None
    effort: Effort = QUICK  # spent on causes
    fail_on: Sequence[str] = ()
    load: Callable[[str], Checker] = checkers.load
    strategy: Strategy = Strategy()
