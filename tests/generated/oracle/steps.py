"""One run-to-completion step of a state machine, by clause 14.2.3 of UML 2.5.1.

A step works off an agenda. Each item is a method of `Step` with its arguments, and returns the agendas that
may take its place. The branches of a PARALLEL item interleave by whole behaviours.
"""

from generated.design import Use
from generated.oracle.activities import TokenGame
from generated.oracle.compound import FAILS, holds, is_join, lane, plans, scope, ways_into
from generated.oracle.world import HALT, Fault, TooLarge

PARALLEL = "parallel"
DONE = [()]
NOTHING = frozenset()
MOST_ORDERS = 300  # points within one step at which it can go on in several ways


def parallel(branches):
    branches = tuple(filter(None, branches))
    return ((PARALLEL, branches),) if len(branches) > 1 else sum(branches, ())


def behavior(statements):
    return (("run", statements),) if statements else ()


def _first_items(agenda):
    """Each item that can go next, with a function from what takes its place to the new agenda."""
    first, rest = agenda[0], agenda[1:]
    if first[0] != PARALLEL:
        yield first, lambda items: items + rest
        return
    for index, branch in enumerate(first[1]):
        before, after = first[1][:index], first[1][index + 1 :]
        for item, put in _first_items(branch):
            yield item, lambda items, b=before, put=put, a=after: parallel((*b, put(items), *a)) + rest


def _firing(transition):
    return ("fire", transition), *behavior(transition.effect)


def traversal(transition, plan):
    """The agenda of a compound transition from this segment on."""
    if FAILS in plan:
        return (("fail",),)
    if transition.kind == "internal":
        return _firing(transition)
    target, left = transition.target, scope(transition)
    if is_join(target) and transition.trigger:
        return ("leave", lane(transition)), *_firing(transition), ("wait", transition)
    gathering = [("gather", transition)] * is_join(target)
    if target.kind == "exitPoint":
        arrival = "take", tuple(target.outgoing), plan
    else:
        arrival = "enter", left, (target,), plan
    return *gathering, ("leave", left), *_firing(transition), arrival


def _is_complete(actor, state):
    """A region that has no initial pseudostate, and was not entered, does not count."""
    regions = [r for r in state.regions if r.of_kind("initial") or actor.active.intersection(r.vertices)]
    is_final = all(actor.active.intersection(region.of_kind("end")) for region in regions)
    return state in actor.active and is_final and not any(doing[0] is state for doing in actor.doing)


