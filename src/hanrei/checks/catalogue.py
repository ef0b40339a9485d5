"""The checks and findings that a design has, and those of them that a request picks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from hanrei.checks.analyses import Analysis
from hanrei.checks.deadlock import Deadlock
from hanrei.checks.findings import DETECTORS
from hanrei.checks.lint import LINT_RULES
from hanrei.checks.properties import Properties
from hanrei.checks.request import Request
from hanrei.checks.runtime_errors import Assertions, QueueOverflow, ValueRange
from hanrei.checks.scenario_catalogue import scenario_checks
from hanrei.checks.stuck import Stuck
from hanrei.design import Design
from hanrei.errors import InputError, Problem, suggestion

VACUITY = "vacuous-property"
FINDING_KINDS = (*(each.kind for each in (*DETECTORS, *LINT_RULES)), VACUITY)


def chosen_analyses(design: Design, request: Request) -> list[Analysis]:
    built_in: dict[str, Callable[[], Analysis]] = {
        "deadlock": lambda: Deadlock(design, request.max_deadlocks),
        "stuck": lambda: Stuck(design),
        "queue-overflow": lambda: QueueOverflow(design),
        "value-range": lambda: ValueRange(design),
        "assertions": lambda: Assertions(design),
        **{detector.kind: partial(detector, design) for detector in (*DETECTORS, *LINT_RULES)},
    }
    project, reserved = design.project, {*built_in, VACUITY}
    properties = Properties(design, request.formulas, reserved)
    scenarios = scenario_checks(design, properties.sources, request.names, reserved)
    own = properties.makers(request.names, but=scenarios) | scenarios
    for name in own.keys() & reserved:
        raise InputError(project.problem("properties", name, f"'{name}' is the name of a built-in check"))
    makers = built_in | own
    for name in project.requirements:
        if name not in makers and not request.names:
            cause = f"'{name}' has no formula, and there is no check of that name{suggestion(name, makers)}"
            raise InputError(project.problem("properties", name, cause))
    for name in request.names:
        if name not in makers and name != VACUITY:
            cause = f"there is no check '{name}'{suggestion(name, makers)}"
            raise InputError(Problem(cause, str(design.path)))
    chosen = dict.fromkeys([*request.names, *request.formulas]) if request.names else makers
    analyses = [makers[name]() for name in chosen if name != VACUITY]
    if VACUITY in chosen and own.keys().isdisjoint(chosen):  # it is then asked of all the properties
        for make in properties.makers(but=scenarios).values():
            make()
    analyses += properties.vacuity()
    return [each for each in analyses if each.tasks or request.names or not isinstance(each, Assertions)]
