"""Small pieces of label syntax: quotes, brackets, lists and PlantUML's escapes.

Labels are taken apart while still raw, and <U+XXXX> is undone last, so an escaped character is never syntax.
"""

import re
from collections.abc import Iterator

QUOTED = r'"[^"]*"'
LETTER = r"(?:<U\+\w+>|(?a:\w)|@|[^\x00-\x7f\s«»])"
WORD = f"{LETTER}+"
IDENTIFIER = r"[^\W\d]\w*"
COLOURS = r"(?>(?:\s*(?:##?[\w\[\]#/\\|;:.-]+|\[\[.*?\]\]|\$\w+))*)"  # with links and tags, which are as idle

# Half of a surrogate pair is no character.
_ESCAPE = re.compile(r"<U\+(?!0*[Dd][89A-Fa-f]\w\w>)((?:10|0?[0-9A-Fa-f])?[0-9A-Fa-f]{4})>")
_EMPHASIS = re.compile(r"(\*\*|//|__)(\S.*)\1")
_TWIN_NUMBER = re.compile(r"@@\d+$")
_TOKEN = re.compile(rf"{QUOTED}|<U\+\w+>|.", re.DOTALL)


def unescape(raw: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), raw) if "<U+" in raw else raw


def code(raw: str) -> str:
    return unescape(raw.strip())


def key(raw: str) -> str:
    """What references to an element are matched by."""
    return unescape(_plain(raw))


def name(raw: str) -> str:
    """An element's name: its key without the `@@2` that tells it from a namesake."""
    return unescape(_TWIN_NUMBER.sub("", _plain(raw)))


def _plain(raw: str) -> str:
    words = " ".join((raw.strip()[1:-1] if is_quoted(raw) else raw).split())
    return match[2] if (match := _EMPHASIS.fullmatch(words)) else words


def is_quoted(raw: str) -> bool:
    raw = raw.strip()
    return raw.count('"') == 2 and raw[0] == raw[-1] == '"'


def alias_and_shown(declaration: re.Match[str]) -> tuple[str, str]:
    """Of `first as second`. PlantUML takes them in either order."""
    first, second = declaration["first"], declaration["second"] or declaration["first"]
    return (first, second) if is_quoted(second) and not is_quoted(first) else (second, first)


def is_identifier(raw: str) -> bool:
    return raw.strip().isidentifier()


def outermost(raw: str) -> Iterator[tuple[int, str]]:
    """The characters outside all brackets and quotes, the outermost brackets included, with their places."""
    depth = 0
    for token in _TOKEN.finditer(raw):
        character = token[0]
        if character in (")", "]", "}"):
            depth = max(0, depth - 1)
        if depth == 0:
            yield token.start(), character
        if character in ("(", "[", "{"):
            depth += 1


def find(raw: str, characters: str) -> int:
    """The first outermost place of one of the characters, or else the length."""
    if not any(character in raw for character in characters):
        return len(raw)
    return next((at for at, found in outermost(raw) if found in characters), len(raw))


def cut(raw: str, character: str) -> tuple[str, str]:
    at = find(raw, character)
    return raw[:at].strip(), raw[at + 1 :].strip()


def split(raw: str, separator: str = ",") -> list[str]:
    cuts = [at for at, found in outermost(raw) if found == separator] if separator in raw else []
    parts = (raw[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(raw)], strict=True))
    return [part for part in parts if part]


def bracketed(raw: str) -> tuple[str, str] | None:
    """For text that starts with a bracket: what it encloses and what follows. None if it is never closed."""
    end = find(raw, ")]}")
    return (raw[1:end].strip(), raw[end + 1 :].strip()) if end < len(raw) else None


def enclosed(raw: str, brackets: str) -> str | None:
    """What is inside, if the whole text is in one pair of brackets that opens with one of these."""
    parts = bracketed(raw) if raw and raw[0] in brackets else None
    return parts[0] if parts and not parts[1] else None


def items(raw: str) -> list[str]:
    """The values of `a`, `a, b`, `{a, b}` or `[a, b]`."""
    inside = enclosed(raw.strip(), "[{")
    return split(raw if inside is None else inside)
