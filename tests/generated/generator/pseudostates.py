"""Each function adds pseudostates, or a rare kind of transition or region, to a `Chart`."""

from generated.design import ELSE, Assign, Region


def _branch(chart, point, targets, has_else=True):
    guards = [chart.guard() for _ in range(chart.dice.randint(1, 2))]
    for guard in guards + [ELSE] * has_else:
        point.to(chart.dice.choice(targets), guard=guard, effect=chart.behavior())
    return point


def terminate(chart):
    source = chart.dice.choice(chart.cls.states)
    chart.link(source, chart.dice.choice(source.lineage).region.add(chart.dice.name("Kill"), "terminate"))


def internal(chart):
    for state in chart.dice.some(chart.cls.states, 2, 3):
        transition = chart.link(state, state, chart.dice.choice(("internal", "internal", "external")))
        transition.effect = transition.effect or chart.behavior(0.7)


def local(chart):
    """Into a composite state, or out to its border."""
    dice = chart.dice
    for _ in range(2):
        for state in dice.some([state for state in chart.cls.states if state.regions], 1, 1):
            ends = state, chart.inside(dice.choice(state.regions))
            is_inwards = dice.chance(0.6)
            # UML does not say what a transition from an orthogonal state into one region conflicts with.
            transition = chart.link(
                *ends[:: 1 if is_inwards else -1], dice.choice(("local", "local", "external"))
            )
            if is_inwards and state.regions[1:]:
                transition.trigger = chart.private_event()


def _branching(chart, kind):
    dice, source = chart.dice, chart.dice.choice(chart.cls.states)
    point = dice.choice(chart.zone(source)).region.add(dice.name("Branch"), kind)
    if kind == "choice" and chart.zone(point) == chart.zone(source) and dice.chance(0.3):
        point.region.of_kind("initial")[0].outgoing[0].target = point
        targets = chart.states_in(point.region)
    else:
        chart.link(source, point)
        targets = chart.zone(point)
    if kind == "junction" and dice.chance(0.3):
        targets = [_branch(chart, point.region.add(dice.name("Branch"), kind), targets, False), targets[0]]
    _branch(chart, point, targets, kind == "choice" or dice.chance(0.5))


def choice(chart):
    for _ in range(chart.dice.randint(1, 2)):
        _branching(chart, "choice")


def junction(chart):
    for _ in range(chart.dice.randint(1, 2)):
        _branching(chart, "junction")


def halt(chart):
    """A choice that may have no way on."""
    source = chart.dice.choice(chart.cls.states)
    point = source.region.add(chart.dice.name("Branch"), "choice")
    source.to(
        _branch(chart, point, chart.zone(source), has_else=False), chart.events[0], effect=chart.behavior()
    )


def cycle(chart):
    """A choice that comes back to itself until `x` is 2."""
    source = chart.dice.choice(chart.cls.states)
    point = source.region.add(chart.dice.name("Branch"), "choice")
    source.to(point, chart.events[0], effect=chart.behavior())
    point.to(point, guard="x < 2", effect=(chart.fold(), Assign("x", "x + 1")))
    point.to(chart.dice.choice(chart.zone(source)), guard=ELSE, effect=(Assign("x", "h % 3"),))


def initial_junction(chart):
    """One that may be shut, and so disable every transition that enters its region by default."""
    regions = [region for state in chart.cls.states for region in state.regions]
    together = [state.regions for state in chart.composites(True)] * chart.dice.chance(0.7)
    for region in together[0] if together else chart.dice.some(regions, 1, 2):
        [start] = region.of_kind("initial")[0].outgoing
        # Such a region may be entered where the guards are read on arrival, too late to be shut.
        is_first = all(v.region.vertices[0] is v for v in region.state.lineage) or "choice" in chart.features
        point = region.add(chart.dice.name("Branch"), "junction")
        start.target = _branch(chart, point, chart.states_in(region), is_first or chart.dice.chance(0.4))


def escape(chart):
    """A branching within an orthogonal region, of which some branches leave the region's state."""
    dice = chart.dice
    for state in dice.some(chart.composites(True), 1, 1):
        source, kind = chart.inside(dice.choice(state.regions)), dice.choice(("junction", "choice"))
        point = source.region.add(dice.name("Branch"), kind)
        source.to(
            point, chart.private_event() if kind == "choice" else chart.events[-1], None, chart.behavior()
        )
        if kind == "junction" and dice.chance(0.5):
            point, first = source.region.add(dice.name("Branch"), kind), point
            first.to(point, effect=chart.behavior())
        targets = dice.sample([dice.choice(chart.zone(source)), chart.outside(state)], 2)
        for target, guard in zip(targets, (chart.guard(), ELSE), strict=True):
            point.to(target, guard=guard, effect=chart.behavior())


def _late(chart, region, target):
    """The target, or sometimes a junction before it, whose guards are read on arrival."""
    if chart.dice.chance(0.7):
        return target
    others = [vertex for vertex in region.vertices if vertex.kind == "state" and not vertex.is_implied]
    return _branch(chart, region.add(chart.dice.name("Branch"), "junction"), [target, *others])


def history(chart):
    dice, kinds = chart.dice, sorted(chart.features & {"history", "history*"})
    if any(vertex.kind in kinds for vertex in chart.cls.vertices):
        return
    composites = [state for state in chart.cls.states if state.regions][: dice.choice((1, 1, 2))]
    for state in dice.some(composites, 1, 2):
        for kind in kinds:
            region = dice.choice(state.regions)
            past = region.add(dice.name("Past"), kind)
            if dice.chance(0.4):
                past.to(_late(chart, region, dice.choice(region.of_kind("state"))), effect=chart.behavior())
            outside = chart.outside(state)
            chart.link(state, outside)
            chart.link(dice.choice((outside, outside, state, chart.inside(region))), past)


