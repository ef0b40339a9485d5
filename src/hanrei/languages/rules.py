"""Parses a domain's .rules files."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hanrei.errors import suggestion
from hanrei.languages.generated.RulesLexer import RulesLexer
from hanrei.languages.generated.RulesParser import RulesParser as Parser
from hanrei.languages.parsing import Excess, parse
from hanrei.languages.rule_errors import Complainer
from hanrei.languages.rule_syntax import (
    BACKWARD_FORMS,
    FORWARD_FORMS,
    TAKE_BINDINGS,
    BackwardRule,
    ForwardRule,
    Reference,
    RulePlace,
    RuleStatement,
    RuleTerm,
)
from hanrei.metamodels import notation
from hanrei.runtime.text_files import read_text

MAX_MEGABYTES, MAX_DIGITS = 1, 18
PLACEHOLDER = re.compile(r"""\$\{((?:[^}$'"]|'[^']*'|"[^"]*")*)\}""")
SPELLINGS = {"!": "not", "&&": "and", "||": "or"}
PLAIN_TYPES = ("Integer", "Boolean", "String", "Object")


@dataclass
class RuleFile:
    notation: notation.Notation = field(default_factory=notation.Notation)
    headers: list[Reference] = field(default_factory=list)
    extends: list[Reference] = field(default_factory=list)
    forward: list[ForwardRule] = field(default_factory=list)
    backward: list[BackwardRule] = field(default_factory=list)


def read_rules(path: Path) -> RuleFile:
    reader = _RuleFileReader(str(path))
    for declaration in reader.parse(read_text(path, MAX_MEGABYTES), "file_").declaration():
        reader.declare(declaration)
    return reader.result


def _text(tree: Any) -> str:
    """Of an optional part."""
    return str(tree.getText()) if tree else ""


def _unquoted(token: Any) -> str:
    text = _text(token)
    return text[3:-3].strip() if text.startswith('"""') else text[1:-1]


def _stereotype(token: Any) -> str:
    return "" if token is None else str(token.text).strip("«»<> ")


def _element_kind(word: str, place: RulePlace) -> notation.ElementKind:
    if word not in notation.ELEMENT_KINDS:
        raise place.error(f"unknown kind of element '{word}'{suggestion(word, notation.ELEMENT_KINDS)}")
    return word


class _RuleFileReader:
    def __init__(self, file: str) -> None:
        self.file, self.result = file, RuleFile()
        self.outer_line = 0  # that of the text whose placeholder is being read

    def parse(self, text: str, rule: str) -> Any:
        complainer = Complainer(RulePlace(self.file, self.outer_line), text)
        try:
            return parse(RulesLexer, Parser, rule, text, complainer)
        except Excess as excess:
            place = RulePlace(self.file, self.outer_line or excess.line)
            raise place.error(f"cannot read this: {excess}") from None

    def place(self, tree: Any) -> RulePlace:
        return RulePlace(self.file, self.outer_line or tree.start.line)

    def named(self, tree: Any, name: Any) -> dict[str, Any]:
        documentation = _unquoted(tree.TEXT())
        text = name.getText() if name else _stereotype(tree.STEREOTYPE().symbol)
        return {"name": text, "documentation": documentation, **vars(self.place(tree))}

    def declare(self, tree: Any) -> None:
        place, result = self.place(tree), self.result
        match tree:
            case Parser.HeaderContext():
                name, description = tree.name().getText(), _unquoted(tree.TEXT())
                result.headers.append(Reference(place, name, _text(tree.version()), description))
            case Parser.ExtensionContext():
                name = _unquoted(tree.TEXT()) or tree.getChild(1).getText()
                result.extends.append(Reference(place, name, _text(tree.version())))
            case Parser.ProfileContext():
                result.notation.name = _unquoted(tree.TEXT()) or tree.getChild(1).getText()
            case Parser.StereotypeContext():
                tags = [self.tag(tag) for tag in tree.tags().tag()] if tree.tags() else []
                kinds = [_element_kind(kind.getText(), place) for kind in tree.kinds]
                naming = self.named(tree, tree.title)
                element = notation.SEDescriptionElement(**naming, kinds=kinds, tags=tags)
                result.notation.descriptions.append(element)
            case Parser.CommonContext():
                result.notation.commons.append(notation.DomainCommonElement(**self.named(tree, tree.name())))
            case Parser.ResultContext():
                result.notation.results.append(notation.ResultElement(**self.named(tree, tree.name())))
            case Parser.ForwardContext():
                name, kind = tree.title.getText(), tree.kind.getText()
                own, owner = _stereotype(tree.own), _stereotype(tree.owner)
                condition = tree.expression() and self.term(tree.expression())
                body = self.block(tree.block(), FORWARD_FORMS)
                result.forward.append(ForwardRule(place, name, kind, own, owner, condition, body))
            case Parser.BackwardContext():
                result.backward.append(self.backward(tree))

    def tag(self, tree: Any) -> notation.TagDefinition:
        tag = notation.TagDefinition(**self.named(tree, tree.title), isOptional=tree.optional is not None)
        types = [name.getText() for name in tree.types]
        if len(types) > 1:
            tag.type = "Enumeration"
            tag.literals.extend(types)
        elif not types:
            tag.type, tag.stereotype = "Object", _stereotype(tree.STEREOTYPE().symbol)
        elif types[0] in PLAIN_TYPES:
            tag.type = types[0]
        else:
            hint = suggestion(types[0], PLAIN_TYPES)
            cause = f"'{types[0]}' is not a tag's type, a «stereotype» or a list a | b{hint}"
            raise self.place(tree).error(cause)
        if literal := tree.literal():
            tag.default = _unquoted(literal) if literal.TEXT() else literal.getText()
            tag.isOptional = True
        return tag

    def backward(self, tree: Any) -> BackwardRule:
        subject = tree.subject()
        common, member, *_ = [*(name.getText() for name in subject.name()), "", ""]
        return BackwardRule(
            self.place(tree),
            tree.verb.text == "show",
            _text(tree.kind),
            _stereotype(subject.STEREOTYPE() and subject.STEREOTYPE().symbol),
            common,
            member,
            tree.expression() and self.term(tree.expression()),
            self.block(tree.block(), BACKWARD_FORMS),
        )

    def block(self, tree: Any, forms: tuple[str, ...]) -> tuple[RuleStatement, ...]:
        return tuple(self.statement(statement, forms) for statement in tree.statement()) if tree else ()

    def statement(self, tree: Any, forms: tuple[str, ...]) -> RuleStatement:
        if isinstance(tree, Parser.CommandContext):
            return self.command(tree, forms)
        place, term = self.place(tree), self.term(tree.expression())
        if isinstance(tree, Parser.RequirementContext):
            return RuleStatement(place, "require", terms=(term, self.template(tree, tree.TEXT())))
        if isinstance(tree, Parser.LoopContext):
            body = self.block(tree.block(), forms)
            return RuleStatement(place, "for", tree.name().getText(), (term,), body=body)
        chained = tree.statement()
        otherwise = (self.statement(chained, forms),) if chained else self.block(tree.block(1), forms)
        body = self.block(tree.block(0), forms)
        return RuleStatement(place, "if", terms=(term,), body=body, otherwise=otherwise)

    def command(self, tree: Any, forms: tuple[str, ...]) -> RuleStatement:
        place, verb = self.place(tree), tree.name().getText()
        parts = [
            self.term(part.expression()) if part.expression() else RuleTerm("mark", part.getText().strip())
            for part in tree.part()
        ]
        bindings = tuple((each.name().getText(), self.term(each.expression())) for each in tree.binding())
        candidates = [form for form in forms if form.split()[0] == verb]
        for form in candidates:
            if (fitted := _fit(form.split()[1:], parts)) and (verb in TAKE_BINDINGS or not bindings):
                return RuleStatement(place, verb, *fitted, bindings)
        if candidates:
            raise place.error(f"'{verb}' is written: {', or '.join(candidates)}")
        if any(form.split()[0] == verb for form in FORWARD_FORMS + BACKWARD_FORMS):
            raise place.error(f"'{verb}' belongs in a '{'show' if forms is FORWARD_FORMS else 'rule'}' block")
        raise place.error(f"unknown command '{verb}'{suggestion(verb, (form.split()[0] for form in forms))}")

    def template(self, tree: Any, token: Any) -> RuleTerm:
        outer, self.outer_line = self.outer_line, self.place(tree).line
        pieces = PLACEHOLDER.split(_unquoted(token))
        if any("${" in piece for piece in pieces[::2]):
            raise self.place(tree).error("a '${' in this text is not closed")
        parts = tuple(
            self.term(self.parse(piece, "placeholder").expression())
            if index % 2
            else RuleTerm("verbatim", piece)
            for index, piece in enumerate(pieces)
        )
        self.outer_line = outer
        return RuleTerm("template", parts=parts)

    def term(self, tree: Any) -> RuleTerm:
        source = tree.start.getInputStream().getText(tree.start.start, tree.stop.stop)
        return replace(self.bare_term(tree), source=" ".join(source.split()))

    def bare_term(self, tree: Any) -> RuleTerm:
        parts = tuple(self.term(part) for part in tree.getTypedRuleContexts(Parser.ExpressionContext))
        match tree:
            case Parser.NumberContext():
                if len(tree.getText()) > MAX_DIGITS:
                    raise self.place(tree).error(f"a number has more than {MAX_DIGITS} digits")
                return RuleTerm("number", tree.getText())
            case Parser.TextContext():
                return self.template(tree, tree.TEXT())
            case Parser.GroupContext():
                return parts[0]
            case Parser.AllContext():
                return RuleTerm("all", _stereotype(tree.STEREOTYPE().symbol))
            case Parser.TestContext():
                test = RuleTerm("is", _stereotype(tree.STEREOTYPE().symbol), parts)
                return RuleTerm("operator", "not", (test,)) if tree.negated else test
            case Parser.ChoiceContext():
                return RuleTerm("operator", "?", parts)
            case Parser.UnaryContext() | Parser.BinaryContext():
                return RuleTerm("operator", SPELLINGS.get(tree.op.text, tree.op.text), parts)
        return RuleTerm(type(tree).__name__.removesuffix("Context").lower(), tree.name().getText(), parts)


def _fit(form: list[str], parts: list[RuleTerm]) -> tuple[str, tuple[RuleTerm, ...], tuple[str, ...]] | None:
    """The name, terms and roles of a command that has this form. A last fixed word serves as its name."""
    if len(form) != len(parts):
        return None
    name, terms, roles = "", [], []
    for expected, part in zip(form, parts, strict=True):
        if expected == "NAME" and part.kind == "word":
            name = part.word
        elif expected.isupper() and expected != "NAME" and part.kind != "mark":
            terms.append(part)
            roles.append(expected)
        elif part.word != expected or part.kind not in ("word", "mark"):
            return None
    return name or (form[-1] if form and form[-1].islower() else ""), tuple(terms), tuple(roles)
