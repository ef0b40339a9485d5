"""Finds the display rule for a part of a run, and what that rule says."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from hanrei.languages.rule_syntax import BackwardRule, RuleStatement
from hanrei.mappings.effort import limited
from hanrei.mappings.evaluation import EvaluationError, Scope, commands
from hanrei.mappings.reverse.values import Values
from hanrei.metamodels import uml


@dataclass
class Display:
    """What the first matching rule makes of something. Values are by command, such as `as` or `note`."""

    is_shown: bool
    is_ruled: bool = False
    said: list[tuple[RuleStatement, list[Any]]] = field(default_factory=list)

    def last(self, verb: str, default: Any = None) -> Any:
        return next((values[-1] for each, values in reversed(self.said) if each.verb == verb), default)

    def keeps(self, what: str) -> bool:
        return any(each.verb == "keep" and each.name == what for each, _ in self.said)


class DisplayRules:
    def __init__(self, values: Values) -> None:
        self.values, self.rules = values, values.generic.book.backward
        self.used: dict[str, BackwardRule] = {}

    def display(
        self,
        kind: str,
        subject: uml.Element | None,
        commons: Iterable[tuple[str, str]],
        drawn: uml.Element | None,
        **variables: Any,
    ) -> Display:
        """`commons` are the common elements that this is; they are hidden unless a rule shows them."""
        commons, stereotypes = list(commons), self.values.design.stereotypes(drawn) if drawn else []
        scope = Scope(self.values, subject or self.values.design.model, {"element": drawn, **variables})
        self.values.effort.allow_for_another()
        for rule in self.rules:
            matches = (rule.common == common and rule.member in ("", member) for common, member in commons)
            is_about = rule.stereotype in stereotypes or any(matches)
            is_kind = rule.kind == kind or (not rule.kind and kind != "end")
            if not (is_about and is_kind):
                continue
            with limited(rule.place, rule.name):
                if display := self._apply(rule, scope):
                    self.used[rule.name] = rule
                    return display
        return Display(not commons)

    def _apply(self, rule: BackwardRule, scope: Scope) -> Display | None:
        try:
            if rule.condition and not scope.value(rule.condition):
                return None
            display = Display(rule.shows, is_ruled=True)
            for statement, inner in commands(rule.body, scope):
                pairs = zip(statement.terms, statement.roles, strict=True)
                values = [inner.text(term) if role == "TEXT" else inner.value(term) for term, role in pairs]
                display.said.append((statement, values))
        except EvaluationError as error:
            raise rule.place.error(f"{rule.name}: {error}") from error
        return display
