"""Users' text without the characters that would steer a terminal, a parser or the reading direction."""

# Invisible, yet part of names in some scripts.
_KEPT = "\u00a0\u3000\u200c\u200d"


def printable(text: str) -> str:
    """The text on one line: white space becomes a space, and whatever else is invisible becomes U+FFFD."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _KEPT else " " if c.isspace() else "\ufffd" for c in text)
