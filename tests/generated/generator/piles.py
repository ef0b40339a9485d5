"""Designs that pile up more signals or tokens than a first guess has room for, and matter only then."""

from generated.design import (
    ELSE,
    Activity,
    Assign,
    Attribute,
    Class,
    Design,
    Flow,
    If,
    Node,
    Object,
    Region,
    Repeat,
    Send,
)


def pile(dice):
    cls = dice.choice((_of_signals, _of_signals, _of_tokens))(dice)
    return Design([Object("m", cls)], {"pile"})


def _of_signals(dice):
    """A machine sends itself a burst, and counts it off. It may then do so again."""
    size, region = dice.choice((6, 7, 8, 12, 13, 14, 25)), Region("Top")
    idle, counting = region.add("Idle"), region.add("Counting")
    done = region.add("Done", is_rest=dice.chance(0.5))
    region.add("Start", "initial").to(idle)
    idle.to(counting, effect=(Repeat(size, (Send("item", "self"),)), Assign("h", "0")))
    if dice.chance(0.5):
        idle.to(done)
    counting.to(counting, "item", f"h < {size - 1}", [Assign("h", "h + 1")], "internal")
    counting.to(dice.choice((done, idle)), "item", f"h == {size - 1}", [Assign("x", "(x + 1) % 2")])
    return Class("Pile", {"h": Attribute(), "x": Attribute()}, machine=region)


def _of_tokens(dice):
    """A loop leaves a token at a join in each round. A second loop takes them, and may want one too many."""
    size = dice.randint(4, 10)
    kinds = {"begin": "initial", "fill": "merge", "split": "fork", "full": "decision", "drain": "merge"}
    kinds |= {"meet": "join", "empty": "decision", "over": "final", "put": "action", "take": "action"}
    nodes = {name: Node(name, kind) for name, kind in kinds.items()}
    nodes["put"].effect = (Assign("h", "h + 1"),)
    nodes["take"].effect = (Assign("h", "h - 1"), If("h == 0", (Assign("x", "1"),)))
    flows = (
        *(("begin", "fill"), ("fill", "put"), ("put", "split"), ("split", "meet"), ("split", "full")),
        *(("full", "fill", f"h < {size}"), ("full", "drain", ELSE), ("drain", "meet"), ("meet", "take")),
        *(("take", "empty"), ("empty", "drain", dice.choice(("h > 0", "h >= 0"))), ("empty", "over", ELSE)),
    )
    flows = [Flow(nodes[source], nodes[target], *guard) for source, target, *guard in flows]
    return Class("Pile", {"h": Attribute(), "x": Attribute()}, activity=Activity([*nodes.values()], flows))
