"""A sequence diagram as PlantUML text."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from hanrei.metamodels import uml
from hanrei.views.plantuml_model.labels import marks
from hanrei.views.plantuml_model.names import Names
from hanrei.views.plantuml_model.spelling import code, item, phrase, word

KEYWORDS = ("alt", "opt", "loop", "par", "break", "critical")  # any other operator is the label of a group


def sequence_lines(diagram: uml.Interaction, names: Names) -> Iterator[str]:
    aliases = {lifeline: f"l{number}" for number, lifeline in enumerate(diagram.lifelines, 1)}
    faults = [each.unsupported for each in diagram.eAllContents() if each.unsupported]
    lines = list(_fragments(diagram.fragments, aliases, faults))
    applied = marks(diagram, names, fault=next(iter(faults), ""))
    yield phrase("title", word(diagram.name) or "scenario", applied)
    for lifeline, alias in aliases.items():
        label = word(lifeline.name) + (f" : {word(lifeline.className)}" if lifeline.className else "")
        yield f'{"actor" if lifeline.isActor else "participant"} "{label or " "}" as {alias}'
    yield from lines if aliases else ["participant environment"]


def _fragments(
    fragments: Sequence[uml.Fragment], aliases: dict[uml.Lifeline, str], faults: list[str]
) -> Iterator[str]:
    arrows = _in_arrow_order(fragments)
    if arrows is None:
        faults.append("its messages cross each other, which PlantUML text cannot say")
    for fragment in fragments if arrows is None else arrows:
        if isinstance(fragment, uml.StateInvariant):
            yield f"hnote over {aliases[fragment.lifeline]} : {code(fragment.body) or '?'}"
        elif isinstance(fragment, uml.Occurrence) and _begins(fragment):
            yield _arrow(fragment.message, aliases)
        elif isinstance(fragment, uml.CombinedFragment) and fragment.operands:
            head = fragment.operator if fragment.operator in KEYWORDS else f"group {fragment.operator}"
            for operand in fragment.operands:
                yield phrase(head, _label(fragment, operand))
                yield from (f"  {line}" for line in _fragments(operand.fragments, aliases, faults))
                head = "else"
            yield "end"


def _begins(end: uml.Occurrence) -> bool:
    return end.isSend or end.message.sender is None


def _in_arrow_order(fragments: Sequence[uml.Fragment]) -> list[uml.Fragment] | None:
    """An arrow is both ends of a message at once, so each lifeline's order must allow for that."""
    arrows = {end.message: end for end in fragments if isinstance(end, uml.Occurrence) and _begins(end)}
    stand_ins = {f: arrows.get(f.message, f) if isinstance(f, uml.Occurrence) else f for f in fragments}
    order: TopologicalSorter[uml.Fragment] = TopologicalSorter(dict.fromkeys(stand_ins.values(), ()))
    for lifeline in set().union(*map(_covered, fragments)):
        own = [stand_ins[fragment] for fragment in fragments if lifeline in _covered(fragment)]
        for earlier, later in pairwise(own):
            order.add(later, *([] if earlier is later else [earlier]))
    try:
        order.prepare()
    except CycleError:
        return None
    places, ready, found = {each: place for place, each in enumerate(fragments)}, list[uml.Fragment](), []
    while ready := sorted([*ready, *order.get_ready()], key=places.__getitem__):
        found.append(ready.pop(0))
        order.done(found[-1])
    return found


def _covered(fragment: uml.Fragment) -> set[uml.Lifeline | None]:
    if isinstance(fragment, uml.CombinedFragment):
        inner = (part for operand in fragment.operands for part in operand.fragments)
        return set().union(*map(_covered, inner))
    if isinstance(fragment, uml.Occurrence):
        return {fragment.message.sender if fragment.isSend else fragment.message.receiver}
    return {getattr(fragment, "lifeline", None)}


def _arrow(message: uml.Message, aliases: dict[uml.Lifeline, str]) -> str:
    sender = f"{aliases[message.sender]} " if message.sender else "["
    receiver = f" {aliases[message.receiver]}" if message.receiver else "]"
    arguments = f"({', '.join(map(item, message.arguments))})" if message.arguments else ""
    label = word(message.name) + arguments
    return f"{sender}{'-->' if message.isReply else '->'}{receiver}{' : ' if label else ''}{label}"


def _label(fragment: uml.CombinedFragment, operand: uml.Operand) -> str:
    if fragment.names:
        return f"[{', '.join(map(word, fragment.names))}]"
    guard = f"[{code(operand.guard)}]" if operand.guard else ""
    if fragment.operator != "loop":
        return guard
    return phrase(f"({operand.lower}, {'*' if operand.upper < 0 else operand.upper})", guard)
