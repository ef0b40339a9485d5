"""The checks and findings that a design has, and those of them that a request picks."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hanrei.checks.analyses import Analysis
from hanrei.checks.deadlock import Deadlock
from hanrei.checks.findings import DETECTORS
from hanrei.checks.lint import LINT_RULES
from hanrei.checks.request import Request
from hanrei.checks.runtime_errors import Assertions, QueueOverflow, ValueRange
from hanrei.checks.stuck import Stuck
from hanrei.design import Design
from hanrei.errors import InputError, Problem, suggestion

if TYPE_CHECKING:  # it builds on this package
    from hanrei.checks.properties import Properties


FINDING_KINDS = (*(each.kind for each in (*DETECTORS, *LINT_RULES)), "vacuous-property")


def properties_of(design: Design, formulas: Sequence[str] = (), reserved: Container[str] = ()) -> Properties:
    from hanrei.checks.properties import Properties

    return Properties(design, formulas, reserved)


def chosen_analyses(design: Design, request: Request) -> list[Analysis]:
    from hanrei.checks.scenario_catalogue import scenario_checks

    built_in: dict[str, Callable[[], Analysis]] = {
        "deadlock": lambda: Deadlock(design, request.max_deadlocks),
        "stuck": lambda: Stuck(design),
        "queue-overflow": lambda: QueueOverflow(design),
        "value-range": lambda: ValueRange(design),
        "assertions": lambda: Assertions(design),
        **{detector.kind: partial(detector, design) for detector in (*DETECTORS, *LINT_RULES)},
    }
    properties, vacuity = properties_of(design, request.formulas, built_in), "vacuous-property"
    watchers = scenario_checks(design, request.formulas, request.names, {*built_in, vacuity})
    properties.leave_out(watchers)
    own = properties.makers(request.names) | watchers
    for name in own.keys() & {*built_in, vacuity}:
        raise InputError(
            design.project.problem("properties", name, f"'{name}' is the name of a built-in check")
        )
    makers = built_in | own
    for name in design.project.requirements:
        if name not in makers and not request.names:
            cause = f"'{name}' has no formula, and there is no check of that name{suggestion(name, makers)}"
            raise InputError(design.project.problem("properties", name, cause))
    for name in request.names:
        if name not in makers and name != vacuity:
            raise InputError(
                Problem(f"there is no check '{name}'{suggestion(name, makers)}", str(design.path))
            )
    chosen = dict.fromkeys([*request.names, *request.formulas]) if request.names else makers
    analyses = [makers[name]() for name in chosen if name != vacuity]
    analyses += properties.vacuity(of_all=vacuity in chosen and own.keys().isdisjoint(chosen))
    return [each for each in analyses if each.tasks or request.names or not isinstance(each, Assertions)]
