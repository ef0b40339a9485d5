"""What the lowering knows of a system that the reductions could not easily find out."""

from collections import defaultdict
from collections.abc import Iterator

from hanrei.reductions.hints import Hints, Peers, Place
from hanrei.steps.statements import Label
from hanrei.transforms.forward.assembly import Assembly
from hanrei.transforms.forward.labels import Kind, LossCause
from hanrei.transforms.forward.lowering import Actor

FEWEST_PEERS = 3  # sorting two objects costs more than it saves


def futile_sends(assembly: Assembly) -> frozenset[Label]:
    losses = (emitted for emitted in assembly.labels if emitted.kind == Kind.LOST)
    return frozenset(loss for loss in losses if loss.element.loss is LossCause.FINISHED)


def hints_for(assembly: Assembly) -> Hints:
    world, actors = assembly.world, assembly.actors.values()
    boxes = [world.mailboxes[actor.object] for actor in actors]
    lines = [(thread, line) for box in boxes for (thread, _), line in box.calls.lines.items()]
    replies = [thread.awaits for thread, _ in lines]
    replies += [variable for _, line in lines if line.result for variable in line.result.variables]
    guessed: dict[str, frozenset[int]] = {}
    for box in (box for box in boxes if box.declared_length is None):
        calls = frozenset(code.value for event, code in box.codes.items() if box.is_single_call(event))
        guessed |= dict.fromkeys(box.queues.values(), calls)
    scratch = [each.name for each in (world.control, world.turns, world.starting)]
    scratch += [variable.name for variable in assembly.opening.variables if not variable.owner]
    return Hints(
        scratch=frozenset(scratch),
        opening=frozenset(step.id for step in assembly.opening.steps),
        replies=frozenset(variable.name for variable in replies),
        guessed=guessed,
        futile=futile_sends(assembly),
        peers=tuple(_peers(assembly, group) for group in _look_alikes(assembly)),
    )


def _look_alikes(assembly: Assembly) -> Iterator[list[Actor]]:
    groups = defaultdict(list)
    for actor in assembly.actors.values():
        owner = actor.object
        links = frozenset((role, *others) for role, others in owner.links.items())
        values = frozenset((name, *texts) for name, texts in owner.values.items())
        groups[owner.classifier, owner.behavior, links, values, len(actor.steps)].append(actor)
    return (group for group in groups.values() if len(group) >= FEWEST_PEERS)


def _peers(assembly: Assembly, group: list[Actor]) -> Peers:
    world, names = assembly.world, tuple(actor.object.name for actor in group)
    numbers = tuple((actor.object.number,) for actor in group)
    identities: dict[Place, tuple[tuple[int, ...], ...]] = dict.fromkeys(world.references, numbers)
    for box in (world.mailboxes[actor.object] for actor in assembly.actors.values()):
        tickets: dict[str, list[int]] = defaultdict(list)
        for (thread, _), line in box.calls.lines.items():
            tickets[thread.owner] += [each.number.value for each in line.tickets]
        if any(name in tickets for name in names):
            identities[box.calls.caller.name] = tuple(tuple(tickets[name]) for name in names)
        for variable, field in box.fields.items():
            if variable.name in identities:
                identities |= {(queue, field): identities[variable.name] for queue in box.queues.values()}
    return Peers(names, tuple(tuple(step.id for step in actor.steps) for actor in group), identities)
