"""Small pieces that the terminal and the report word alike."""

from collections.abc import Iterator

from hanrei.results import Assumption, Cause, Counterexample, Finding, Place

_FAULT_KINDS = {
    "design": "It looks like a fault in the design's logic.",
    "property": "It looks like a fault in the property.",
    "framework": "It looks like a matter of the framework: queues, fairness or assumptions.",
}


def place(item: Finding | Assumption | Place) -> str:
    return f"{item.file}:{item.line}" if item.line else item.file


def at(item: Finding | Assumption | Place) -> str:
    return f" ({place(item)})" if item.file else ""


def diagnosis(cause: Cause) -> str:
    return " ".join([_FAULT_KINDS[cause.kind], *cause.evidence])


def titled(examples: list[Counterexample]) -> Iterator[tuple[str, Counterexample]]:
    for number, example in enumerate(examples, 1):
        yield f"Counterexample {number} of {len(examples)}" if examples[1:] else "Counterexample", example


def counted(counts: dict[str, int]) -> str:
    """Such as '1 state machine, 4 states'."""
    return ", ".join(f"{count} {_noun(plural, count)}" for plural, count in counts.items() if count)


def _noun(plural: str, count: int) -> str:
    plural = plural.replace("_", " ")
    return plural if count > 1 else f"{plural[:-3]}y" if plural.endswith("ies") else plural.removesuffix("s")
