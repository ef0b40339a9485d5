"""Text files that people type: PlantUML models, project files and rules."""

import re
import unicodedata
from itertools import islice
from pathlib import Path

from hanrei.errors import InputError, Problem, unreadable
from hanrei.runtime.inputs import noted

# Soft hyphens, zero-width spaces, marks of direction and byte-order marks, as pasted text carries them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# A piece at a time, since composing takes the square of the length of a run of accents.
_BEYOND_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,1000}")
_TYPOGRAPHY = str.maketrans("“”„‘’‐–—−", '"""\'\'----') | {ord("→"): "->"}


def read_bytes(path: Path, max_megabytes: int, of_the_limit: str = "") -> bytes:
    try:
        with path.open("rb") as file:
            content = b"".join(islice(iter(lambda: file.read(1 << 16), b""), 16 * max_megabytes + 1))
    except OSError as error:
        raise unreadable(path, error) from None
    if len(content) > max_megabytes << 20:
        raise InputError(Problem(f"is larger than {max_megabytes} MB{of_the_limit}", str(path)))
    return content


def read_text(path: Path, max_megabytes: int) -> str:
    content = read_bytes(path, max_megabytes)
    try:
        text = noted(path, content).decode("utf-8")
        wrong = content.find(b"\0")  # UTF-16 with no byte-order mark is valid UTF-8
    except UnicodeDecodeError as error:
        wrong = error.start
    if wrong >= 0:
        line = content.count(b"\n", 0, wrong) + 1
        raise InputError(Problem("cannot be read as UTF-8; save the file as UTF-8", str(path), line))
    return as_seen(re.sub(r"\r\n?", "\n", text))


def as_seen(text: str) -> str:
    """One spelling for names that look the same: accents composed, and nothing invisible."""
    if text.isascii():
        return text
    return _BEYOND_ASCII.sub(lambda run: unicodedata.normalize("NFC", run[0]), _INVISIBLE.sub("", text))


def look_alike(text: str) -> str:
    """The end of a message about unreadable text, if it holds a sign that only looks like an ASCII one."""
    for character in (each for each in text if not each.isascii()):
        plain = unicodedata.normalize("NFKC", character).translate(_TYPOGRAPHY)
        if plain.isascii():
            return f"; '{character}' is U+{ord(character):04X}, so type '{plain}' if that is meant"
    return ""