def fork(chart):
    for state in chart.dice.some(chart.composites(True), 1, 2):
        bar = state.region.add(chart.dice.name("Fork"), "fork")
        chart.link(chart.outside(state), bar)
        for region in chart.dice.some(state.regions, 2, 3):
            bar.to(chart.inside(region), effect=chart.behavior())


def _lead_to(chart, meeting, regions):
    """Gives a join or an exit point a branch from each region."""
    dice, triggered = chart.dice, chart.features & {"triggered join", "mixed join"}
    for number, source in enumerate(map(chart.inside, regions)):
        is_triggered = "triggered join" in triggered or (triggered and number == 0)
        if not is_triggered:
            source.outgoing = [transition for transition in source.outgoing if transition.trigger]
        guard = chart.guard() if dice.chance(0.25) else None
        source.to(meeting, chart.private_event() if is_triggered else None, guard, chart.behavior())
    state = regions[0].state
    onward = chart.outside(state)
    meeting.to(
        _late(chart, state.region, onward) if meeting.kind == "join" else onward, effect=chart.behavior(0.7)
    )


def join(chart):
    for state in chart.dice.some(chart.composites(True), 1, 1):
        _lead_to(
            chart, state.region.add(chart.dice.name("Join"), "join"), chart.dice.some(state.regions, 2, 3)
        )


def joining_point(chart):
    for state in chart.dice.some(chart.composites(True), 1, 1):
        if "join" not in chart.features and chart.outside(state) is not state:
            _lead_to(chart, state.regions[0].add(chart.dice.name("Out"), "exitPoint"), state.regions)


def _enter_by_a_point(chart, state):
    dice = chart.dice
    point = state.regions[0].add(dice.name("In"), "entryPoint")
    chart.link(chart.outside(state), point)
    for region in dice.some(state.regions, 1, 3):
        if dice.chance(0.3):
            _branch(chart, point, chart.states_in(region), dice.chance(0.5))
        else:
            point.to(chart.inside(region), effect=chart.behavior(0.7))


def forking_point(chart):
    for state in chart.dice.some(chart.composites(True), 1, 1):
        if chart.outside(state) is not state:
            _enter_by_a_point(chart, state)


def _are_orthogonal(one, other):
    pairs = ((a.region, b.region) for a in one.lineage for b in other.lineage)
    return any(a is not b and a.state is b.state for a, b in pairs)


def points(chart):
    dice = chart.dice
    for state in dice.some(chart.composites(False), 1, 2):
        if chart.outside(state) is not state:
            _enter_by_a_point(chart, state)
            point = state.regions[0].add(dice.name("Out"), "exitPoint")
            sources = []
            for _ in range(dice.randint(1, 2)):
                source = chart.inside(state.regions[0])
                if not any(_are_orthogonal(source, other) for other in sources):  # or the point is a join
                    sources.append(source)
                    chart.link(source, point)
            if dice.chance(0.3):
                _branch(chart, point, [chart.outside(state) for _ in range(2)], dice.chance(0.5))
            else:
                point.to(chart.outside(state), effect=chart.behavior(0.7))


def left_out(chart):
    """A region with no initial pseudostate, in a state that a completion transition leaves."""
    dice = chart.dice
    for state in dice.some([state for state in chart.cls.states if state.regions], 1, 1):
        region = dice.choice(state.regions)
        region.vertices.remove(region.of_kind("initial")[0])
        chart.link(chart.outside(state), chart.inside(region))
        if not any(not transition.trigger for transition in state.outgoing):
            state.to(chart.outside(state), guard=chart.guard(), effect=chart.behavior())


def boot(chart):
    """A first state that nothing leads back to."""
    top = chart.cls.machine
    [start] = top.of_kind("initial")[0].outgoing
    first = chart.new_state(top)
    first.to(start.target, chart.events[0], effect=start.effect)
    start.target, start.effect = first, ()


def loose_fork(chart):
    """Branches between a fork and a join, or ending in final states, with no state drawn around them."""
    dice, top = chart.dice, chart.cls.machine
    before, after = (dice.choice(top.of_kind("state")) for _ in range(2))
    whole, bar = top.add("Both", is_implied=True), top.add(dice.name("Fork"), "fork")
    meeting = top.add(dice.name("Join"), "join") if dice.chance(0.6) else None
    before.to(bar, chart.events[0])
    for _ in range(2):
        whole.regions.append(region := Region(dice.name("Region"), whole))
        first, last = chart.new_state(region), chart.new_state(region)
        bar.to(first, effect=chart.behavior())
        first.to(last, dice.choice(chart.events), effect=chart.behavior())
        last.to(
            meeting or region.add(dice.name("End"), "end"), None if meeting else dice.choice(chart.events)
        )
    if meeting:
        meeting.to(after, effect=chart.behavior())
    else:
        whole.to(top.add(dice.name("End"), "end", is_implied=True))


ADDITIONS = {
    "terminate": terminate,
    "internal": internal,
    "local": local,
    "choice": choice,
    "junction": junction,
    "halt": halt,
    "cycle": cycle,
    "escape": escape,
    "history": history,
    "history*": history,
    "fork": fork,
    "forking point": forking_point,
    "points": points,
    "join": join,
    "joining point": joining_point,
    "initial junction": initial_junction,
    "left out": left_out,
    "boot": boot,
}
