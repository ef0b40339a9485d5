"""Keeps what can be kept soundly of an effect that is only partly readable."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hanrei.languages import syntax as s
from hanrei.languages.actions import parse_expression, parse_statements

COMMENT_OR_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|//[^\r\n]*|/\*.*?\*/', re.DOTALL)
PIECE = re.compile(r'"(?:[^"\\\n]|\\.)*"|[(){};\r\n]|[^"(){};\r\n]+|"')
CONTROL = re.compile(
    r"\b(if|else|elif|unless|when|while|until|for|do|switch|case|try|catch)\b", re.IGNORECASE
)
LEAVES = re.compile(r"\b(return|goto|throw)\b")
OPEN_HEADER = re.compile(r"\s*(if|else|while|for|switch)\b[^;{]*$")
GOES_ON = re.compile(r"\s*(else\b|[{.&|?:*/]|[-+](?![-+]))")
PATH = r"(?<![\w.>])[^\W\d]\w*(?:(?:\.|->)\w+|\[[^\[\]]*\])*"
ASSIGNED = re.compile(
    rf"({PATH})\s*(?:(?:[-+*/%|&^:]|<<|>>)?=(?!=)|\+\+|--)|(?:\+\+|--|(?<!&)&(?=\w))\s*({PATH})"
)
ARGUMENTS = r"\((?:[^()]|\([^()]*\))*\)"
MESSAGE = re.compile(
    rf"\bsend\s+(?:new\s+)?\w+\s*(?:{ARGUMENTS})?(?:\s+(?:to|via)\s+{PATH})?"
    rf"|(?:\^|!!)\s*{PATH}(?:{ARGUMENTS})?|{PATH}{ARGUMENTS}(?:\.send\(\))?"
)
SEND_MACRO = re.compile(
    rf'%SEND_EVENT\(\s*"?(\w+)(?:\.\w+)?({ARGUMENTS})?"?\s*,\s*CONTEXT_REF\((\w+)\)\s*\)%'
)


@lru_cache(maxsize=65536)
def parse_effect(text: str) -> s.Body:
    if (whole := parse_statements(text)) is not None:
        return whole
    text = COMMENT_OR_STRING.sub(lambda found: found[0] if found[0].startswith('"') else " ", text)
    chunks = list(_chunks(SEND_MACRO.sub(r"send \1\2 to \3;", text)))
    body: list[s.Statement] = []
    for place, chunk in enumerate(chunks):
        if (statements := parse_statements(chunk)) is not None:
            body += statements
        elif LEAVES.search(chunk) or (CONTROL.search(chunk) and not chunk.endswith("}")):
            # It may decide whether the rest runs at all.
            return (*body, _informal("\n".join(chunks[place:])))
        else:
            body.append(_informal(chunk))
    return tuple(body)


def _chunks(text: str) -> Iterator[str]:
    """The outermost statements, ended by a semicolon, a brace or the end of a line."""
    start = depth = 0
    for piece in PIECE.finditer(text):
        depth += (piece[0] in ("(", "{")) - (piece[0] in (")", "}"))
        if depth > 0 or piece[0] not in (";", "}", "\r", "\n") or GOES_ON.match(text, piece.end()):
            continue
        chunk = text[start : piece.end()].strip()
        if chunk and not OPEN_HEADER.match(chunk) and chunk[-1] not in "=&|,*/":
            yield chunk
            start = piece.end()
    if rest := text[start:].strip():
        yield rest


def _informal(text: str) -> s.Informal:
    code = COMMENT_OR_STRING.sub('""', text)
    assigned = [parse_expression(found[1] or found[2]) for found in ASSIGNED.finditer(code)]
    sends = [statement for found in MESSAGE.finditer(code) for statement in parse_statements(found[0]) or ()]
    return s.Informal(" ".join(text.split()).rstrip(";"), tuple(filter(None, assigned)), tuple(sends))
