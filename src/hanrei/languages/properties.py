"""Parses properties into the syntax tree of guards, with further operators.

| operator | operands |
|---|---|
| `-> <->`, LTL's, CTL's (`AU`, `EW`, ...), `never always eventually reachable again` | as written |
| `leads to`, `precedes` | two chains (`then`); for `leads to ... without`, a third |
| `at most` | a condition and a number |
| `before`, `after`, `until`, `between`, `after until` | a pattern and its bounds |
| `all`, `some` | a name, a class and a body |
| `sends`, `receives`, `loses`, `enters` | who, what and to whom; ANYONE where it is left open |
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from antlr4 import Token
from antlr4.error.Errors import ParseCancellationException

from hanrei.errors import correction
from hanrei.languages import syntax as s
from hanrei.languages.actions import KEYWORD_VALUES, OTHER_CONSTANTS
from hanrei.languages.generated.PropertiesLexer import PropertiesLexer
from hanrei.languages.generated.PropertiesParser import PropertiesParser as Parser
from hanrei.languages.parsing import Excess, parse, suffixes, whole_number
from hanrei.languages.strings import unquoted
from hanrei.runtime.text_files import look_alike

MAX_CHARACTERS, MAX_NESTING = 20_000, 100
TOO_DEEP = f"it is nested too deeply: more than {MAX_NESTING} levels, counting each link of a chain"
ANYONE = s.Literal(None)
CONSTANTS = KEYWORD_VALUES | OTHER_CONSTANTS
CONNECTIVES = {"&": "&&", "and": "&&", "|": "||", "or": "||", "=>": "->", "implies": "->", "<=>": "<->"}
LOOSEST_FIRST = (("<->",), ("->",), ("||",), ("&&",), ("U", "W", "R"))
PREFIXES = {"not": ["!"], "[]": ["G"], "<>": ["F"], "GF": ["G", "F"], "FG": ["F", "G"]}
COMPARISONS = {"=": "==", "<>": "!="}
PATTERN_WORDS = ("never", "always", "eventually", "reachable")
PASSIVES = {"sent": "sends", "received": "receives", "lost": "loses"}


class Malformed(Exception):
    """Says what is wrong with a property."""


def op(operator: str, *operands: s.Expression) -> s.Operation:
    return s.Operation(operator, operands)


def joined(operator: str, operands: Sequence[s.Expression]) -> s.Expression:
    """`&&` or `||` of one operand or more, as a balanced tree so that it stays shallow."""
    if len(operands) == 1:
        return operands[0]
    half = len(operands) // 2
    return op(operator, joined(operator, operands[:half]), joined(operator, operands[half:]))


@lru_cache(maxsize=1024)
def parse_property(text: str) -> s.Expression:
    if len(text) > MAX_CHARACTERS:
        raise Malformed(f"it is longer than {MAX_CHARACTERS:,} characters")
    if any("\ud800" <= character <= "\udfff" for character in text):  # bytes that Python could not decode
        raise Malformed("it is not in the locale's encoding; set PYTHONUTF8=1, or put it in the project file")
    try:
        tree = _pattern(parse(PropertiesLexer, Parser, "whole", text).pattern())
    except ParseCancellationException as error:
        raise Malformed(_complaint(text, error.args[0].offendingToken)) from None
    except Excess as cause:
        raise Malformed(str(cause)) from None
    level: list[s.Expression] = [tree]
    for _ in range(MAX_NESTING):
        level = [part for node in level for part in _parts_of(node)]
    if level:
        raise Malformed(TOO_DEEP)
    return tree


def _parts_of(tree: s.Expression) -> Sequence[s.Expression]:
    values = (value if isinstance(value, tuple) else [value] for value in vars(tree).values())
    return [part for parts in values for part in parts if isinstance(part, s.Expression)]


def _complaint(text: str, token: Any) -> str:
    if token.type == Token.EOF:
        return "it ends too soon" if text.strip() else "it is empty"
    before = text[: token.start].strip()
    place = f"after '{before[-40:]}'" if before else "at the start"
    if before.isalpha() and before not in PATTERN_WORDS:
        place += correction(before, PATTERN_WORDS)
    return f"'{token.text}' is not expected {place}{look_alike(token.text)}"


def _label(tree: Any) -> str:
    text = str(tree.getText())
    return text[1:-1] if text[0] == "`" else unquoted(text)


def _bind(binder: Any, body: s.Expression) -> s.Expression:
    *names, class_name = (s.Name(_label(each)) for each in binder.label())
    for name in reversed(names):
        body = op(binder.quantifier.text, name, class_name, body)
    return body


def _pattern(tree: Any) -> s.Expression:
    if isinstance(tree, Parser.QuantifiedPatternContext):
        return _bind(tree.binder(), _pattern(tree.pattern()))
    claim, scope = _claim(tree.claim()), tree.scope()
    if scope is None:
        return claim
    if scope.word.text == "between":
        return op("between", claim, *_halves(scope.formula(0), ("and",), "between ... and ...")[1:])
    bounds = [_formula(each) for each in scope.formula()]
    return op("after until" if len(bounds) == 2 else scope.word.text, claim, *bounds)


def _claim(tree: Any) -> s.Expression:
    chains = [op("then", *map(_formula, chain.formula())) for chain in tree.chain()]
    if any(len(chain.operands) > MAX_NESTING for chain in chains):
        raise Malformed(TOO_DEEP)
    verb = tree.verb and tree.verb.text
    if verb and (word := _open_word(tree.chain(0).formula()[-1].unary()[-1])):
        raise Malformed(f"it is not clear how far '{word}' reaches; add parentheses, or leave it out")
    if verb == "leads":
        return op("leads to", *chains, *([_formula(tree.formula())] if tree.formula() else []))
    if verb == "precedes":
        return op("precedes", *chains)
    first, *others = chains[0].operands
    if others:
        raise Malformed("'then' belongs to either side of 'leads to' or 'precedes'")
    if verb == "at":
        times = whole_number(tree.INTEGER().getText()) if tree.INTEGER() else 1
        return op("at most", first, s.Literal(times))
    return op("again", first) if verb else first


def _open_word(unary: Any) -> str:
    """The word, such as `never`, that takes in all that follows."""
    while isinstance(unary, Parser.PrefixedContext):
        unary = unary.unary()
    return unary.word.text if isinstance(unary, Parser.WordedContext) else ""


def _parts(tree: Any) -> tuple[list[s.Expression], list[str]]:
    return list(map(_unary, tree.unary())), [each.getText() for each in tree.connective()]


def _formula(tree: Any) -> s.Expression:
    return _grouped(*_parts(tree))


def _halves(tree: Any, words: tuple[str, ...], form: str) -> tuple[str, s.Expression, s.Expression]:
    operands, between = _parts(tree)
    places = [place for place, word in enumerate(between) if word in words]
    if len(places) != 1:
        raise Malformed(f"'{form}' takes one '{words[0]}' outside parentheses")
    at = places[0]
    left, right = _grouped(operands[: at + 1], between[:at]), _grouped(operands[at + 1 :], between[at + 1 :])
    return between[at], left, right


def _grouped(operands: list[s.Expression], words: list[str], depth: int = 0) -> s.Expression:
    words = [CONNECTIVES.get(word, word) for word in words]
    if depth > MAX_NESTING:
        raise Malformed(TOO_DEEP)
    for level in LOOSEST_FIRST:
        if places := [place for place, word in enumerate(words) if word in level]:
            at = places[len(places) // 2 if level[0] in ("&&", "||") else 0]
            left, right = (operands[: at + 1], words[:at]), (operands[at + 1 :], words[at + 1 :])
            return op(words[at], _grouped(*left, depth + 1), _grouped(*right, depth + 1))
    return operands[0]


def _unary(tree: Any) -> s.Expression:
    match tree:
        case Parser.PrefixedContext():
            result = _unary(tree.unary())
            for operator in reversed(PREFIXES.get(tree.operator.text, [tree.operator.text])):
                result = op(operator, result)
            return result
        case Parser.WordedContext():
            body = tree.formula()
            last = body.connective() and body.connective()[-1].getText()
            if last and CONNECTIVES.get(last, last) != "->" and (word := _open_word(body.unary()[-1])):
                cause = f"it is not clear whether '{tree.word.text}' takes in '{word}'; add parentheses"
                raise Malformed(cause)
            return op(tree.word.text, _formula(body))
        case Parser.QuantifiedContext():
            return _bind(tree.binder(), _formula(tree.formula()))
        case Parser.BranchingContext():
            word, left, right = _halves(tree.formula(), ("U", "W"), f"{tree.runs.text}[... U ...]")
            return op(tree.runs.text + word, left, right)
    return _atom(tree)


def _atom(tree: Any) -> s.Expression:
    first, *others = map(_term, tree.term())
    if tree.operator is None:
        return first
    operator = tree.operator.text
    if tree.label():
        return op(operator, _as_name(first), s.Name(_label(tree.label())), *map(_as_name, others or [ANYONE]))
    if operator in PASSIVES:
        return op(PASSIVES[operator], ANYONE, s.Name(s.spell(_as_name(first))), ANYONE)
    if operator == "in":
        return joined("||", [op("==", first, other) for other in others])
    return op(COMPARISONS.get(operator, operator), first, op("!", others[0]) if tree.negation else others[0])


def _as_name(tree: s.Expression) -> s.Expression:
    return s.Name(tree.value) if isinstance(tree, s.Literal) and isinstance(tree.value, str) else tree


def _term(tree: Any) -> s.Expression:
    match tree:
        case Parser.NumberContext():
            return s.Literal(whole_number(tree.INTEGER().getText()))
        case Parser.GroupContext():
            inner = _pattern(tree.pattern())
            return op("?:", inner, *map(_formula, tree.formula())) if tree.formula() else inner
        case Parser.MinusContext():
            return op("-", _term(tree.term()))
        case Parser.ArithmeticContext():
            return op(tree.operator.text, *map(_term, tree.term()))
    head = _label(tree.getChild(0))
    if not tree.suffix() and (tree.STRING() or tree.getText() in CONSTANTS):
        return s.Literal(head if tree.STRING() else CONSTANTS[head])
    result: s.Expression = s.Name(head)
    for suffix in suffixes(tree):
        if suffix.term():
            result = s.Index(result, _term(suffix.term()))
        else:
            result = s.Member(result, _label(suffix.label()))
        if suffix.arguments():
            result = s.Call(result, tuple(map(_formula, suffix.arguments().formula())))
    return result
