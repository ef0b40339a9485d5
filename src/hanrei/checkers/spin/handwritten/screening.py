"""Finds what could put C into pan in preprocessed Promela, and makes its literals harmless.

The tokens are those of `lex` in SPIN's spinlex.c, which differ from C's: `'''` is a character, and `$`
opens a string that may hold quotes. SPIN copies strings into pan's C as they are.
"""

import re
from collections.abc import Iterator

LONGEST_WORD = 500  # SPIN reads each word and string into 2,048 bytes, and never tests for their end

_LITERAL = re.compile(r"""'(\\.|[^\\])'|"((?:\\.|[^\\"])*)"?""")
_EMBEDDED = re.compile(r"(?<![A-Za-z_])c_(?:code|expr|decl|state|track)(?!\w)")
_STRAY = re.compile(r"[#$'\\]")
_LONG_WORD = re.compile(rf"\b\w{{{LONGEST_WORD + 1}}}")
# Braces too: SPIN finds the end of an `ltl` block by counting them, in strings as well.
_HARMFUL = re.compile(r"\\[^nt]|\*(?=/)|%(?=[ns])|\?(?=\?)|[{}$#']|(?<=c)_")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}


def embeds_c(line: str) -> bool:
    return bool(_EMBEDDED.search(_LITERAL.sub(" ", line)))


def risks_in(line: str) -> Iterator[str]:
    code = _LITERAL.sub(" ", line)
    if found := _EMBEDDED.search(code):
        yield f"{found[0]} embeds C, which would run with your rights"
    if found := _STRAY.search(code):
        yield f"a {found[0]} outside a string could hide C from hanrei"
    if _LONG_WORD.search(code):
        yield f"a word of over {LONGEST_WORD} characters could overrun SPIN's memory"


def harmless(line: str) -> str:
    """With numbers for characters, and strings that can end neither a string nor a comment of C."""
    return _LITERAL.sub(_harmless_literal, line)


def _harmless_literal(literal: re.Match[str]) -> str:
    if character := literal[1]:
        return f" {ord(_ESCAPES.get(character[1:], character[-1]))} "
    return '"' + _HARMFUL.sub(" ", literal[2])[:LONGEST_WORD].rstrip("\\") + '"'
