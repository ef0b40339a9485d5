"""State machines, by clause 14.2.3 of UML 2.5.1.

A run-to-completion step works off an agenda. Each item is a method of `Machine` with its arguments, and
returns the agendas that may take its place. The branches of a PARALLEL item interleave by whole behaviours.
"""

from itertools import combinations

from generated.design import ELSE, TIME

PARALLEL = "parallel"
DONE = [()]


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


def _scope(transition):
    """The region whose active state the transition exits: the innermost that holds both its ends."""
    source, target = transition.source, transition.target
    if transition.kind == "local":
        return source.regions[0]
    source = source.region.state if source.kind == "exitPoint" else source
    target = target.region.state if target.kind == "entryPoint" else target
    around_target = [vertex.region for vertex in target.lineage]
    return next(vertex.region for vertex in source.lineage if vertex.region in around_target)


def _lane(branch):
    """The orthogonal region that a transition into a join comes from."""
    return next(v.region for v in branch.source.lineage if v.region.state.region is branch.target.region)


def _stays(actor, branch):
    """A triggerless transition into a join leaves its source active until the join fires."""
    return not branch.trigger and branch.source in actor.active


def _is_complete(actor, state):
    is_final = all(actor.active.intersection(region.of_kind("end")) for region in state.regions)
    return is_final and not any(doing[0] is state for doing in actor.doing)


def _traversal(path):
    """The agenda of a compound transition, one segment after the other."""
    first = path[0]
    if first.kind == "internal":
        return (("fire", first), *behavior(first.effect))
    if first.target.kind == "join":
        return (("leave", _lane(first)), ("fire", first), ("wait", first))
    scope = _scope(first)
    arrival = ("enter", scope, (first.target,), path[1:])
    return (("leave", scope), ("fire", first), *behavior(first.effect), arrival)


def _default_entry(region):
    return _traversal(tuple(region.of_kind("initial")[0].outgoing))


