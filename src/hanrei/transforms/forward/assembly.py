"""Puts objects together as one step system, with the rules that concern them all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain

from hanrei.metamodels.traversal import reachable
from hanrei.steps import expressions as e
from hanrei.steps.expressions import FALSE, TRUE, ZERO, Const, Expr, Length, Op
from hanrei.steps.statements import Emit, Fail, Label, map_effect, walk
from hanrei.steps.system import OWN_KINDS, Fairness, Queue, Step, System
from hanrei.transforms.forward.data.mailboxes import CAPACITY
from hanrei.transforms.forward.lowering import Actor, Lowered
from hanrei.transforms.forward.memo import memoized
from hanrei.transforms.forward.starting import Opening

CALL_CHAIN = 3  # how far to follow calls to see whether a suspended object is about to go on


def separate_systems(lowered: Lowered) -> list[list[str]]:
    """The names of the objects that references, connectors or messages join; each group has behaviour."""
    world, neighbours = lowered.world, defaultdict(set)
    pairs = [*world.contacts, *world.attributes.wiring.connected]
    # A guessed link to or from mere data joins nothing unless it is used, and then it is a contact.
    active = {*world.behaviors, *lowered.refused}
    idle = {pair for pair in world.attributes.wiring.guessed if not active.issuperset(pair)}
    for one in world.population.objects:
        others = chain(*one.links.values(), *(one.parts.values() if one in active else ()))
        pairs += [(one.name, other.name) for other in others if (one, other) not in idle]
    for name, other_name in pairs:
        neighbours[name].add(other_name)
        neighbours[other_name].add(name)
    systems, placed = [], set()
    for name in [*lowered.actors, *(refused.name for refused in lowered.refused)]:
        if name not in placed:
            group = reachable(name, neighbours.__getitem__)
            placed.update(group)
            systems.append(sorted(group, key=lambda member: world.population.named[member].number))
    return systems


def _with_capacities(steps: list[Step], queues: tuple[Queue, ...]) -> tuple[Step, ...]:
    """Fills in the parameter of each test whether a queue of no declared length is full."""
    capacities = {queue.name: Const(queue.capacity) for queue in queues}

    def fill(test: Expr) -> Expr:
        match test:
            case Op(">=", (Length() as length, limit)) if limit is CAPACITY:
                return Op(">=", (length, capacities[length.queue]))
        return test

    return tuple(replace(step, effect=map_effect(step.effect, fill)) if queues else step for step in steps)


class Assembly:
    def __init__(
        self, lowered: Lowered, names: Collection[str], growth: Mapping[str, int] | None = None
    ) -> None:
        """`growth` has a factor for the guessed capacity of queues, by the name of their bound."""
        self.world = world = lowered.world
        self._growth = growth or {}
        self.objects = [member for member in world.population.objects if member.name in names]
        self.actors = {each.name: lowered.actors[each.name] for each in self.objects if each.behavior}
        self.opening = Opening(world, [actor.start for actor in self.actors.values()])
        if self._pace != TRUE:
            backlog = world.project.backlog
            text = f"outside and time events wait while an object has {backlog} events ready to be handled"
            has_counts = any(actor.is_crowded != FALSE for actor in self.actors.values())
            world.assume("pace", None, text, "" if has_counts else f"[semantics] queue = {backlog + 1}")

    @cached_property
    def system(self) -> System:
        world, first = self.world, self.opening.first_values
        owners = {"", *(member.name for member in self.objects)}
        variables = [
            replace(each, initial=first[name]) if name in first else each
            for name, each in world.variables.items()
            if each.owner in owners
        ]
        stable = e.all_of(e.equal(world.control, ZERO), self.opening.is_over)
        is_last = e.negate(self._anyone_can_step) if world.project.timeouts == "last" else TRUE
        waits = {"environment": self._pace, "time": e.all_of(self._pace, is_last)}
        steps = list(self.opening.steps)
        for step in sorted(self._steps, key=lambda step: step.id):
            may_begin = stable, step.guard, self.actors[step.owner].may_run, waits.get(step.kind, TRUE)
            steps.append(step if step.kind == "continuation" else replace(step, guard=e.all_of(*may_begin)))
        queues = tuple(queue for actor in self.actors.values() for queue in self._sized_queues(actor))
        name, filled = ", ".join(self.actors), _with_capacities(steps, queues)
        return System(name, (*variables, *self.opening.variables), queues, filled, stable, self._fairness())

    @cached_property
    def labels(self) -> list[Label]:
        """All that the steps can emit."""
        statements = chain.from_iterable(walk(step.effect) for step in (*self.opening.steps, *self._steps))
        return list(dict.fromkeys(each.label for each in statements if isinstance(each, Emit | Fail)))

    @property
    def is_proper_end(self) -> Expr:
        actors = self.actors.values()
        return e.all_of(
            *(actor.is_at_rest for actor in actors), e.any_of(*(actor.is_settled for actor in actors))
        )

    @cached_property
    def _steps(self) -> list[Step]:
        return [step for actor in self.actors.values() for step in actor.steps]

    def _paced_queues(self, actor: Actor) -> list[Queue]:
        """Its queues in which a backlog makes outside and time events wait."""
        mailbox = self.world.mailboxes[actor.object]
        is_paced = mailbox.declared_length is None and mailbox.can_hold(self.world.project.backlog)
        return actor.queues if is_paced and self._has_stimuli else []

    def _sized_queues(self, actor: Actor) -> list[Queue]:
        """A paced queue has room for a backlog, or range analysis would drop the pace as constant."""
        mailbox = self.world.mailboxes[actor.object]
        at_least = self.world.project.backlog if self._paced_queues(actor) else 1
        capacity = mailbox.capacity(self._growth.get(mailbox.bound, 1), at_least)
        return [replace(queue, capacity=capacity) for queue in actor.queues]

    @cached_property
    def _has_stimuli(self) -> bool:
        return any(step.kind in ("environment", "time") for step in self._steps)

    def _fairness(self) -> tuple[Fairness, ...]:
        groups: dict[tuple[str, object], set[int]] = defaultdict(set)
        for step in self._steps:
            if step.kind in OWN_KINDS:
                groups[step.owner, None].add(step.id)
            elif step.kind == "time":
                timer = next(each.label for each in walk(step.effect) if isinstance(each, Emit))
                groups[f"{step.owner} {timer.text}", timer].add(step.id)
        return tuple(Fairness(name, frozenset(steps)) for (name, _), steps in groups.items())

    @memoized
    def _can_step_alone(self, actor: Actor) -> Expr:
        guards = e.any_of(*(step.guard for step in actor.steps if step.kind in OWN_KINDS))
        return e.named(f"{actor.object.name} can step", e.all_of(actor.may_run, guards))

    @cached_property
    def _anyone_can_step(self) -> Expr:
        return e.named("some object can step", e.any_of(*map(self._can_step_alone, self.actors.values())))

    def _is_moving(self, actor: Actor, callers: tuple[Actor, ...] = ()) -> Expr:
        """It can step, or it waits for a call that is being dealt with."""
        if actor.may_run != TRUE:
            return self._anyone_can_step
        by_callee: dict[str, list[Expr]] = defaultdict(list)
        for thread in actor.behavior.threads if len(callers) < CALL_CHAIN else ():
            for number, callee in enumerate(thread.callees, 1):
                by_callee[callee].append(e.equal(thread.awaits, Const(number)))
        onward = [
            e.all_of(e.any_of(*waiting), self._is_moving(self.actors[callee], (*callers, actor)))
            for callee, waiting in by_callee.items()
            if self.actors[callee] not in (*callers, actor)
        ]
        return e.any_of(self._can_step_alone(actor), *onward)

    @cached_property
    def _pace(self) -> Expr:
        """A backlog that cannot be worked off holds nobody up: that would be a deadlock of our making."""
        backlog, backlogs = Const(self.world.project.backlog), []
        for actor in self.actors.values() if self._has_stimuli else ():
            lengths = (Length(queue.name, True) for queue in self._paced_queues(actor))
            is_long = e.any_of(*(e.binary(">=", length, backlog) for length in lengths))
            is_never_held = not actor.pauses and actor.may_run == TRUE
            if is_long != FALSE:
                backlogs.append(e.all_of(is_long, TRUE if is_never_held else self._is_moving(actor)))
            if actor.is_crowded != FALSE:
                backlogs.append(e.all_of(actor.is_crowded, self._is_moving(actor)))
        return e.negate(e.named("backlog", e.any_of(*backlogs)))
