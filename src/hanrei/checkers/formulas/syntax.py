"""Parses a formula by a table of operators."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from hanrei.tables.timeline import Term


class Unreadable(Exception):
    """The formula uses something that the table does not have."""


@dataclass(frozen=True)
class Notation:
    """Each operator has its name in a Term and its level. A higher level binds tighter."""

    token: re.Pattern[str]
    prefixes: Mapping[str, tuple[str, int]]  # the operand takes in every operator of a higher level
    infixes: Mapping[str, tuple[str, int]]
    members: tuple[str, ...] = (".",)  # the marks that join names


def parse(text: str, notation: Notation) -> Term:
    """Names and numbers are atoms. The operator `[]` is indexing, `()` a call, and `{}` a set."""
    parser = _PrecedenceParser(text, notation)
    try:
        node = parser.formula(0)
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None
    parser.expect("")
    return node


class _PrecedenceParser:
    def __init__(self, text: str, notation: Notation) -> None:
        self._text, self._notation = text, notation
        self._tokens, self._place = list(notation.token.finditer(text)), 0

    def _peek(self) -> str:
        return self._tokens[self._place][0] if self._place < len(self._tokens) else ""

    def _take(self) -> str:
        token = self._peek()
        self._place += 1
        return token

    def expect(self, wanted: str) -> None:
        if (token := self._take()) != wanted:
            raise Unreadable(f"'{token}' is not understood" if token else "it ends too soon")

    def _node(self, start: int, operator: str, *operands: Term) -> Term:
        text = self._text[self._tokens[start].start() : self._tokens[self._place - 1].end()]
        return Term(" ".join(text.split()), operator, operands)

    def formula(self, level: int, until: str = "") -> Term:
        start, node = self._place, self._operand(until)
        while (token := self._peek()) != until and token in self._notation.infixes:
            operator, own = self._notation.infixes[token]
            if own <= level:
                break
            self._take()
            if operator == "?":
                chosen = self.formula(0)
                self.expect(":")
                node = self._node(start, "?", node, chosen, self.formula(own - 1, until))
            else:
                node = self._node(start, operator, node, self.formula(own - (operator == "->"), until))
        return node

    def _operand(self, until: str) -> Term:
        start, token = self._place, self._take()
        if token in ("A", "E") and self._peek() == "[" and f"{token}X" in self._notation.prefixes:
            self._take()
            meanwhile = self.formula(0, "U")
            self.expect("U")
            return self._node(start, f"{token}U", meanwhile, *self._list("]"))
        if token in self._notation.prefixes:
            operator, level = self._notation.prefixes[token]
            return self._node(start, operator, self.formula(level, until))
        if token == "(":
            node = self.formula(0)
            self.expect(")")
            return self._suffixes(start, node)
        if token == "case" and "?" in self._notation.infixes:
            return self._node(start, "?", *self._cases())
        if token == "{":
            return self._node(start, "{}", *self._list("}"))
        if not re.match(r"\w", token):
            raise Unreadable(f"'{token}' is not understood" if token else "it ends too soon")
        return self._suffixes(start, Term(token))

    def _cases(self) -> tuple[Term, Term, Term]:
        start, condition = self._place, self.formula(0)
        self.expect(":")
        chosen = self.formula(0)
        self.expect(";")
        if self._peek() == "esac":
            self._take()
            return condition, chosen, chosen  # a checker refuses cases that do not cover everything
        return condition, chosen, self._node(start, "?", *self._cases())

    def _suffixes(self, start: int, node: Term) -> Term:
        while (token := self._peek()) in ("[", "(", "?[", "??[", *self._notation.members):
            self._take()
            if token in self._notation.members:
                node = self._node(start, token, node, Term(self._take()))
            else:
                closing = ")" if token == "(" else "]"
                node = self._node(start, token + closing, node, *self._list(closing))
        return node

    def _list(self, closing: str) -> list[Term]:
        items = [self.formula(0)]
        while self._peek() == ",":
            self._take()
            items.append(self.formula(0))
        self.expect(closing)
        return items
