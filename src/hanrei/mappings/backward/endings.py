"""Who waits for whom at the end of a run, and what is wrong, in the domains' words."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hanrei.mappings.backward.display import Display
from hanrei.mappings.domain import members
from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml

if TYPE_CHECKING:
    from hanrei.mappings.backward.retelling import Retelling


def tell_ending(telling: Retelling) -> None:
    run, common_words = telling.run, _common_words(telling)
    waits = {each.lifeline: each for each in run.waits if each.lifeline not in telling.hidden}
    sentences = [each for each in run.explanation if not common_words.search(each)]
    retold: set[i.Lifeline] = set()

    def apply(lifeline: i.Lifeline, display: Display) -> None:
        for statement, values in display.said:
            if statement.verb == "explain":
                sentences.append(values[0])
            elif statement.verb == "waits":
                wait = waits.setdefault(lifeline, i.Wait(lifeline=lifeline))
                awaited = values[0] if isinstance(values[0], list) else [values[0]]
                wait.awaited = next(filter(None, map(telling.lifelines.get, awaited)), wait.awaited)
                wait.text = values[-1]
                retold.add(lifeline)

    for lifeline, wait in list(waits.items()):
        if wait.message is not None:
            apply(lifeline, telling.about("wait", wait.message, lifeline))
    for lifeline, drawn in telling.objects.items():
        commons = [(each, "") for each in telling.commons(lifeline)]
        apply(
            lifeline,
            display := telling.rules.display("end", drawn, commons, drawn, waiting=lifeline in waits),
        )
        if display.is_ruled and not display.is_shown:
            waits.pop(lifeline, None)
    for lifeline, wait in waits.items():
        wait.awaited = None if wait.awaited in telling.hidden else wait.awaited
        if wait.message not in telling.timeline.ends or wait.message.receiver in telling.hidden:
            wait.message = None
        if lifeline not in retold and common_words.search(wait.text):
            wait.text = f"waits for {wait.awaited.name}" if wait.awaited else "cannot go on"
    circles = [circle for circle in _circles(waits) if retold & set(circle)]
    if circles:
        sentences = [_circle_sentence(circle) for circle in circles] + sentences[len(run.explanation) :]
    if common_words.search(run.loopText):
        run.loopText = "this repeats for ever"
    run.waits.clear()
    run.waits.extend(each for each in waits.values() if each.lifeline not in telling.hidden)
    run.explanation.clear()
    run.explanation.extend(dict.fromkeys(sentences))


def _common_words(telling: Retelling) -> re.Pattern[str]:
    """Matches a sentence about the generic model that names something which the designer never drew."""
    generic = telling.generic
    words = {each.name for each in telling.hidden}
    for common in generic.book.commons.values():
        words.update(name for names in members(common).values() for name in names)
    words.update(
        each.name for each in generic.model.eAllContents() if isinstance(each, uml.Property) and each.rule
    )
    words -= {each.name for each in generic.design.numbers} | {""}
    return re.compile("|".join(rf"\b{re.escape(word)}\b" for word in sorted(words)) or r"(?!)")


def _circles(waits: dict[i.Lifeline, i.Wait]) -> list[list[i.Lifeline]]:
    circles, seen = [], set()
    for start in waits:
        path: list[i.Lifeline] = []
        at: i.Lifeline | None = start
        while at is not None and at in waits and at not in seen:
            seen.add(at)
            path.append(at)
            at = waits[at].awaited
        if at in path:
            circles.append(path[path.index(at) :])
    return circles


def _circle_sentence(circle: list[i.Lifeline]) -> str:
    names = [each.name for each in circle]
    if len(names) == 1:
        return f"{names[0]} waits for itself."
    return f"{', '.join(names[:-1])} and {names[-1]} wait for each other in a circle."
