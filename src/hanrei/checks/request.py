"""What a user asks to have verified, and the checkers that this calls for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hanrei import checkers
from hanrei.checkers.interface import Checker
from hanrei.checks.diagnosis import QUICK, Effort
from hanrei.engine.strategy import Strategy
from hanrei.errors import InputError, Problem
from hanrei.results import PropertyResult, Result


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


def checker_groups(request: Request, hunts: bool, result: Result) -> list[Sequence[Checker]]:
    """The checkers of one group share out the queries; each group answers them all."""
    if hunts:
        return [[_hunter(request)]]
    name = request.checker
    if name not in ("auto", "all"):
        checker = request.load(name)
        if lack := checker.missing():
            raise InputError(Problem(f"the checker {name} cannot run: {lack}"))
        return [[checker]]
    installed = checkers.installed(request.load)
    if not installed:
        raise InputError(Problem("no checker is registered; install hanrei again with pip"))
    if not any(checker.is_external for checker in installed):
        slow = f"the slow {installed[0].name} search is used"
        result.notes.append(f"No model checker is installed, so {slow}; see `hanrei doctor`.")
    return [checkers.preferred(installed)] if name == "auto" else [[checker] for checker in installed]


def _hunter(request: Request) -> Checker:
    name = request.checker
    able = [checker for checker in checkers.every(request.load) if checker.can_hunt]
    hunter = next((checker for checker in able if name in ("auto", "all", checker.name)), None)
    if not hunter:
        names = " or ".join(checker.name for checker in able)
        raise InputError(Problem(f"the checker {name} cannot hunt; use --hunt with {names}"))
    if lack := hunter.missing():
        raise InputError(Problem(f"--hunt needs the checker {hunter.name}, which cannot run: {lack}"))
    return hunter
