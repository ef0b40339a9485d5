"""Users' text in PlantUML source, which would otherwise read it as markup, functions and includes."""

import textwrap

from hanrei.views.printable import printable, shortened, survives_reading

INK = "#1F2933"  # the default colour of text, by which the runner knows a diagram from an error message
LONGEST_LABEL = 500  # characters
_HARMLESS = frozenset("(),?")
# These mean something only when doubled, or at either end of a line.
_HARMLESS_ALONE = frozenset(" _.:=+-*/")
_QUOTES = frozenset("“”«»\u2018\u2019")  # the only syntax beyond ASCII; the last two start a comment


def escape(text: str) -> str:
    """One line that is drawn as `text`, for use between quotes or after a statement's colon."""
    return encode(printable(text))


def wrapped(text: str, width: int) -> list[str]:
    """At least one line, each escaped."""
    lines = textwrap.wrap(shortened(text, LONGEST_LABEL), width, break_on_hyphens=False)
    return [escape(line) for line in lines or [" "]]


def encode(text: str) -> str:
    """As `escape`, but it keeps what is invisible, so that our reader gets the same text back."""
    is_safe = survives_reading(text)
    return "".join(
        character if is_safe(character) and _is_harmless(text, position) else f"<U+{ord(character):04X}>"
        for position, character in enumerate(text)
    )


def _is_harmless(text: str, position: int) -> bool:
    character = text[position]
    if not character.isascii():
        return character not in _QUOTES
    if character.isalnum() or character in _HARMLESS:
        return True
    if character not in _HARMLESS_ALONE or position in (0, len(text) - 1):
        return False
    return character not in text[position - 1] + text[position + 1]
