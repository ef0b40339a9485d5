"""Steps and elements in the designer's words."""

import textwrap
from collections.abc import Sequence

from hanrei.metamodels import interaction as i
from hanrei.metamodels import uml
from hanrei.metamodels.describe import describe, listed, name_of
from hanrei.steps.interpreter import Move
from hanrei.transforms.forward.labels import Kind
from hanrei.transforms.reverse.counterexamples import ExampleBuilder
from hanrei.transforms.reverse.replay import Replay, labels_of

MOST_RETOLD = 2_000  # moves; a domain's words for one step need the whole run before it
_VERBS: dict[str, str] = {
    Kind.OUTSIDE: "gets {text} from the environment",
    Kind.RECEIVE: "receives {text}",
    Kind.LOST: "loses {text}",
    Kind.TIME: "meets {text}",
    Kind.ACTION: "does {text}",
    Kind.SEND: "sends {text} to {peer}",
    Kind.CALL: "calls {text} on {peer}",
    Kind.INVOKE: "calls {text} on {peer}",
    Kind.ASSUME: "goes on where {text}",
}


def _code(element: uml.Element | None) -> str:
    text = (getattr(element, "body", "") or element.name) if element else ""
    return textwrap.shorten(text, 60, placeholder=" ...").removesuffix(";")


def arrow(transition: uml.Transition) -> str:
    """With its guard, and with its effect where that alone tells it from another."""
    ends, guard = (transition.source, transition.target), _code(transition.guard)
    siblings = getattr(transition.eContainer(), "transitions", ())
    twins = [each for each in siblings if (each.source, each.target) == ends and _code(each.guard) == guard]
    effect = _code(transition.effect) if len(twins) > 1 else ""
    return " -> ".join(map(name_of, ends)) + f" [{guard}]" * bool(guard) + f" / {effect}" * bool(effect)


def title(element: uml.Element) -> str:
    if isinstance(element, uml.Transition):
        return f"transition {arrow(element)}"
    return describe(element).removeprefix("opaque ")


def elements_of(moves: Sequence[Move]) -> list[uml.Element]:
    """The transitions and actions that the moves go through."""
    labels = labels_of(moves, Kind.FIRE, Kind.ACTION, Kind.SEND, Kind.CALL, Kind.INVOKE)
    found = [*(label.element.element for label in labels), *(move.step.element for move in moves)]
    return [each for each in found if isinstance(each, uml.Transition | uml.ActivityNode)]


def deed(moves: Sequence[Move]) -> str:
    """What one step of a plain design does, such as "hd receives stop and takes ready -> waiting"."""
    owner, labels = moves[0].step.owner, labels_of(moves, *Kind)
    fired = [f"takes {arrow(each.element.element)}" for each in labels if each.kind == Kind.FIRE]
    own = (label for label in labels if label.owner == owner and label.text and label.kind in _VERBS)
    others = [_VERBS[label.kind].format(text=label.text, peer=label.peer) for label in own]
    is_prompted = bool(labels) and labels[0].kind in (Kind.OUTSIDE, Kind.RECEIVE, Kind.TIME)
    parts = [*others[:is_prompted], *fired[:2], *others[is_prompted:][:1]]
    return f"{owner} {listed(parts or ['goes on'])}"


def told_step(run: i.Interaction, number: int, owner: str) -> int | None:
    """The step of a domain's run that shows a generic step; all count from 1."""
    later = [(n, step) for n, step in enumerate(run.steps, 1) if step.reached >= number - 1]
    calling = (n for n, step in later if step.lifeline.name == owner and step.reached >= number)
    return next(calling, next((n for n, step in later if step.reached >= number), None))


def told_deed(step: i.Step) -> str:
    for each in step.occurrences:
        if isinstance(each, i.Send):
            message = each.message
            verb, link = ("calls", "on") if message.sort == "call" else ("sends", "to")
            return f"{message.sender.name} {verb} {message.name} {link} {message.receiver.name}"
        if isinstance(each, i.Receive | i.Loss):
            verb = "loses" if isinstance(each, i.Loss) else "receives"
            return f"{each.lifeline.name} {verb} {each.message.name}"
        if isinstance(each, i.StateInvariant):
            return f"{each.lifeline.name} enters {', '.join(each.states)}"
        if isinstance(each, i.Note) and each.kind == "action":
            return f"{each.lifeline.name} does {each.text}"
        if isinstance(each, i.Note) and each.kind == "assumption":
            return f"{each.lifeline.name} goes on where {each.text}"
    return f"{step.lifeline.name} goes on"


def deed_in(builder: ExampleBuilder, moves: Sequence[Move], place: int) -> str | None:
    """What the step with the move at `place` does, in any run of the design. None if it cannot be told."""
    end = next((n for n in range(place + 1, len(moves)) if moves[n].step.kind != "continuation"), len(moves))
    if builder.design.is_plain:
        return deed(moves[place:end])
    if len(moves) > MOST_RETOLD:
        return None
    replay = Replay(builder.replay.assembly, builder.replay.interpreter, moves, None)
    run = builder.design.retell(replay.interaction)
    number = told_step(run, replay.number_of(place), moves[place].step.owner)
    return told_deed(run.steps[number - 1]) if number else None