class Step:
    def __init__(self, cls, features):
        # Other regions can tell when a state is entered or left only if they test it, or may end the step.
        is_all_seen = bool(features & {"state tests", "terminate"})
        self.seen_items = "run", "choose", "arrive", *("enter", "deactivate") * is_all_seen
        self.joins = {v: [t for t in cls.transitions if t.target is v] for v in cls.vertices if is_join(v)}
        # A machine uses at most one activity, which may call the others.
        self.game = TokenGame(cls.activities) if cls.activities else None
        self.remembered = set()
        for vertex in cls.vertices:
            if vertex.kind == "history":
                self.remembered |= set(vertex.region.vertices)
            elif vertex.kind == "history*":
                self.remembered |= set(vertex.region.descendants())

    def _can_go(self, world, branch):
        """A triggerless transition into a join leaves its source active until the join fires."""
        return not branch.trigger and _is_complete(world.actor, branch.source) and holds(world, branch)

    def is_last(self, world, branch):
        others = [other for other in self.joins[branch.target] if other is not branch]
        return all(other in world.actor.arrived or self._can_go(world, other) for other in others)

    def finish(self, world, agenda):
        """Every world in which the step can end or be suspended."""
        stack, seen = [(world, agenda)], set()
        while stack:
            world, agenda = stack.pop()
            if world.actor.is_finished and not world.actor.active:
                agenda = ()
            if not agenda or (agenda[0][0] == "run" and not world.can_run(agenda[0][1][0])):
                self._pause(world, agenda)
                yield world
                continue
            items = list(_first_items(agenda))
            if unseen := [pair for pair in items if pair[0][0] not in self.seen_items]:
                items = unseen[:1]  # no other region can tell when it happens
            if items[1:] or items[0][0][0] == "play":
                key = agenda, *world.actors.values(), frozenset(world.events)
                items = [] if key in seen else items
                seen.add(key)
                if len(seen) > MOST_ORDERS:
                    raise TooLarge
            for (name, *arguments), put in items:
                after = world.copy() if len(items) > 1 else world
                agendas = getattr(self, name)(after, *arguments)
                stack += [(after.copy() if len(agendas) > 1 else after, put(new)) for new in agendas]

    def _pause(self, world, agenda):
        actor = world.actor
        world.update(agenda=agenda)
        if agenda:
            return
        complete = [state for state in actor.completed if _is_complete(actor, state)]
        world.update(completed=frozenset(s for s in complete if not all(t.trigger for t in s.outgoing)))
        if any(state.is_implied and len(state.region.vertices) == 2 for state in complete):
            world.update(is_finished=True)  # it stands for the machine itself
        for incoming in self.joins.values():
            are_staying = all(not branch.trigger and branch.source in actor.active for branch in incoming)
            if are_staying and len({_is_complete(actor, branch.source) for branch in incoming}) > 1:
                world.meet("a join waits for a completion")

    # The items of an agenda

    def run(self, world, statements):
        if isinstance(statements[0], Use):
            return [(("play", self.game.start(world)[1]),)]
        return [behavior(world.run(statements))]

    def play(self, world, move):
        """An activity that runs within the step, as far as it can."""
        self.game.make(world, move)
        moves = [(("play", following),) for _, following in self.game.work(world)]
        if not moves:
            world.update(tokens=())
        return moves or DONE

    def move(self, world, state, move):
        """One step of a state's do-activity."""
        world.events.add("change")
        self.game.make(world, move)
        if not world.actor.tokens:
            world.update(doing=world.actor.doing - {(state, 0)})
        return [(("complete", state),)]

    def fail(self, world):
        raise Fault("value-range")

    def fire(self, world, transition):
        world.events.add(transition)
        return DONE

    def take(self, world, transitions, plan):
        """Goes on as planned. A decision that the plan has not made is made now."""
        planned = [t for t in transitions if t in plan or (len(transitions) == 1 and not t.guard)]
        return [traversal(planned[0], plan) if planned else (("choose", transitions),) * bool(transitions)]

    def choose(self, world, transitions):
        return [traversal(plan[0], plan) for plan in plans(world, transitions)] or [behavior((HALT,))]

    def wait(self, world, branch):
        if not self.is_last(world, branch):
            world.update(arrived=world.actor.arrived | {branch})
            return DONE
        onward = ("take", tuple(branch.target.outgoing), ())
        return [(("gather", branch), ("leave", lane(branch).state.region), onward)]

    def gather(self, world, last):
        """As in PSSM, the other branches of a join leave their regions before the last one."""
        others = [t for t in self.joins[last.target] if t is not last and t not in world.actor.arrived]
        world.update(arrived=world.actor.arrived.difference(self.joins[last.target]))
        return [parallel((("leave", lane(branch)), *_firing(branch)) for branch in others)]

    def leave(self, world, region):
        for branch in [branch for branch in world.actor.arrived if lane(branch) is region]:
            world.update(arrived=world.actor.arrived - {branch})
            for other in set(self.joins[branch.target]) - {branch}:
                world.meet("a join is left half-way", other)
        for state in world.actor.active.intersection(region.vertices):
            inner = parallel((("leave", inside),) for inside in state.regions)
            return [(*inner, *behavior(state.exit), ("deactivate", state))]
        return DONE

    def deactivate(self, world, state):
        actor = world.actor
        is_playing = (state, 0) in actor.doing and isinstance(state.do[0], Use)
        if is_playing or any(doing is state and done for doing, done in actor.doing):
            world.meet("a do-activity is cut short", state)
        world.update(
            active=actor.active - {state},
            completed=actor.completed - {state},
            expired=frozenset(timer for timer in actor.expired if timer[0] is not state),
            doing=frozenset(doing for doing in actor.doing if doing[0] is not state),
            tokens=() if is_playing else actor.tokens,
        )
        if state in self.remembered:
            last = {state} if state.kind == "state" else set()
            world.update(history=actor.history.difference(state.region.vertices) | last)
        return DONE

    def enter(self, world, region, targets, plan):
        """Enters the region towards any of the targets that it holds, or else by default."""
        way = (vertex for target in targets for vertex in target.lineage if vertex.kind != "entryPoint")
        vertex = next((vertex for vertex in way if vertex.region is region), None)
        if vertex is None:
            return [(("take", ways_into(region, targets), plan),)]
        match vertex.kind:
            case "state" | "end":
                inner = parallel((("enter", inside, targets, plan),) for inside in vertex.regions)
                return [self._activate(world, vertex) + inner]
            case "choice":
                return [(("choose", tuple(vertex.outgoing)),)]
            case "history" | "history*":
                return [(("restore", region, vertex.kind == "history*", tuple(vertex.outgoing)),)]
            case "fork":
                return [parallel((*_firing(t), ("arrive", t, plan)) for t in vertex.outgoing)]
            case "terminate":
                world.update(is_finished=True, active=NOTHING, completed=NOTHING, doing=NOTHING, tokens=())
                return DONE
        return [(("take", tuple(vertex.outgoing), plan),)]

    def arrive(self, world, branch, plan):
        """The first branch of a fork to arrive enters the state, and the regions that no branch names."""
        fork = branch.source
        state = next(vertex for vertex in branch.target.lineage if vertex.region is fork.region)
        named = {vertex.region: other for other in fork.outgoing for vertex in other.target.lineage}
        regions = [region for region in state.regions if named.get(region) is branch]
        if state not in world.actor.active:
            for name, argument in self._activate(world, state):
                getattr(self, name)(world, argument)
            regions += [region for region in state.regions if region not in named]
        return [parallel((("enter", region, (branch.target,), plan),) for region in regions)]

    def restore(self, world, region, is_deep, default):
        for state in world.actor.history.intersection(region.vertices):
            if not is_deep:
                return [(("enter", region, (state,), ()),)]
            if len(state.lineage) > 3 and state not in [t.target for t in ways_into(region)]:
                world.meet("a history restores three levels")
            inner = parallel((("restore", inside, True, ()),) for inside in state.regions)
            return [self._activate(world, state) + inner]
        return [(("take", default or ways_into(region), ()),)]

    def _activate(self, world, state):
        world.events.add(state)
        world.note(*[f"{world.me} enters {state.name}"] * (not state.is_implied))
        world.update(active=world.actor.active | {state})
        completing = state.region.state if state.kind == "end" else state
        return *behavior(state.entry), *[("begin", state)] * bool(state.do), ("complete", completing)

    def begin(self, world, state):
        world.update(doing=world.actor.doing | {(state, 0)})
        if isinstance(state.do[0], Use):
            self.game.make(world, self.game.start(world)[1])
        return DONE

    def complete(self, world, state):
        """The state completes at the end of the step, if it is due. With no state, the machine has ended."""
        if state is None:
            world.update(is_finished=True)
        else:
            world.update(completed=world.actor.completed | {state})
        return DONE
