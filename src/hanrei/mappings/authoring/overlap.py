"""Whether two rules' conditions can hold at once."""

from collections.abc import Mapping
from itertools import islice, product
from typing import Any

from hanrei.languages.rule_syntax import RuleTerm
from hanrei.mappings.effort import RuleEffort
from hanrei.mappings.evaluation import CONSTANTS, OPERATORS
from hanrei.metamodels import notation

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
MOST_CASES = 20_000
_UNKNOWN = object()


def common_case(
    conditions: list[RuleTerm], tags: Mapping[str, notation.TagDefinition], effort: RuleEffort
) -> str | None:
    """A case in which all hold, in words. What is compared with a constant takes the values around it."""
    choices: dict[RuleTerm, list[Any]] = {}
    for condition in conditions:
        _collect(condition, choices)
    for term in choices:
        if (tag := tags.get(term.word)) and term.kind == "word" and tag.type in ("Enumeration", "Boolean"):
            choices[term] = list(tag.literals or (True, False))
            if tag.isOptional and not tag.default:
                choices[term].append(None)
    size = sum(1 for condition in conditions for _ in condition.walk())
    for values in islice(product(*choices.values()), MOST_CASES):
        effort.spend(1 + size // 10)
        case = dict(zip(choices, values, strict=True))
        if all(_holds(condition, case) for condition in conditions):
            return " and ".join(f"{term.source} is {str(value).lower()}" for term, value in case.items())
    return None


def _constant(term: RuleTerm) -> Any:
    if term.kind == "number":
        return int(term.word)
    if term.kind == "template" and len(term.parts) == 1:
        return term.parts[0].word
    return CONSTANTS.get(term.word, _UNKNOWN) if term.kind == "word" else _UNKNOWN


def _is_connective(term: RuleTerm) -> bool:
    return term.kind == "operator" and term.word in ("and", "or", "not")


def _is_comparison(term: RuleTerm) -> bool:
    return term.kind == "operator" and term.word in COMPARISONS


def _collect(term: RuleTerm, choices: dict[RuleTerm, list[Any]]) -> None:
    if _is_connective(term):
        for part in term.parts:
            _collect(part, choices)
    elif _is_comparison(term):
        constants = [value for value in map(_constant, term.parts) if value is not _UNKNOWN] or [0]
        value = constants[0]
        around = [value, not value] if isinstance(value, bool) else [value, "another value"]
        for part in (part for part in term.parts if _constant(part) is _UNKNOWN):
            more = [value, value + 1, value - 1] if type(value) is int else around
            choices[part] = list(dict.fromkeys([*choices.get(part, ()), *more]))
    elif _constant(term) is _UNKNOWN:
        choices.setdefault(term, [True, False])


def _holds(term: RuleTerm, case: dict[RuleTerm, Any]) -> Any:
    if _is_connective(term):
        values = [_holds(part, case) for part in term.parts]
        return not values[0] if term.word == "not" else (all if term.word == "and" else any)(values)
    if _is_comparison(term):
        try:
            return OPERATORS[term.word](*(case.get(part, _constant(part)) for part in term.parts))
        except TypeError:
            return False
    return case.get(term, _constant(term))
