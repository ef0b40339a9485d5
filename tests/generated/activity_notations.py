"""Redraws an activity with pins and object nodes, or with fewer control nodes. It must mean the same."""

from generated.design import Call, Flow, Node, Send


def _into(activity, node):
    return [flow for flow in activity.flows if flow.target is node]


def _out_of(activity, node):
    return [flow for flow in activity.flows if flow.source is node]


def _add_pin(dice, action, kind):
    action.pins += (Node(dice.name("Pin"), kind),)
    return action.pins[-1]


def pass_objects(dice, activity):
    """Tokens go through object nodes and pins. A pin merges its flows, and a parameter starts with one."""
    for node in list(activity.nodes):
        outgoing = _out_of(activity, node)
        if node.kind == "initial" and dice.chance(0.3):
            node.kind = "inputPin"
        elif node.kind == "merge" and outgoing[0].target.kind == "action" and not node.zone:
            outgoing[0].target = _add_pin(dice, outgoing[0].target, "inputPin")
            _skip_forwards(activity, node)
    fed = [node for node in _plain_nodes(activity, "action") if _into(activity, node)]
    for action in dice.some(fed, 0, 1):  # what is simply there holds nothing up
        activity.nodes.append(given := Node(dice.name("Given"), "object"))
        activity.flows.append(Flow(given, action))
    for flow in list(activity.flows):
        source, target = flow.source, flow.target
        if (
            source.kind in ("action", "object", "datastore")
            and target.kind == "action"
            and not flow.is_optional
        ):
            if source.kind == "action" and not (source.zone or target.zone) and dice.chance(0.4):
                flow.target = Node(dice.name("Thing"), "object")
                activity.nodes.append(flow.target)
                activity.flows.append(Flow(flow.target, target))
            elif not flow.interrupts:
                flow.source = _add_pin(dice, source, "outputPin") if source.kind == "action" else source
                flow.target = _add_pin(dice, target, "inputPin")


def _skip_forwards(activity, node):
    """Its flows go straight to the next node."""
    [onward] = _out_of(activity, node)
    for flow in _into(activity, node):
        flow.target = onward.target
    activity.flows.remove(onward)
    activity.nodes.remove(node)


def _skip_backwards(activity, node):
    """Its flows leave from the node before."""
    [feeding] = _into(activity, node)
    for flow in _out_of(activity, node):
        flow.source = feeding.source
    activity.flows.remove(feeding)
    activity.nodes.remove(node)


def _follows_an_action(activity, node):
    [feeding, *others] = _into(activity, node)
    is_beside = (
        feeding.source.kind == "action" and feeding.source.zone == node.zone and not feeding.interrupts
    )
    return not others and is_beside and len(_out_of(activity, feeding.source)) == 1


def _plain_nodes(activity, *kinds):
    """Those that have nothing to do with an interruptible region."""
    nodes = (node for node in activity.nodes if node.kind in kinds and not node.zone)
    return [node for node in nodes if not any(flow.interrupts for flow in _into(activity, node))]


def _is_droppable(activity, node):
    """Whether the action before it can fork or decide in its place."""
    guards = [flow.guard for flow in _out_of(activity, node)]
    return node.kind == ("decision" if all(guards) else "fork") and _follows_an_action(activity, node)


def _feeds_alone(activity, node, *kinds):
    [onward] = _out_of(activity, node)
    is_guarded = any(flow.guard for flow in _out_of(activity, onward.target))
    return onward.target.kind in kinds and len(_into(activity, onward.target)) == 1 and not is_guarded


def drop_control_nodes(activity, may_drop_joins):
    """An action forks, joins and decides by itself, and one bar both joins and forks."""
    decisions = [node for node in activity.nodes if node.kind == "decision"]
    for node in _plain_nodes(activity, "join", "fork") + decisions:
        if node.kind == "join" and _feeds_alone(activity, node, "fork", *["action"] * may_drop_joins):
            _skip_forwards(activity, node)
        elif _is_droppable(activity, node):
            _skip_backwards(activity, node)


def as_flow_chart(activity):
    """A loop comes back to an action, and so do other flows where nothing forks. Returns whether one does."""
    order, kinds = activity.nodes.index, {node.kind for node in activity.nodes}
    returns = [flow for flow in activity.flows if order(flow.target) < order(flow.source)]
    heads = {flow.target for flow in returns if flow.source.kind == "decision"}
    merges = [node for node in _plain_nodes(activity, "merge") if _feeds_alone(activity, node, "action")]
    if not heads.intersection(merges) or not _is_one_chart(activity):
        return False
    # Within a loop, an action with several flows would be read as deciding.
    first_loop = min(order(flow.target) for flow in returns)
    forks = [node for node in _plain_nodes(activity, "fork") if order(node) < first_loop]
    forks = [node for node in forks if _is_droppable(activity, node)][:1]
    for node in [node for node in merges if node in heads or "fork" not in kinds]:
        before = _into(activity, node)[0].source
        _skip_forwards(activity, node)
        if forks and before.kind == "join":
            _skip_forwards(activity, before)  # the flows that do not come back still join
    for node in forks:
        _skip_backwards(activity, node)
    for node in _plain_nodes(activity, "decision") if "fork" not in kinds and heads == {*merges} else ():
        if not any(flow.guard for flow in _out_of(activity, node)) and _follows_an_action(activity, node):
            _skip_backwards(activity, node)  # its flows would multiply the loop's tokens
    return True


def _is_one_chart(activity):
    """It has one start, no data, events or interrupts, and no action that forks."""
    nodes = activity.nodes
    is_plain = not any(node.zone or node.kind in ("object", "datastore", "accept") for node in nodes)
    has_one_start = sum(not _into(activity, node) for node in nodes) == 1
    return (
        is_plain and has_one_start and not any(_out_of(activity, n)[1:] for n in nodes if n.kind == "action")
    )


def draw_messages(activity):
    """An action that only sends or calls becomes UML's own action for that."""
    named = [flow.target for flow in activity.flows if flow.source.kind == "accept" or flow.is_optional]
    for node in (
        node for node in activity.nodes if node.kind == "action" and not node.pins and node not in named
    ):
        match node.effect:
            case (Send(),):
                node.kind = "sendSignal"
            case (Call(result=None),):
                node.kind = "callOperation"
