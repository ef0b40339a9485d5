"""TOML within limits, since tomllib has none."""

import re
import tomllib
from typing import Any

from hanrei.errors import InputError, Problem
from hanrei.runtime.text_files import look_alike

MAX_DEPTH, MAX_DIGITS = 20, 100
_TEXT = r"""(?s:"{3}(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z))|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?"""
_TOKEN = re.compile(rf"{_TEXT}|#.*|(?P<number>(?<![\w-])[-+]?\d\w*)|(?P<sign>[][{{}}.=,\n])")


def parse_toml(text: str, file: str) -> dict[str, Any]:
    _check_limits(text, file)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+), column (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        found = text.split("\n")[line - 1][int(place[2]) - 1 :][:1] if place else ""
        raise InputError(Problem(f"is not TOML: {error}{look_alike(found)}", file, line)) from None


def _check_limits(text: str, file: str) -> None:
    brackets = dots = 0
    for token in _TOKEN.finditer(text):
        if sign := token["sign"]:
            brackets += (sign in "[{") - (sign in "]}")
            dots = dots + 1 if sign == "." else 0
        if max(brackets, dots) > MAX_DEPTH:
            cause = f"lists, tables or keys are nested more than {MAX_DEPTH} deep"
        elif len(token["number"] or "") > MAX_DIGITS:
            cause = f"a number has more than {MAX_DIGITS} digits"
        else:
            continue
        raise InputError(Problem(cause, file, text.count("\n", 0, token.start()) + 1))
