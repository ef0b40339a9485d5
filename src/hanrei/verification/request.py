"""What a user asks to have verified."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hanrei import checkers
from hanrei.checkers.interface import Checker
from hanrei.engine.strategy import Strategy
from hanrei.results import PropertyResult
from hanrei.verification.diagnosis import QUICK, Effort


@dataclass(frozen=True)
class Request:
    checker: str
    names: Sequence[str]  # the checks and kinds of finding to run; all of them if it is empty
    formulas: Sequence[str]
    max_deadlocks: int
    on_verdict: Callable[[PropertyResult], None]
    effort: Effort = QUICK  # spent on causes
    fail_on: Sequence[str] = ()
    load: Callable[[str], Checker] = checkers.load
    strategy: Strategy = Strategy()
