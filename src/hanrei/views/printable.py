"""Users' text without the characters that would steer a terminal, a parser or the reading direction."""


def printable(text: str) -> str:
    """The text on one line: white space becomes a space, and whatever else is invisible becomes U+FFFD."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)
