"""What is claimed of each sequence diagram: by a property, by a stereotype, or by a `neg`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from hanrei.checks.scenarios.marks import marks_of, squeezed
from hanrei.metamodels import uml
from hanrei.metamodels.describe import refusal

Mood = Literal["possible", "impossible", "unmarked"]
MOODS: dict[str, Mood] = {
    **dict.fromkeys(("possible", "usecase", "positive", "required", "existential"), "possible"),
    **dict.fromkeys(("impossible", "notpossible", "misuse", "misusecase", "abusecase"), "impossible"),
    **dict.fromkeys(("negative", "neg", "forbidden"), "impossible"),
}
_WORD = r"(?P<word>(?:im|not\s+)?possible|(?:mis)?use[\s_-]?case|misuse|forbidden)"
_NOUN = r"(?:(?:scenario|diagram|sd)\s+)?"
_NAME = r"""(?P<name>`[^`]+`|"[^"]+"|'[^']+'|\w[\w .-]*?)"""
_FORMS = (rf"{_WORD}(?:(?:\s*:\s*|\s+){_NOUN}{_NAME})?", rf"{_NOUN}{_NAME}\s+(?:is|must\s+be)\s+{_WORD}")
# These words begin other properties too, so they count only before the name of a diagram.
_SHARED = rf"(?P<word>never|reachable)\s+{_NOUN}{_NAME}"


@dataclass(frozen=True)
class DiagramClaim:
    diagram: uml.Interaction
    mood: Mood

    @property
    def follows_neg(self) -> bool:
        """Whether it is about the runs that go through a `neg`, or about those that leave each out."""
        return has_neg(self.diagram) and (self.mood == "impossible" or "neg" in covering(self.diagram))


def claim_of(name: str, text: str, diagrams: Collection[str]) -> tuple[str, Mood] | None:
    """The diagram that a property's text is about, if it is about one, and what it says of it."""
    for form in (*_FORMS, _SHARED):
        if found := re.fullmatch(form, text.strip(), re.IGNORECASE):
            title = (found["name"] or name).strip("`\"'")
            if mood := MOODS.get(squeezed(found["word"])):
                return title, mood
            if title in diagrams:
                return title, "impossible" if found["word"].lower() == "never" else "possible"
    return None


def own_claims(title: str, diagram: uml.Interaction, stated: Mood | None) -> Mapping[str, DiagramClaim]:
    """By the names of their checks. `stated` is what a property of the diagram's name marks it as."""
    moods = {MOODS[each] for each in marks_of(diagram, MOODS)}
    if (moods == {"impossible"} or stated == "impossible") and _has_lopsided_neg(diagram):
        cause = "it is a misuse case, but only part of an `alt` has a `neg`; drop one of the two"
        raise refusal(diagram, cause)
    moods |= {"impossible"} if "neg" in covering(diagram) else set()
    if len(moods) > 1:
        raise refusal(diagram, "it is marked both as a use case and as a misuse case")
    mood = stated or next(iter(moods), "impossible" if has_neg(diagram) else "unmarked")
    has_both = mood == "possible" and has_neg(diagram) and "neg" not in covering(diagram)
    forbidden = {f"{title}-neg": DiagramClaim(diagram, "impossible")} if has_both else {}
    return {title: DiagramClaim(diagram, mood), **forbidden}


def fragments_in(fragments: Sequence[uml.Fragment]) -> Iterator[uml.Fragment]:
    """At any depth, from top to bottom."""
    for fragment in fragments:
        yield fragment
        for operand in fragment.operands if isinstance(fragment, uml.CombinedFragment) else ():
            yield from fragments_in(operand.fragments)


def frames_in(fragments: Sequence[uml.Fragment], operator: str) -> list[uml.CombinedFragment]:
    frames = (each for each in fragments_in(fragments) if isinstance(each, uml.CombinedFragment))
    return [frame for frame in frames if frame.operator == operator]


def has_neg(holder: uml.Interaction | uml.Operand) -> bool:
    return bool(frames_in(holder.fragments, "neg"))


def _has_lopsided_neg(diagram: uml.Interaction) -> bool:
    return any(len(set(map(has_neg, alt.operands))) > 1 for alt in frames_in(diagram.fragments, "alt"))


def covering(diagram: uml.Interaction) -> dict[str, list[uml.CombinedFragment]]:
    """The fragments that hold all the rest of the diagram, by operator."""
    found: dict[str, list[uml.CombinedFragment]] = {}
    inside = list(diagram.fragments)
    while len(inside) == 1 and isinstance(only := inside[0], uml.CombinedFragment):
        if len(only.operands) != 1 or only.operator in ("loop", "opt", "alt"):
            break
        found.setdefault(only.operator, []).append(only)
        inside = list(only.operands[0].fragments)
    return found