class Machine:
    def __init__(self, cls, features):
        self.waits = "wait" in features
        # Other regions can tell when a state is entered or left only if they test it, or may end the step.
        self.is_all_seen = bool(features & {"state tests", "terminate"})
        self.top, self.states = cls.machine, cls.states
        self.timers = [transition for transition in cls.transitions if transition.trigger == TIME]
        self.joins = {
            join: [transition for transition in cls.transitions if transition.target is join]
            for join in cls.vertices
            if join.kind == "join"
        }
        self.remembered = set()
        for vertex in cls.vertices:
            if vertex.kind == "history":
                self.remembered |= set(vertex.region.vertices)
            elif vertex.kind == "history*":
                self.remembered |= set(vertex.region.descendants())
        self.has_final = any(vertex.kind == "end" for vertex in cls.vertices)
        self.can_finish = bool(self.top.of_kind("end"))

    # Selecting transitions

    def paths(self, world, transitions):
        """The enabled ones, each with a way on through the junctions and points that follow it."""
        enabled = [t for t in transitions if t.guard != ELSE and (not t.guard or world.value(t.guard))]
        for transition in enabled or [t for t in transitions if t.guard == ELSE]:
            if transition.target.kind in ("junction", "entryPoint", "exitPoint"):
                yield from ((transition, *rest) for rest in self.paths(world, transition.target.outgoing))
            else:
                yield (transition,)

    def _enabled(self, world, message):
        world = world.copy()
        world.update(message=message)
        return [
            path
            for state in self.states
            if state in world.actor.active
            for path in self.paths(world, [t for t in state.outgoing if t.trigger == message.event])
        ]

    def defers(self, world, message):
        return any(
            not any(state in path[0].source.lineage for path in self._enabled(world, message))
            for state in world.actor.active
            if message.event in state.defers
        )

    def reactions(self, world, message):
        """A step for each maximal set of enabled transitions without conflict, the innermost first."""
        enabled = self._enabled(world, message)
        overridden = {state for path in enabled for state in path[0].source.lineage[1:]}
        touched = {path: self._touched(world, path) for path in enabled if path[0].source not in overridden}
        chosen = []
        for size in range(len(touched), 0, -1):
            for paths in combinations(touched, size):
                is_free = not any(touched[one] & touched[other] for one, other in combinations(paths, 2))
                if is_free and not any(set(paths) < set(larger) for larger in chosen):
                    chosen.append(paths)
        for paths in chosen:
            after = world.copy()
            after.receive(message)
            yield after, parallel(map(_traversal, paths))

    def _touched(self, world, path):
        scopes = [_scope(transition) for transition in path if transition.kind != "internal"]
        exited = {state for state in world.actor.active if any(s.region in scopes for s in state.lineage)}
        return exited | {path[0].source}

    # The steps that need no message. Each is a world and its agenda.

    def start(self, world):
        return world, _default_entry(self.top)

    def completions(self, world):
        actor = world.actor
        for state in self.states:
            if state in actor.completed and not self.waits:
                after = world.copy()
                after.update(completed=actor.completed - {state})
                paths = list(self.paths(world, [t for t in state.outgoing if not t.trigger]))
                if not paths and state.region.state:
                    after.meet("a completion is discarded", state)
                beside = (other for other in actor.active if state not in other.lineage)
                if any(len(other.lineage) > len(state.lineage) and other.outgoing for other in beside):
                    after.meet("a completion holds up a nested state")
                yield from ((after.copy(), agenda) for agenda in [*map(_traversal, paths)] or DONE)
        for join, incoming in self.joins.items():
            if all(_stays(actor, t) and _is_complete(actor, t.source) for t in incoming):
                fired = tuple(("fire", transition) for transition in incoming)
                yield world.copy(), fired + _traversal(tuple(join.outgoing))

    def work(self, world):
        """Each triggerless transition that waits for its guard, and each do-activity's next statement."""
        for state in self.states:
            if self.waits and state in world.actor.completed:
                for path in self.paths(world, [t for t in state.outgoing if not t.trigger]):
                    yield world.copy(), _traversal(path)
        for state, done in sorted(world.actor.doing, key=lambda doing: doing[0].name):
            after = world.copy()
            after.events.add("work")
            going_on = {(state, done + 1)} if done + 1 < len(state.do) else set()
            after.update(doing=world.actor.doing - {(state, done)} | going_on)
            yield after, (*behavior(state.do[done : done + 1]), ("complete", state))

    def timeouts(self, world):
        for timer in self.timers:
            if timer.source in world.actor.active and timer not in world.actor.expired:
                after = world.copy()
                after.update(expired=world.actor.expired | {timer})
                agendas = [*map(_traversal, self.paths(world, [timer]))]
                if not agendas and timer.source.region.state:
                    after.meet("a time event is discarded", timer.source)
                for agenda in agendas or DONE:
                    yield timer, after.copy(), agenda

    def finish(self, world, agenda):
        """Every world in which the step can end or be suspended."""
        stack, seen = [(world, agenda)], set()
        while stack:
            world, agenda = stack.pop()
            if world.actor.is_finished and not world.actor.active:
                agenda = ()
            if not agenda or (agenda[0][0] == "run" and not world.can_run(agenda[0][1][0])):
                world.update(agenda=agenda)
                for incoming in self.joins.values():
                    if all(_stays(world.actor, branch) for branch in incoming):
                        complete = [_is_complete(world.actor, branch.source) for branch in incoming]
                        if any(complete) and not all(complete):
                            world.meet("a join waits for a completion")
                yield world
                continue
            items = list(_first_items(agenda))
            seen_items = ("run", "choose", "arrive", *("enter", "deactivate") * self.is_all_seen)
            if unseen := [pair for pair in items if pair[0][0] not in seen_items]:
                items = unseen[:1]  # no other region can tell when it happens
            elif len(items) > 1:
                key = agenda, *world.actors.values(), frozenset(world.events)
                items = [] if key in seen else items
                seen.add(key)
            for (name, *arguments), put in items:
                after = world.copy() if len(items) > 1 else world
                agendas = getattr(self, name)(after, *arguments)
                stack += [(after.copy() if len(agendas) > 1 else after, put(new)) for new in agendas]

    # The items of an agenda

    def run(self, world, statements):
        return [behavior(world.run(statements))]

    def fire(self, world, transition):
        world.events.add(transition)
        return DONE

    def choose(self, world, choice):
        return [_traversal(path) for path in self.paths(world, choice.outgoing)]

    def wait(self, world, branch):
        """The last triggered branch to come to a join fires it."""
        arrived, incoming = world.actor.arrived | {branch}, self.joins[branch.target]
        is_last = arrived.issuperset(incoming)
        world.update(arrived=arrived.difference(incoming) if is_last else arrived)
        return [_traversal(tuple(branch.target.outgoing))] if is_last else DONE

    def leave(self, world, region):
        for state in world.actor.active.intersection(region.vertices):
            inner = parallel((("leave", inside),) for inside in state.regions)
            return [(*inner, *behavior(state.exit), ("deactivate", state))]
        return DONE

    def deactivate(self, world, state):
        actor = world.actor
        waiting = {branch for branch in actor.arrived if _lane(branch).state is state}
        for branch in waiting:
            for other in set(self.joins[branch.target]) - waiting:
                world.meet("a join is left half-way", other)
        if any(doing is state and done for doing, done in actor.doing):
            world.meet("a do-activity is cut short")
        world.update(
            active=actor.active - {state},
            arrived=actor.arrived - waiting,
            completed=actor.completed - {state},
            expired=actor.expired.difference(state.outgoing),
            doing=frozenset(doing for doing in actor.doing if doing[0] is not state),
        )
        if state in self.remembered:
            last = {state} if state.kind == "state" else set()
            world.update(history=actor.history.difference(state.region.vertices) | last)
        return DONE

    def enter(self, world, region, targets, rest):
        """Enters the region towards any of the targets that it holds. `rest` is the path from there on."""
        vertex = next((v for target in targets for v in target.lineage if v.region is region), None)
        if vertex is None:
            return [_default_entry(region)]
        match vertex.kind:
            case "state" | "end":
                inner = parallel((("enter", inside, targets, rest),) for inside in vertex.regions)
                return [self._activate(world, vertex) + inner]
            case "choice":
                return [(("choose", vertex),)]
            case "history" | "history*":
                return [(("restore", region, vertex.kind == "history*", tuple(vertex.outgoing)),)]
            case "fork":
                return [parallel((("fire", t), *behavior(t.effect), ("arrive", t)) for t in vertex.outgoing)]
            case "terminate":
                nothing = frozenset()
                world.update(is_finished=True, active=nothing, completed=nothing, doing=nothing)
                return DONE
        return [_traversal(rest)]

    def arrive(self, world, branch):
        """The first branch of a fork to arrive enters the state, and the regions that no branch names."""
        fork = branch.source
        state = next(vertex for vertex in branch.target.lineage if vertex.region is fork.region)
        named = {vertex.region: other for other in fork.outgoing for vertex in other.target.lineage}
        regions = [region for region in state.regions if named.get(region) is branch]
        if state not in world.actor.active:
            self._activate(world, state)
            world.run(state.entry)
            regions += [region for region in state.regions if region not in named]
        return [parallel((("enter", region, (branch.target,), ()),) for region in regions)]

    def restore(self, world, region, is_deep, default):
        for state in world.actor.history.intersection(region.vertices):
            if not is_deep:
                return [(("enter", region, (state,), ()),)]
            if len(state.lineage) > 3 and state is not region.of_kind("initial")[0].outgoing[0].target:
                world.meet("a history restores three levels")
            inner = parallel((("restore", inside, True, ()),) for inside in state.regions)
            return [self._activate(world, state) + inner]
        return [_traversal(default) if default else _default_entry(region)]

    def _activate(self, world, state):
        world.events |= {state, f"{world.me} enters {state.name}"}
        started = {(state, 0)} if state.do else set()
        world.update(active=world.actor.active | {state}, doing=world.actor.doing | started)
        return (*behavior(state.entry), ("complete", state.region.state if state.kind == "end" else state))

    def complete(self, world, state):
        """Raises the state's completion event if it is due. With no state, the machine has ended."""
        actor = world.actor
        if state is None:
            world.update(is_finished=True)
        elif any(not t.trigger and t.target.kind != "join" for t in state.outgoing) and _is_complete(
            actor, state
        ):
            world.update(completed=actor.completed | {state})
        return DONE

    def rests(self, actor, is_lenient):
        """The manual is exact for flat machines. In others, a lenient and a strict reading bracket it."""
        first = self.top.of_kind("initial")[0].outgoing[0].target
        if all(not state.regions for state in self.states) and first.kind == "state":
            is_idle = not self.has_final and all(transition.trigger for transition in first.outgoing)
            return any(state.is_rest or (state is first and is_idle) for state in actor.active)
        if is_lenient:
            is_at_start = first in actor.active or first.kind != "state"
            return any(state.is_rest for state in actor.active) or (is_at_start and not self.can_finish)
        return not actor.arrived and all(state.is_rest for state in actor.active if not state.regions)
