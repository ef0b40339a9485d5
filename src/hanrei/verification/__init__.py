"""From a lowered design to verdicts and findings."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from hanrei import checkers
from hanrei.accepting import entries, failing
from hanrei.checkers.interface import Checker
from hanrei.design import Design
from hanrei.errors import InputError, InternalError, Problem, suggestion
from hanrei.inspection import assumptions_of, inspect_design
from hanrei.readers.project import project_path
from hanrei.results import PropertyResult, Result
from hanrei.steps.expressions import negate
from hanrei.steps.queries import End, Occurs, Query
from hanrei.verification.deadlock import Deadlock, Stuck
from hanrei.verification.diagnosis import NO_SEARCH, QUICK, Diagnosis, Effort
from hanrei.verification.faults import Assertions, QueueOverflow, ValueRange
from hanrei.verification.findings import SURVEYS, Survey
from hanrei.verification.inquiries import Check, Inquiry
from hanrei.verification.limits import Limits
from hanrei.verification.runs import Reduced
from hanrei.verification.schedule import run_inquiries
from hanrei.verification.slips import SLIPS

if TYPE_CHECKING:  # it builds on this package
    from hanrei.properties import Properties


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


FINDING_KINDS = (*(each.kind for each in (*SURVEYS, *SLIPS)), "vacuous-property")


def verify(design: Design, request: Request, limits: Limits) -> Result:
    design.require_systems()
    failing_kinds = failing.chosen_kinds(request.fail_on, FINDING_KINDS)
    if request.names:
        request = replace(request, names=[*request.names, *failing_kinds])
    inquiries = asked = _inquiries(design, request)
    result = Result(inspect_design(design))
    diagnosis = Diagnosis(design, request.effort, partial(_check_again, request, limits))
    teams = [[_hunter(request)]] if limits.hunts else _teams(request, result)
    for number, team in enumerate(teams):
        if number:
            limits.restart()
            inquiries = [each for each in _inquiries(design, request) if isinstance(each, Check)]
        verdicts: dict[Check, PropertyResult] = {}

        def settle(
            check: Check, first: Checker = team[0], verdicts: dict[Check, PropertyResult] = verdicts
        ) -> None:
            if not (check.is_declined and request.checker == "all"):
                verdicts[check] = check.result(first.name)
                entries.accept_whole(verdicts[check], design.project.accept)
                diagnosis.add_causes(verdicts[check])
                request.on_verdict(verdicts[check])

        run_inquiries(design, inquiries, team, limits, settle)
        result.properties += [
            verdicts[each] for each in inquiries if isinstance(each, Check) and each in verdicts
        ]
        for survey in (each for each in inquiries if isinstance(each, Survey)):
            result.findings += survey.findings()
            result.undecided_findings |= {survey.kind: survey.doubt} if survey.doubt else {}
    _compare(result.properties)
    result.scenarios = [each for each in result.properties if not each.is_claimed]
    result.properties = [each for each in result.properties if each.is_claimed]
    result.inspection.assumptions = assumptions_of(design)  # a search may have added some
    if design.problems:
        result.properties.append(_unchecked(design))
        request.on_verdict(result.properties[-1])
    _take_stock(design, result, asked, is_all=not request.names)
    failing.apply(result, request.fail_on, failing_kinds)
    return result


def _take_stock(design: Design, result: Result, inquiries: list[Inquiry], is_all: bool) -> None:
    """What the project file accepts and requires."""
    project = design.project
    result.project_file = project.path or project_path(design.path)
    result.has_accept_table = project.has_table("accept")
    entries.accept_findings(result, project.accept)
    checks = [each for each in inquiries if isinstance(each, Check)]
    kinds = FINDING_KINDS if is_all else [each.kind for each in inquiries if isinstance(each, Survey)]
    known = [*(each.name for each in checks), *kinds, "assertions"]
    if design.systems == design.all_systems and not design.problems:
        result.complete = list(dict.fromkeys(each.name for each in result.properties if each.is_complete))
        result.complete += [each for each in kinds if each not in result.undecided_findings]
        if is_all and not any(isinstance(each, Assertions) for each in checks):  # the model has none
            result.complete.append("assertions")
        result.stale = list(entries.stale_entries(design, result, known if is_all else None))
    if project.requirements:
        from hanrei.verification.requirements import requirements

        result.requirements = list(requirements(design, result, checks))


def _check_again(
    request: Request, limits: Limits, design: Design, earlier: PropertyResult, seconds: float
) -> PropertyResult | None:
    name, checker = earlier.name, earlier.checker if request.checker == "all" else request.checker
    formulas = [name] if name in request.formulas else []
    again = Request(checker, [name], formulas, 1, lambda verdict: None, NO_SEARCH, load=request.load)
    results = verify(design, again, Limits(min(seconds, limits.seconds), limits.megabytes)).properties
    return next((each for each in results if each.name == name), None)


def _unchecked(design: Design) -> PropertyResult:
    reason = f"the other verdicts leave out what needs these: {'; '.join(map(str, design.problems))}"
    return PropertyResult("whole-model", "unknown", "", reason, "Every behaviour of the model is checked.")


def program_for(design: Design, checker: Checker) -> str:
    """The design's systems side by side, asked for deadlock, faults and the properties that it can take."""
    design.require_systems()
    from hanrei.properties.reading import joint
    from hanrei.scenarios.registry import scenario_checks

    properties = _properties(design)
    properties.leave_out(scenario_checks(design, (), (), ()))  # each needs a program of its own
    checks = [make() for make in properties.makers().values()]
    asked = [question for check in checks for question in check.questions]
    names = {name for scope in (*design.systems, *(question.scope for question in asked)) for name in scope}
    assembly = design.assembly(design.scope_of(names), None, joint(each.instrument for each in asked))
    queries: list[Query] = [End(negate(assembly.is_proper_end))]
    queries += [each.query for each in asked if not checker.declines(assembly.system, each.query)]
    reduced = Reduced(assembly, queries)
    return checker.program(
        reduced.system, [*queries, *(Occurs(frozenset(each)) for each in reduced.faults.values())]
    )


