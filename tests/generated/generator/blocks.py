"""Each function draws one block of an activity of `Flows`, from an end on, and returns the new end."""

from functools import partial

from generated.design import ELSE, Assign


def decision(flows, end, depth):
    node, _ = flows.then(end, "decision")
    guards = [flows.guard(may_be_prose=True), *flows.dice.some([flows.guard()], 0, 1), ELSE]
    return flows.meet([flows.block((node, guard), depth) for guard in guards], "merge")


def waiting(flows, end, depth):
    """A decision with no `else`, at which the token may have to wait for what runs beside it."""
    bar = flows.then(end, "fork")
    flows.then(flows.then(flows.action(bar), "action", effect=(Assign("x", "(x + 1) % 3"),)), "flowFinal")
    node, _ = flows.then(bar, "decision")
    return flows.meet([flows.action((node, flows.guard())) for _ in range(flows.dice.randint(1, 2))], "merge")


def counted(flows, end, depth):
    """A loop that ends, and so can run within one step."""
    merge = flows.then(flows.then(end, "action", effect=(Assign("x", "0"),)), "merge")
    node, _ = flows.then(flows.then(merge, "action", effect=(flows.fold(), Assign("x", "x + 1"))), "decision")
    flows.connect((node, "x < 2"), merge[0])
    return node, ELSE


def fork(flows, end, depth, meeting="join"):
    bar = flows.then(end, "fork")
    return flows.meet([flows.block(bar, depth) for _ in range(flows.dice.choice((2, 2, 3)))], meeting)


def guarded(flows, end, depth):
    bar, _ = flows.then(flows.action(end), "fork")
    flows.then(flows.action((bar, flows.guard(may_be_prose=True))), "flowFinal")
    return flows.action((bar, None))


def sieve(flows, end, depth):
    bar, _ = flows.then(flows.action(end), "fork")
    return flows.meet([flows.action((bar, flows.guard(may_be_prose=True))) for _ in range(2)], "merge")


def loop(flows, end, depth):
    merge = flows.then(end, "merge")
    node, _ = flows.then(flows.action(flows.block(flows.action(merge), depth)), "decision")
    is_free = "free loop" in flows.features
    flows.connect((node, None if is_free else flows.guard(may_be_prose=True)), merge[0])
    return flows.action((node, None if is_free else ELSE))


def joined_loop(flows, end, depth):
    return loop(flows, fork(flows, flows.action(end), 2), depth)


def early_end(flows, end, depth, kind):
    split = flows.then(end, flows.dice.choice(("fork", "fork", "decision")))[0]
    guards = (None, None) if split.kind == "fork" else (flows.guard(), ELSE)
    flows.then(flows.block((split, guards[0]), depth), kind)
    return flows.action((split, guards[1]))


def interrupt(flows, end, depth):
    end, zone = flows.action(end), flows.dice.name("Zone")
    return (_cancellable if flows.triggers and flows.dice.chance(0.7) else _interruptible)(flows, end, zone)


def _work(flows, end):
    """Two actions, perhaps with a decision between them."""
    end = flows.action(end)
    return flows.action(decision(flows, end, 2) if flows.dice.chance(0.4) else end)


def _interruptible(flows, end, zone):
    """Two branches, of which the second ends the first."""
    first = len(flows.activity.nodes)
    bar = flows.then(end, "fork")
    flows.then(_work(flows, bar), "flowFinal")
    last = flows.action(bar)
    for node in flows.activity.nodes[first:]:
        node.zone = zone
    after = flows.node("action", effect=(Assign("x", "2 - x"),))
    flows.connect(last, after, interrupts=True)
    if "implicit fork" in flows.features:  # the same action offers a token within the region too
        flows.then(last, "action", effect=(flows.fold(),), zone=zone)
    return after, None


def _cancellable(flows, end, zone):
    """Some work, beside an accept action that listens while it runs, and ends it."""
    cancelled = flows.node("action", effect=(Assign("x", "2 - x"),))
    flows.connect((flows.acceptor(zone=zone), None), cancelled, interrupts=True)
    first = len(flows.activity.nodes)
    last = _work(flows, end)
    for node in flows.activity.nodes[first:]:
        node.zone = zone
    return flows.meet(
        [(cancelled, None), flows.then(last, "action", effect=(Assign("h", "h / 2"),))], "merge"
    )


def shared_data(flows, end, depth, kind):
    """One branch makes what the others take from a buffer, or read in a data store."""
    bar = flows.then(end, "fork")
    store = flows.then(flows.action(bar), kind)
    takers = [flows.meet([way, store], "action", effect=(flows.fold(),)) for way in (bar, flows.action(bar))]
    return flows.meet(takers, "merge")


def optional(flows, end, depth):
    bar = flows.then(end, "fork")
    taker = flows.then(flows.action(bar), "action", effect=(flows.fold(),))
    flows.connect(flows.then(bar, "action", effect=(flows.fold(),)), taker[0], is_optional=True)
    return taker


def surplus(flows, end, depth):
    """Two branches make data for an action that runs at most once."""
    bar = flows.then(end, "fork")
    data = flows.then(flows.meet([flows.action(bar) for _ in range(2)], "merge"), "object")
    start = bar[0], flows.guard() if flows.dice.chance(0.5) else None
    return flows.meet([start, data], "action", effect=(flows.fold(),))


BLOCKS = {
    "decision": decision,
    "waiting": waiting,
    "counted": counted,
    "fork": fork,
    "unjoined": partial(fork, meeting="merge"),
    "guarded": guarded,
    "sieve": sieve,
    "loop": loop,
    "joined loop": joined_loop,
    "final": partial(early_end, kind="final"),
    "flowFinal": partial(early_end, kind="flowFinal"),
    "interrupt": interrupt,
    "buffer": partial(shared_data, kind="object"),
    "datastore": partial(shared_data, kind="datastore"),
    "optional": optional,
    "surplus": surplus,
}
