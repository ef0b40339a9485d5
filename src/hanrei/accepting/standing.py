"""Where objects stand at the end of a run: in words for a key, and as a condition for the next search."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hanrei.accepting import key_of
from hanrei.accepting.naming import numbered, place_name, title
from hanrei.metamodels import uml
from hanrei.steps import expressions as e
from hanrei.steps.queries import End, Trap
from hanrei.transforms.forward.control.program import Suspend
from hanrei.transforms.forward.lowering import Actor
from hanrei.transforms.forward.reactions import Whereabouts
from hanrei.transforms.reverse.replay import Replay


def other_deadlocks(replay: Replay, query: End) -> tuple[str, End]:
    """The deadlock's key, and the query for those that have another.

    Objects at rest are no part of it, so that it outlives the addition of one. Nor are a domain's own
    objects, which follow from the designer's, unless all of those are at rest.
    """
    actors = list(replay.assembly.actors.values())
    drawn = [each for each in actors if each.object.behavior and not each.object.behavior.rule]
    for group in (drawn, actors):
        if named := [each for each in group if not replay.holds(each.is_at_rest)]:
            break
    else:
        named = actors
    names = {each.object.name for each in named}
    same = e.all_of(
        *(each.is_at_rest if replay.holds(each.is_at_rest) else e.negate(each.is_at_rest) for each in group),
        *(_is_there(replay, each) for each in actors if each.object.name in names),
    )
    key = key_of("deadlock", (_where(replay, each) for each in named))
    return key, End(e.all_of(query.condition, e.negate(same)))


def other_traps(replay: Replay, query: Trap, stuck: set[str]) -> tuple[str, Trap]:
    """The key of the stuck objects, and the query for another one, or for one of them elsewhere."""
    actors = replay.assembly.actors
    hopes = (
        replace(hope, condition=e.any_of(hope.condition, _is_there(replay, actors[hope.name])))
        if hope.name in stuck
        else hope
        for hope in query.hopes
    )
    return key_of("stuck", (_where(replay, actors[name]) for name in stuck)), Trap(tuple(hopes))


def _is_there(replay: Replay, actor: Actor) -> e.Expr:
    threads = actor.conduct.threads
    variables = [*actor.conduct.whereabouts, *(v for each in threads for v in (each.paused_at, each.awaits))]
    return e.all_of(*(e.equal(each, e.Const(replay.value(each.name))) for each in variables))


def _where(replay: Replay, actor: Actor) -> str:
    name, is_machine = actor.object.name, isinstance(actor.object.behavior, uml.StateMachine)
    places = " and ".join(sorted(map(_path, replay.innermost(name))))
    where = f"{name} {'in' if is_machine else 'at'} {places}" if places else name
    return ", ".join([where, *sorted(_suspensions(replay, actor))])


def _path(place: Whereabouts) -> str:
    name = place_name(place.element)
    return f"{_path(place.parent)}.{name}" if place.parent else name


def _suspensions(replay: Replay, actor: Actor) -> Iterator[str]:
    for thread in actor.conduct.threads:
        at = thread.paused_at.name
        if pause := actor.pauses.get((at, replay.value(at))):
            earlier = sum(
                own == at and number < replay.value(at) and _is_alike(each, pause)
                for (own, number), each in actor.pauses.items()
            )
            callee = replay.value(thread.awaits.name)
            text = f"calling {thread.callees[callee - 1]}" if callee else pause.reason
            # A node is the place itself.
            if pause.element and not isinstance(pause.element, uml.ActivityNode):
                text += f" in {title(pause.element)}"
            yield numbered(text, earlier)


def _is_alike(one: Suspend, other: Suspend) -> bool:
    if one.element is other.element:
        return True
    elements = one.element, other.element
    is_titled = all(each and not isinstance(each, uml.ActivityNode) for each in elements)
    return is_titled and title(one.element) == title(other.element)
