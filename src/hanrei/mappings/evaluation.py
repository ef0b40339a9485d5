"""Evaluates the expressions and fills in the texts of rules."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from hanrei.languages.actions import parse_statements
from hanrei.languages.rule_syntax import RuleStatement, RuleTerm
from hanrei.mappings.effort import RuleEffort
from hanrei.metamodels import uml
from hanrei.metamodels.describe import listed

CONSTANTS = {"true": True, "false": False, "null": None}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: operator.index(a) * operator.index(b),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
}
LONGEST_LIST = 1000
ARITIES = {"count": 1, "sum": 1, "max": 1, "min": 1, "first": 1, "distinct": 1, "join": 2, "repeat": 2}
PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]+|[a-z]")
RESERVED = re.compile(
    r"send|new|to|via|if|else|while|for|return|break|and|or|not|int|bool|boolean|var|all|some|true|false|null"
)


class EvaluationError(Exception):
    """A rule's expression has no value for this element."""

    def __init__(self, cause: str, is_requirement: bool = False) -> None:
        super().__init__(cause)
        self.is_requirement = is_requirement  # the cause is then in the domain's own words


class RuleWorld(Protocol):
    effort: RuleEffort

    def member(self, element: uml.Element, name: str) -> Any: ...
    def has(self, element: uml.Element, stereotype: str) -> bool: ...
    def objects_with(self, stereotype: str) -> list[uml.Instance]: ...


@dataclass(frozen=True)
class Scope:
    world: RuleWorld
    element: uml.Element
    variables: Mapping[str, Any] = field(default_factory=dict)
    is_code: bool = False  # whether a text is read by the action language or by people
    name_in_code: Callable[[uml.Element], str] = operator.attrgetter("name")

    def binding(self, name: str, value: Any) -> "Scope":
        self.world.effort.spend(len(self.variables) // 10)
        return replace(self, variables={**self.variables, name: value})

    def text(self, term: RuleTerm) -> str:
        return self.spell(self.value(term))

    def code(self, term: RuleTerm) -> str:
        return replace(self, is_code=True).text(term)

    def items(self, term: RuleTerm) -> list[Any]:
        return _as_list(self.value(term))

    def spell(self, value: Any) -> str:
        self.world.effort.pay_for(value)
        if isinstance(value, list):
            words = [self.spell(each) for each in value if self.is_code or each is not None]
            return ", ".join(words) if self.is_code or not words else listed(words)
        if isinstance(value, uml.Element):
            return quoted(self.name_in_code(value)) if self.is_code else value.name
        if value is None:
            return "null" if self.is_code else "nobody"
        return str(value).lower() if isinstance(value, bool) else str(value)

    def value(self, term: RuleTerm) -> Any:
        try:
            with self.world.effort.deeper():
                value = self._value(term)
        except (TypeError, ValueError) as error:
            raise EvaluationError(f"'{term.source}' is given values of the wrong type") from error
        self.world.effort.pay_for(value)
        return value

    def _value(self, term: RuleTerm) -> Any:
        word, parts = term.word, term.parts
        match term.kind:
            case "number":
                return int(word)
            case "verbatim":
                return word
            case "template":
                return "".join(map(self.text, parts))
            case "word":
                known = self.variables if word in self.variables else {**CONSTANTS, "self": self.element}
                value = known[word] if word in known else self.world.member(self.element, word)
                if isinstance(value, _Deferred):
                    return replace(self, variables=value.scope.variables).value(value.term)
                return value
            case "member":
                return self._member(self.value(parts[0]), word, term)
            case "all":
                return self.world.objects_with(word)
            case "is":
                element = self.value(parts[0])
                return isinstance(element, uml.Element) and self.world.has(element, word)
            case "comprehension":
                scopes = (self.binding(word, item) for item in self.items(parts[1]))
                return [each.value(parts[0]) for each in scopes if len(parts) < 3 or each.value(parts[2])]
            case "call":
                return self._call(word, *map(self.value, parts))
        return self._operation(word, parts)

    def _member(self, base: Any, name: str, term: RuleTerm) -> Any:
        self.world.effort.pay_for(base)
        if isinstance(base, list):
            return [self._member(each, name, term) for each in base]
        if base is not None and not isinstance(base, uml.Element):
            raise EvaluationError(f"'{term.parts[0].source}' is {self.spell(base)}, which has no '{name}'")
        return base and self.world.member(base, name)

    def _operation(self, word: str, parts: tuple[RuleTerm, ...]) -> Any:
        first = self.value(parts[0])
        match word, len(parts):
            case "not", _:
                return not first
            case "-", 1:
                return -first
            case "and", _:
                return bool(first and self.value(parts[1]))
            case "or", _:
                return bool(first or self.value(parts[1]))
            case "?", _:
                return self.value(parts[1] if first else parts[2])
        second = self.value(parts[1])
        self._pay_for_items(first, second)
        return OPERATORS[word](first, second)

    def _pay_for_items(self, *values: Any) -> None:
        """A list may hold one long list many times, and to compare it looks at each."""
        for items in (value for value in values if isinstance(value, list)):
            self.world.effort.pay_for(items)
            self._pay_for_items(*items)

    def _call(self, name: str, first: Any, second: Any = None) -> Any:
        if name == "repeat":
            if second > LONGEST_LIST:
                raise EvaluationError(f"a list may have {LONGEST_LIST} items at most, not {second}")
            return [first] * second
        self._pay_for_items(first)
        items = [each for each in _as_list(first) if each is not None]
        match name:
            case "count":
                return len(items)
            case "sum":
                return sum(items)
            case "join":
                self.world.effort.spend(len(items) * len(between := self.spell(second)) // 10)
                return between.join(map(self.spell, items))
            case "distinct":
                return list(dict.fromkeys(items))
            case "first":
                return items[0] if items else None
        return (max if name == "max" else min)(items, default=None)


@dataclass(frozen=True)
class _Deferred:
    """A `let` is evaluated where it is used, since names in a text are quoted only for code."""

    term: RuleTerm
    scope: Scope


def commands(body: tuple[RuleStatement, ...], scope: Scope) -> Iterator[tuple[RuleStatement, Scope]]:
    """The commands that a rule's body comes to, each with the variables that it sees."""
    scope.world.effort.spend(1 + len(body))
    for statement in body:
        match statement.verb:
            case "let":
                scope = scope.binding(statement.name, _Deferred(statement.terms[0], scope))
            case "if":
                branch = statement.body if scope.value(statement.terms[0]) else statement.otherwise
                yield from commands(branch, scope)
            case "for":
                for item in scope.items(statement.terms[0]):
                    yield from commands(statement.body, scope.binding(statement.name, item))
            case "require":
                if not scope.value(statement.terms[0]):
                    raise EvaluationError(scope.text(statement.terms[1]), is_requirement=True)
            case _:
                yield statement, scope


def name_needed(name: str, holder: str) -> EvaluationError:
    return EvaluationError(f"the domain needs the name '{name}'; rename that {holder}")


def readable(code: str) -> str:
    """Code that does not parse would count as a mere label, and the rule would silently do nothing."""
    if parse_statements(code) is None:
        raise EvaluationError(f"'{' '.join(code.split())}' cannot be read as code")
    return code


def quoted(name: str) -> str:
    """A name as guards, effects and properties can hold it."""
    if "`" in name or name in ("", "this", "self"):
        raise EvaluationError(f"the name '{name}' cannot be used in code; rename the element")
    return name if PLAIN_NAME.fullmatch(name) and not RESERVED.fullmatch(name) else f"`{name}`"


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
