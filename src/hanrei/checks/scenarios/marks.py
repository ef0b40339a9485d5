"""The stereotypes that say what a diagram or an observer claims."""

import re
from collections.abc import Collection

from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal


def squeezed(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).lower()


def marks_of(element: uml.Element, words: Collection[str]) -> list[str]:
    """Its stereotypes that are among the words. A near miss is refused, as it would pass for decoration."""
    spellings = {squeezed(applied.name): applied.name for applied in element.stereotypes}
    for word in (each for each in spellings if each not in words):
        from difflib import get_close_matches

        if nearest := get_close_matches(word, words, n=1, cutoff=0.8):
            raise refusal(element, f"«{spellings[word]}» means nothing here; did you mean «{nearest[0]}»?")
    return [each for each in spellings if each in words]
