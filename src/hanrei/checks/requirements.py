"""Each requirement with its verdict, and the assumptions that it rests on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy

from hanrei.checks.analyses import Check
from hanrei.checks.inspection import assumptions_of
from hanrei.design import Design
from hanrei.results import Assumption, PropertyResult, Requirement, Result, Verdict
from hanrei.steps.queries import Ctl, Ltl

WORST_FIRST: tuple[Verdict, ...] = ("violated", "unknown", "accepted", "holds")


def requirements(design: Design, result: Result, checks: Sequence[Check]) -> Iterator[Requirement]:
    """Those of which something was checked. One that was checked in part does not hold."""
    members: dict[str, list[str]] = defaultdict(list)
    for name, fields in design.project.requirements.items():
        members[fields.get("requirement", name)].append(name)
    for identifier, names in members.items():
        verdicts = {each.name: each.verdict for each in _by_certainty(result) if each.name in names}
        if not verdicts:
            continue
        verdicts = {name: verdicts.get(name, "unknown") for name in names}
        texts = (design.project.requirements[name].get("description", "") for name in names)
        assumptions = list(_assumptions(design, result, [each for each in checks if each.name in names]))
        worst = min(verdicts.values(), key=WORST_FIRST.index)
        yield Requirement(
            identifier, " ".join(dict.fromkeys(filter(None, texts))), worst, verdicts, assumptions
        )


def _by_certainty(result: Result) -> list[PropertyResult]:
    """Of several checkers' verdicts, a decided one comes last."""
    return sorted(result.properties, key=lambda each: each.verdict != "unknown")


def _assumptions(design: Design, result: Result, checks: list[Check]) -> Iterator[Assumption]:
    """All those of the systems that were searched, whether or not the verdict would change without one."""
    tasks = [task for check in checks for task in check.tasks]
    objects = {name for task in tasks for name in task.scope}
    searched = copy(design)
    searched.systems = [each for each in design.all_systems if objects.intersection(each)]
    others = {f"property {each.name}" for each in result.properties} - {f"property {c.name}" for c in checks}
    steps = {step.kind for scope in searched.systems for step in design.assembly(scope).system.steps}
    moot = () if steps & {"time", "environment"} else ("pace",)  # it is assumed once for the whole model
    made = assumptions_of(searched, (assumption for check in checks for assumption in check.assumptions))
    yield from (e for e in made if e.element not in others and e.kind not in moot)
    for name, events in result.inspection.outside_events.items():
        if name in objects:
            yield Assumption("outside events", name, f"the environment may send {', '.join(events)}")
    project = design.project
    fairness = [f"only runs count on which this holds: {each}" for each in project.assume]
    if any(isinstance(task.query, Ltl | Ctl) for task in tasks):
        fairness += ["an object that can keep taking a step does so in the end"] if project.weak else []
        fairness += [f"{each} fires if it is enabled again and again" for each in project.strong]
        obliged = ["each outside event"] if project.obliged is True else project.obliged or []
        fairness += [f"{each} comes if it could be accepted again and again" for each in obliged]
        yield from (Assumption("fairness", "", text) for text in fairness)
