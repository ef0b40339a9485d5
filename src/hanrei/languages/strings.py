"""String literals, as guards, effects, first values and properties write them."""

import re

_MEANINGS = {"\\": "\\", '"': '"', "'": "'", "n": "\n", "r": "\r", "t": "\t"}
_ESCAPES = {ord(meaning): f"\\{letter}" for letter, meaning in _MEANINGS.items() if letter != "'"}


def unquoted(text: str) -> str:
    """What a literal stands for, or the text itself if it is none. An unknown escape stays as typed."""
    if len(text) < 2 or text[0] not in "\"'" or text[-1] != text[0]:
        return text
    return re.sub(r"\\(.)", lambda found: _MEANINGS.get(found[1], found[0]), text[1:-1])


def quoted(string: str) -> str:
    return f'"{string.translate(_ESCAPES)}"'