def _properties(design: Design, formulas: Sequence[str] = (), reserved: Container[str] = ()) -> Properties:
    from hanrei.properties import Properties

    return Properties(design, formulas, reserved)


def _inquiries(design: Design, request: Request) -> list[Inquiry]:
    from hanrei.scenarios.registry import scenario_checks

    built_in: dict[str, Callable[[], Inquiry]] = {
        "deadlock": lambda: Deadlock(design, request.max_deadlocks),
        "stuck": lambda: Stuck(design),
        "queue-overflow": lambda: QueueOverflow(design),
        "value-range": lambda: ValueRange(design),
        "assertions": lambda: Assertions(design),
        **{survey.kind: partial(survey, design) for survey in (*SURVEYS, *SLIPS)},
    }
    properties, vacuity = _properties(design, request.formulas, built_in), "vacuous-property"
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
    inquiries = [makers[name]() for name in chosen if name != vacuity]
    inquiries += properties.vacuity(of_all=vacuity in chosen and own.keys().isdisjoint(chosen))
    return [each for each in inquiries if each.questions or request.names or not isinstance(each, Assertions)]


def _teams(request: Request, result: Result) -> list[Sequence[Checker]]:
    """The checkers of one team share out the queries; each team answers them all."""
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
        result.notes.append(
            f"No model checker is installed, so the slow {installed[0].name} search is used;"
            " see `hanrei doctor`."
        )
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


def _compare(verdicts: list[PropertyResult]) -> None:
    first: dict[str, PropertyResult] = {}
    for each in (each for each in verdicts if each.verdict != "unknown"):
        if (other := first.setdefault(each.name, each)).verdict != each.verdict:
            said = f"{other.checker} says {other.verdict}, {each.checker} says {each.verdict}"
            raise InternalError(f"the checkers disagree on '{each.name}': {said}")
