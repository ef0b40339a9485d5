"""Puts a syntax error of a .rules file into words."""

from typing import Any

from antlr4.error.ErrorListener import ErrorListener

from hanrei.errors import suggestion
from hanrei.languages.generated.RulesParser import RulesParser as Parser
from hanrei.languages.rule_syntax import RulePlace
from hanrei.runtime.text_files import look_alike

DECLARATIONS = {
    "domain": 'domain NAME version 1.0 "DESCRIPTION"',
    "extends": "extends NAME version 1.0",
    "profile": "profile NAME",
    "stereotype": 'stereotype NAME on KIND "DESCRIPTION" { TAG: TYPE = DEFAULT }',
    "common": 'common NAME "DESCRIPTION"',
    "result": 'result NAME "DESCRIPTION"',
    "rule": "rule NAME: KIND «STEREOTYPE» in «STEREOTYPE» if CONDITION { ... }",
    "show": "show KIND SUBJECT if CONDITION { ... }",
    "hide": "hide KIND SUBJECT if CONDITION",
}


class Complainer(ErrorListener):  # type: ignore[misc]
    def __init__(self, place: RulePlace, text: str) -> None:
        self.place, self.lines = place, text.split("\n")

    def syntaxError(self, source: Any, token: Any, line: int, column: int, *_: Any) -> None:
        rest = self.lines[line - 1][column:]
        if self.place.line:
            raise self.place.error(f"cannot read the placeholder ${{{' '.join(self.lines)}}}")
        first = next(iter(self.lines[line - 1].split()), "")
        if token is None:
            cause = "this text is not closed" if rest[:1] in "\"'" else f"unexpected character '{rest[:1]}'"
            cause += look_alike(rest[:1])
        elif token.type == token.EOF:
            cause = "the file ends too early; is a '}' missing?"
        else:
            cause = "unexpected end of line" if token.text == "\n" else f"unexpected '{token.text}'"
            if first in DECLARATIONS:
                is_nested = isinstance(source._ctx, Parser.BlockContext | Parser.StatementContext)
                cause += "; is a '}' missing above?" if is_nested else f"; write: {DECLARATIONS[first]}"
            elif token.text == first and isinstance(source._ctx, Parser.FileContext):
                cause += suggestion(first, DECLARATIONS)
        raise RulePlace(self.place.file, line).error(cause)
