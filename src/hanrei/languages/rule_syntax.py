"""The syntax tree of mapping rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from hanrei.errors import InputError, Problem

# Lower-case words and `=` stand for themselves. NAME is a bare name; the rest are expressions.
FORWARD_FORMS = (
    "let NAME = VALUE",
    "include NAME",
    "create NAME as TEXT",
    "interpose NAME",
    "set NAME = VALUE",
    "declare TEXT = VALUE",
    "schedule CONDITION",
    "do CODE",
    "before CODE",
    "after CODE",
    "guard CONDITION",
    "trigger EVENT",
    "transition EVENT",
    "defer EVENT",
    "rest",
    "check TEXT = PROPERTY means TEXT",
    "name NAME = CONDITION",
)
BACKWARD_FORMS = (
    "let NAME = VALUE",
    "as TEXT",
    "mark TEXT",
    "keep arguments",
    "keep reply",
    "lose TEXT",
    "merge into VALUE",
    "relay to VALUE",
    "state TEXT",
    "note NAME TEXT",
    "waits TEXT",
    "waits for VALUE TEXT",
    "explain TEXT",
)
TAKE_BINDINGS = ("include", "create", "interpose", "transition")


@dataclass(frozen=True)
class RulePlace:
    file: str
    line: int

    def problem(self, cause: str) -> Problem:
        return Problem(cause, self.file, self.line)

    def error(self, cause: str) -> InputError:
        return InputError(self.problem(cause))


@dataclass(frozen=True)
class RuleTerm:
    """An expression. `word` is its name, stereotype, operator or literal, as its `kind` needs.

    Kinds: number, verbatim, template, word, call, all, is, member, comprehension, operator.
    """

    kind: str
    word: str = ""
    parts: tuple[RuleTerm, ...] = ()
    source: str = field(default="", compare=False)

    def walk(self) -> Iterator[RuleTerm]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(frozen=True)
class RuleStatement:
    """A command of one of the forms above, or `require`, `if` or `for`."""

    place: RulePlace
    verb: str
    name: str = ""
    terms: tuple[RuleTerm, ...] = ()
    roles: tuple[str, ...] = ()  # what the form calls each term
    bindings: tuple[tuple[str, RuleTerm], ...] = ()
    body: tuple[RuleStatement, ...] = ()
    otherwise: tuple[RuleStatement, ...] = ()


def every_statement(body: tuple[RuleStatement, ...]) -> Iterator[RuleStatement]:
    for statement in body:
        yield statement
        yield from every_statement(statement.body + statement.otherwise)


@dataclass(frozen=True)
class ForwardRule:
    place: RulePlace
    name: str
    kind: str
    stereotype: str  # empty if it matches every element of the kind
    owner: str  # the stereotype of the class that the element must be in, if any
    condition: RuleTerm | None
    body: tuple[RuleStatement, ...]


@dataclass(frozen=True)
class BackwardRule:
    place: RulePlace
    shows: bool
    kind: str  # empty in a `hide` of everything about a common element
    stereotype: str
    common: str
    member: str
    condition: RuleTerm | None
    body: tuple[RuleStatement, ...]

    @property
    def subject(self) -> str:
        return f"«{self.stereotype}»" if self.stereotype else f"{self.common}.{self.member}".rstrip(".")

    @property
    def name(self) -> str:
        condition = f"if {self.condition.source}" if self.condition else ""
        return " ".join(filter(None, ("show" if self.shows else "hide", self.kind, self.subject, condition)))


@dataclass(frozen=True)
class Reference:
    """A domain as a header or an `extends` names it."""

    place: RulePlace
    name: str
    version: str
    description: str = ""
