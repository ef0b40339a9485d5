"""Users' text in PlantUML source, which would otherwise read it as markup, functions and includes."""

from hanrei.views.printable import printable

_HARMLESS = frozenset("(),?")
# These mean something only when doubled, or at either end of a line.
_HARMLESS_ALONE = frozenset(" _.:=+-*/")


def escape(text: str) -> str:
    """One line that is drawn exactly as `text`, for use between quotes or after a statement's colon."""
    text = printable(text)
    return "".join(
        character if _is_harmless(text, position) else _code(character)
        for position, character in enumerate(text)
    )


def _is_harmless(text: str, position: int) -> bool:
    character = text[position]
    if character.isalnum() or character in _HARMLESS:
        return True
    inside = 0 < position < len(text) - 1
    return (
        inside and character in _HARMLESS_ALONE and character not in text[position - 1] + text[position + 1]
    )


def _code(character: str) -> str:
    # Markup is all ASCII, and older versions cannot read a code of five digits.
    return f"<U+{ord(character):04X}>" if character.isascii() or character in "“”«»" else character
