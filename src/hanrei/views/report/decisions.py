"""The page's sections on what a team has required and accepted."""

from __future__ import annotations

from hanrei.results import Requirement, Result
from hanrei.views.decisions import assumed
from hanrei.views.report.model import Entry
from hanrei.views.words import place


def requirements(result: Result) -> list[Entry]:
    sentences = {each.name: each.sentence for each in result.properties}
    return [_requirement(each, sentences) for each in result.requirements]


def _requirement(requirement: Requirement, sentences: dict[str, str]) -> Entry:
    points = [
        f"{name} ({verdict}): {sentences.get(name, 'not run')}"
        for name, verdict in requirement.checks.items()
    ]
    rests_on = list(map(assumed, requirement.assumptions)) or ["no assumption"]
    lists = {"Checked by": points, "Rests on": rests_on}
    return Entry(requirement.id, requirement.description, requirement.verdict, lists=lists)


def accepted(result: Result) -> list[Entry]:
    return [
        *(Entry("accepted", each.key, remark=each.reason) for each in result.accepted),
        *(
            Entry("stale", each.element, aside=place(each), remark="It matches nothing.")
            for each in result.stale
        ),
    ]


def failures(result: Result) -> list[Entry]:
    return [
        *(Entry(word, f"{count} found", "violated") for word, count in result.failed_on.items()),
        *(Entry(kind, result.undecided_findings[kind], "unknown") for kind in result.undecided_on),
    ]
