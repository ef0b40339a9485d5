"""What a team has required and accepted, and what it could accept, as lines under headings."""

import json
from collections.abc import Iterator

from hanrei.results import Assumption, Requirement, Result
from hanrei.views.printable import pastable
from hanrei.views.words import by_kind, place

Line = tuple[int, str]  # after its depth
PLACEHOLDER = "TODO: say why this is acceptable"
ASSUMPTIONS_OF_A_KIND = 3  # the report and --json have them all


def sections(result: Result) -> Iterator[tuple[str, list[Line]]]:
    stale = [(0, f"{each.element} ({place(each)})") for each in result.stale]
    where = f"{'under [accept] in' if result.has_accept_table else 'to'} {result.project_file}"
    found = {
        "Requirements": [line for each in result.requirements for line in _requirement(each)],
        "Accepted findings": [(0, f"{each.key} ({each.reason})") for each in result.accepted_findings],
        "Stale [accept] entries (they match nothing, so remove them)": stale,
        "Failed by --fail-on": [(0, f"{word}: {count}") for word, count in result.failed_on.items()],
        "Chosen by --fail-on, but not decided": [(0, kind) for kind in result.undecided_on],
        f"To accept one as known, add its line {where}": [(0, line) for line in _offers(result)],
    }
    return ((heading, lines) for heading, lines in found.items() if lines)


def accept_line(key: str) -> str:
    return pastable(f'{json.dumps(key, ensure_ascii=False)} = "{PLACEHOLDER}"')


def assumed(assumption: Assumption) -> str:
    text = ": ".join(filter(None, (assumption.kind, assumption.element, assumption.text)))
    return f"{text} ({place(assumption)})" if assumption.file else text


def _offers(result: Result) -> list[str]:
    keys = [key for each in result.properties for key in each.keys]
    for kind, same in by_kind(result.findings, lambda finding: finding.kind).items():
        keys += [each.key for each in same[: None if kind in result.failed_on else 1] if each.key]
    lines = [accept_line(key) for key in dict.fromkeys(keys)]
    return ["[accept]", *lines] if lines and not result.has_accept_table else lines


def _requirement(requirement: Requirement) -> Iterator[Line]:
    yield 0, f"{requirement.id}: {requirement.verdict}. {requirement.description}".rstrip()
    yield 1, "checked by " + ", ".join(f"{name} ({verdict})" for name, verdict in requirement.checks.items())
    for kind, same in by_kind(requirement.assumptions, lambda assumption: assumption.kind).items():
        yield from ((1, f"rests on {assumed(each)}") for each in same[:ASSUMPTIONS_OF_A_KIND])
        if more := same[ASSUMPTIONS_OF_A_KIND:]:
            yield 1, f"rests on {kind}: {len(more)} more"
    if not requirement.assumptions:
        yield 1, "rests on no assumption"
