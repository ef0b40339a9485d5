"""The labels of a sequence diagram, which are typed the same way in every tool."""

import re

from hanrei.readers import text

_NUMBER = re.compile(r"^\s*\d+(?:\.\d+)*[a-z]?\s*(?::|\.(?!\d)|\))\s*(?=\S)")
_RESULT_NAME = re.compile(r"^[\w.]+\s*:?=\s*(?=[^\W\d]\w*\s*[(:])")
_ROUNDS = re.compile(
    r"\(?\s*(?P<least>\d{1,9})\s*+(?:(?:,|\.\.)\s*(?P<most>\d{1,9}|\*))?\s*+\)?\s*+(?:times|x)?\s*+"
    r"(?P<guard>\[.*\])?",
    re.DOTALL,
)


def message(label: str, is_reply: bool) -> tuple[str, list[str]]:
    """The name and arguments in `2: x = op(a, b) : result`. A reply's only argument is its result."""
    call, result = text.cut(_RESULT_NAME.sub("", _NUMBER.sub("", label).strip()), ":")
    name, bracket, rest = call.partition("(")
    inside = text.enclosed(bracket + rest, "(")
    if bracket and inside is None:
        return label.strip(), []
    return name.strip(), [result] if is_reply and result else text.split(inside or "")


def lifeline(label: str) -> tuple[str, str]:
    """The object and the class in `a : A`."""
    name, class_name = text.cut(label, ":")
    return name, class_name.rpartition("::")[2]


def guard(label: str) -> str:
    inside = text.enclosed(label.strip(), "[")
    return label.strip() if inside is None else inside


def rounds(label: str) -> tuple[int, int, str]:
    """The least and most rounds of a loop, and its guard, in `3 times`, `(1, *) [g]` or `g`."""
    found = _ROUNDS.fullmatch(guard(label))
    if not found:
        return 0, -1, guard(label)
    most = found["most"] or found["least"]
    return int(found["least"]), -1 if most == "*" else int(most), guard(found["guard"] or "")
