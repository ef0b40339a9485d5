"""Lints the commands and expressions inside rules."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cached_property

from hanrei.errors import Problem, suggestion
from hanrei.languages import rule_syntax as r
from hanrei.languages import syntax
from hanrei.languages.actions import parse_expression, parse_statements
from hanrei.languages.informal import parse_effect
from hanrei.mappings.domain import Rulebook, members
from hanrei.mappings.evaluation import ARITIES, CONSTANTS
from hanrei.mappings.forward.inclusion import placeholders
from hanrei.mappings.forward.navigation import MEMBERS
from hanrei.metamodels import uml
from hanrei.metamodels.traversal import all_contents, lineage

# The kinds of rule that a command can stand in, where that is not all of them.
PLACES = {
    "do": ("Action", "Transition", "State", "Operation"),
    "before": ("Action", "Transition", "State", "Operation", "Final"),
    "after": ("Action", "Transition", "State", "Operation"),
    "guard": ("Action", "Transition"),
    "trigger": ("Transition",),
    "transition": ("State",),
    "defer": ("State",),
    "rest": ("State",),
    "interpose": ("Link",),
    "name": ("Object",),
    "as": ("lifeline", "message", "state", "value", "action"),
    "mark": ("lifeline",),
    "keep": ("message",),
    "lose": ("lifeline",),
    "merge": ("lifeline", "message"),
    "relay": ("lifeline",),
    "state": ("message", "value", "action"),
    "note": ("message", "value", "action"),
    "waits": ("wait", "end"),
    "explain": ("wait", "end"),
}
MESSAGE_VARIABLES = ("sender", "receiver", "message", "arguments")
VARIABLES = {
    "message": MESSAGE_VARIABLES,
    "wait": MESSAGE_VARIABLES,
    "state": ("state",),
    "value": ("value", "previous"),
    "end": ("waiting", "finished"),
}


class BodyLint:
    def __init__(self, book: Rulebook, problems: list[Problem]) -> None:
        self.book, self.problems = book, problems
        self.tags = {tag.name for stereotype in book.stereotypes.values() for tag in stereotype.tags}
        commons = book.commons.values()
        self.classes = {common.name: common for common in commons if isinstance(common, uml.Class)}
        self.attributes = {attribute.name for common in commons for attribute in common.attributes}
        self.operations = {name for common in commons for name in members(common)["message"]}
        self._members: set[str] = set()

    def known(self, place: r.RulePlace, what: str, name: str, names: Collection[str]) -> bool:
        if name not in names:
            self.problems.append(place.problem(f"unknown {what} '{name}'{suggestion(name, names)}"))
        return name in names

    def forward(self, rule: r.ForwardRule) -> None:
        self._members = {*MEMBERS, *self.tags}
        tags = self.book.stereotypes[rule.stereotype].tags if rule.stereotype else []
        self._rule(rule, {*MEMBERS, *(tag.name for tag in tags)})

    def backward(self, rule: r.BackwardRule) -> None:
        self._members = {*MEMBERS, *self.tags, *self.attributes}
        self._rule(rule, {*self._members, "element", *VARIABLES.get(rule.kind, ())})

    def _rule(self, rule: r.ForwardRule | r.BackwardRule, words: set[str]) -> None:
        words = {*words, *CONSTANTS, "self"}
        if rule.condition:
            self._term(rule.place, rule.condition, words)
        self._body(rule.kind, rule.body, words)

    def _body(self, kind: str, body: tuple[r.RuleStatement, ...], words: set[str]) -> None:
        for statement in body:
            for term in (*statement.terms, *(term for _, term in statement.bindings)):
                self._term(statement.place, term, words)
            self._command(kind, statement)
            self._body(kind, statement.body, words | {statement.name})
            self._body(kind, statement.otherwise, words)
            if statement.verb == "let":
                words = words | {statement.name}

    def _command(self, kind: str, statement: r.RuleStatement) -> None:
        place, verb = statement.place, statement.verb
        if kind not in PLACES.get(verb, (kind,)):
            self.problems.append(place.problem(f"'{verb}' is for: {', '.join(PLACES[verb])}; not for {kind}"))
        classes, bindable = self.classes, ["guard", "effect", "target"]
        if verb in ("include", "create", "interpose"):
            if not self.known(place, "common element", statement.name, classes):
                return
            generals = [classes.get(owner.name, owner) for owner in lineage(classes[statement.name])]
            bindable = [attribute.name for general in generals for attribute in general.attributes]
            bindable += placeholders(classes[statement.name])
        for name, _ in statement.bindings:
            self.known(place, f"attribute or placeholder of {statement.name or verb}", name, bindable)
        if verb == "note":
            self.known(place, "result element", statement.name, self.book.results)
        if verb == "set" and get_close_matches(statement.name, self.attributes, cutoff=0.8):
            self.known(place, "attribute", statement.name, self.attributes)
        for term, role in zip(statement.terms, statement.roles, strict=False):
            if role in ("CODE", "CONDITION") and term.kind == "template":
                self._code(place, term, role)

    def _code(self, place: r.RulePlace, template: r.RuleTerm, role: str) -> None:
        """A placeholder can stand for anything, so only a text with none must parse as it is."""
        code = _sample(template)
        tree = parse_statements(code) if role == "CODE" else parse_expression(code)
        is_balanced = all(code.count(left) == code.count(right) for left, right in ("()", "{}", "[]"))
        if tree is None and (len(template.parts) == 1 or not is_balanced):
            what = "code" if role == "CODE" else "an expression"
            self.problems.append(place.problem(f"{template.source} cannot be read as {what}"))
        self.misspellings(place, code if role == "CODE" else f"x = {code}")

    def misspellings(self, place: r.RulePlace, code: str) -> None:
        """Code may use a designer's names, so only a near miss of a common one is a mistake."""
        names = self.attributes | self.operations | set(self.book.commons)
        nodes = list(syntax.nodes(parse_effect(code)))
        local = {each.name for each in nodes if isinstance(each, syntax.Declaration)} | self._other_names
        used = [syntax.last_name(each) for each in nodes if isinstance(each, syntax.Name | syntax.Member)]
        used += [each.signal for each in nodes if isinstance(each, syntax.Send)]
        for name in set(used) - names - local:
            if get_close_matches(name, names, cutoff=0.8) and not re.fullmatch(r".*x|this|self", name):
                self.known(place, "name", name, names)

    @cached_property
    def _other_names(self) -> set[str]:
        """What else code may name: parameters, states, literals, and the attributes and objects of rules."""
        commons = self.book.commons.values()
        inside = [part for common in commons for part in all_contents(common)]
        statements = [command for rule in self.book.forward for command in r.every_statement(rule.body)]
        made = [command.terms[0] for command in statements if command.verb in ("declare", "create")]
        return {
            *(part.name for part in inside if isinstance(part, uml.Parameter | uml.State)),
            *(literal for common in commons for literal in getattr(common, "literals", ())),
            *map(_sample, made),
        }

    def _term(self, place: r.RulePlace, term: r.RuleTerm, words: set[str]) -> None:
        parts = term.parts
        if term.kind == "word":
            self.known(place, "tag or name", term.word, words)
        elif term.kind == "member":
            self.known(place, "tag or member", term.word, self._members)
        elif term.kind in ("all", "is"):
            self.known(place, "stereotype", term.word, self.book.stereotypes)
        elif term.kind == "call" and self.known(place, "function", term.word, ARITIES):
            if len(parts) != ARITIES[term.word]:
                self.problems.append(place.problem(f"'{term.word}' takes {ARITIES[term.word]} argument(s)"))
        elif term.kind == "comprehension":
            self._term(place, parts[1], words)
            parts, words = (parts[0], *parts[2:]), words | {term.word}
        for part in parts:
            self._term(place, part, words)


def _sample(template: r.RuleTerm) -> str:
    """The text, with an x for each placeholder."""
    return "".join(part.word if part.kind == "verbatim" else "x" for part in template.parts)
