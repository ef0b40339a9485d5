"""What the three grammars share: ANTLR's settings, and the bounds on nesting."""

import sys
from typing import Any

from antlr4 import BailErrorStrategy, CommonTokenStream, InputStream, PredictionMode, Token

MAX_BRACKETS, MAX_SUFFIXES, MAX_DIGITS = 50, 50, 100
MAX_DEPTH = 500  # of a parse tree, to which each link of a chain of operators or of `else if` adds one
_FRAMES = 10 * MAX_DEPTH  # of Python's stack, for building and walking such a tree


class Excess(Exception):
    """A text is past a limit."""

    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


def parse(lexer: Any, parser: Any, rule: str, text: str, listener: Any = None) -> Any:
    """The parse tree. A syntax error goes to the listener, or else raises ParseCancellationException."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))
    scanning = lexer(InputStream(text))
    tokens = CommonTokenStream(_Bounded(scanning))
    parsing = parser(tokens)
    parsing._interp.predictionMode = PredictionMode.SLL
    for recogniser in (scanning, parsing):
        recogniser.removeErrorListeners()
        if listener:
            recogniser.addErrorListener(listener)
    if not listener:
        parsing._errHandler = BailErrorStrategy()
    try:
        tree = getattr(parsing, rule)()
    except RecursionError:
        raise _too_deep(scanning.line) from None
    level = [tree] if len(tokens.tokens) > MAX_BRACKETS else []
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in node.children or () if child.getChildCount()]):
            return tree
    raise _too_deep(level[0].start.line)


def suffixes(path: Any) -> list[Any]:
    """They lie side by side in the parse tree, and one within another in the syntax tree."""
    found: list[Any] = path.suffix()
    if len(found) > MAX_SUFFIXES:
        raise Excess(f"a name is followed by more than {MAX_SUFFIXES} members, indexes or calls")
    return found


def whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise Excess(f"a number has more than {MAX_DIGITS} digits")
    return int(digits, 16 if digits[:2].lower() == "0x" else 10)


def _too_deep(line: int) -> Excess:
    return Excess(f"it is nested more than {MAX_DEPTH} deep, counting each link of a chain", line)


class _Bounded:
    """Counts brackets as the parser asks for them, since it looks ahead through all at each of them."""

    def __init__(self, lexer: Any) -> None:
        self._lexer, self._factory, self._open = lexer, lexer._factory, 0

    def nextToken(self) -> Token:
        token = self._lexer.nextToken()
        self._open += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
        if self._open > MAX_BRACKETS:
            raise Excess(f"its brackets are nested more than {MAX_BRACKETS} deep", token.line)
        return token
